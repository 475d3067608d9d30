"""Plumbing that every approach shares: reading, splitting, scoring, reporting, checking."""
