"""From a spec to a project on disk."""
