"""Splits, candidates, nested cross-validation and comparisons."""
