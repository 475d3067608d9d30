"""Drift and live scores of a model in use."""
