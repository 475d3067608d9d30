"""Hiding labels, for sample data."""

import numpy as np
import polars as pl

from advisor_runtime.settings import Settings


def partly_labelled(table: pl.DataFrame, settings: Settings, share: float) -> pl.DataFrame:
    """Keep the labels of a random share of the rows."""
    shown = pl.Series(np.random.default_rng(settings.seed + 2).random(len(table)) < share)
    return table.with_columns(pl.when(shown).then(name).alias(name) for name in settings.target)
