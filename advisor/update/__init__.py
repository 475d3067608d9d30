"""Bringing a project to a new rendering without losing anyone's work."""
