"""Covariates of your own. The study adjusts for them as it does for the columns in adjust_for."""

import polars as pl


def add_features(rows: pl.DataFrame) -> pl.DataFrame:
    """Add, change or drop covariates, each from its own row alone.

    `rows` holds only the columns in `adjust_for`: never the treatment, the outcome, or anything
    else that may have come later. While `adjust_for` is empty, this is not called.
    """
    return rows.with_columns(
        # age_squared=pl.col("age") ** 2,
    )
