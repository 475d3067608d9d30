"""Column types: inferring them once, and reading each cell by them."""
