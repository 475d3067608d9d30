"""Asking the questions in a terminal."""
