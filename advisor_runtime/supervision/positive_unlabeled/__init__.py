"""Positive-unlabeled learning."""
