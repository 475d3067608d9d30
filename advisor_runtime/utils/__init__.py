"""Errors, files, threads and text formats."""
