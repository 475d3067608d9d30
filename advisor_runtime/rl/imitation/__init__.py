"""Imitation learning by behaviour cloning."""
