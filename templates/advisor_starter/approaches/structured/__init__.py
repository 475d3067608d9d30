"""Judging a ladder where the truth is more than a label: a lifetime, a list, tags or a mask."""
