"""Contextual bandits, learned from logs."""
