"""The runs of a project: keeping them, comparing two, and testing one on new rows."""
