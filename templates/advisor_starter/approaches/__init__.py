"""The methods and their evaluation."""
