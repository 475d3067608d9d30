"""Learning embeddings without labels, and judging them with the few that exist."""
