"""Your own features. They are computed the same way in training and wherever the model is used."""

import polars as pl


def add_features(rows: pl.DataFrame) -> pl.DataFrame:
    """Add, change or drop columns, each from its own row alone.

    `rows` holds only allowed inputs: no target, and no column that was left out. Anything that is
    learned from many rows, such as a mean, belongs in a transformer, which is fitted in each fold.
    Keep a lookup file inside this package, so that the model carries it.
    """
    return rows.with_columns(
        # visits_per_year=pl.col("visits") / pl.col("age"),
    )
