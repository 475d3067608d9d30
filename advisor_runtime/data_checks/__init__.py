"""Findings: leakage, repeated entities, drift and other traps in a table."""
