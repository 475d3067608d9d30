"""Generative models of rows and of small pictures."""
