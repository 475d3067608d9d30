"""One module per kind of data: rows in, features out."""
