"""Answers, and the spec that holds them."""
