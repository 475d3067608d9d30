"""The rows that an approach trains on."""
