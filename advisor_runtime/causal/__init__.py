"""Causal inference: one module for each design."""
