"""Learning from imperfect labels and from prior knowledge."""
