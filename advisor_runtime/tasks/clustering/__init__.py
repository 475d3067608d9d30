"""Clustering, with tests of whether the clusters are real."""
