"""Ways to learn from rows that have no label."""
