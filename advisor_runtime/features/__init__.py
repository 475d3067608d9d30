"""Encoders, one module for each kind of data: rows in, a matrix out."""
