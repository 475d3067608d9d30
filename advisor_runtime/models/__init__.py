"""Estimators that candidates are made of."""
