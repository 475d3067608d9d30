"""Pool-based active learning."""
