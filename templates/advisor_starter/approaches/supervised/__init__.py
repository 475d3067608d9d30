"""Learning from labelled rows: the models, and how they are compared."""
