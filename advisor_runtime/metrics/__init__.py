"""Metrics, each declared once, and their bootstrap intervals."""
