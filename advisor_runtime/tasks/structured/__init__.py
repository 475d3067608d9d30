"""Scoring where the truth is more than a label."""
