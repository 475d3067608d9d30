"""Outlining pictures: reading masks, the ladder of models, the report, and writing masks."""
