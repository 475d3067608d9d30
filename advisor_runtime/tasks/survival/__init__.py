"""Survival analysis: the time to an event, from censored cases."""
