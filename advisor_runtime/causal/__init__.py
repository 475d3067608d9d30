"""Causal inference: a module for each design, and the estimators and diagnostics they share."""
