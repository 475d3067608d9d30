"""What the approaches that learn from logged decisions share."""
