"""Regression on numbers and on counts, with conformal intervals."""
