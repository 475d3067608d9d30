"""A project on disk: its commands, saved model and checks."""
