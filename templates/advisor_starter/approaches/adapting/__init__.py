"""Ways to suit a model to a new place."""
