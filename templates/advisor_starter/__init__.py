"""A machine-learning project, set up from the answers in spec.yaml."""
