"""Weak supervision, by labelling functions or by raters."""
