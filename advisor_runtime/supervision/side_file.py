"""A second table that the spec names, beside the data."""

from pathlib import Path

import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.io.tables import Table, open_table
from advisor_runtime.settings import Settings

MADE_UP = "made-up sample"


def marked_as_sample(table: pl.DataFrame, needed: object = True) -> pl.DataFrame:
    """The owner's other files say nothing about made-up rows, so let `train` know those."""
    return table.with_columns(pl.lit("yes").alias(MADE_UP)) if needed else table


def open_beside(data: Data, name: str | None, like: Settings | None = None) -> Table | None:
    """Open a path that is relative to spec.yaml, if there is one and the data is real.

    With `like`, it holds the same kind of examples as the data that those settings describe.
    """
    if not name or MADE_UP in data.columns:
        return None
    path = data.root / Path(name).expanduser()
    if like is None:
        return open_table(path, Settings())
    opener = getattr(data.layout, "open", open_table)
    return opener(path, like.model_copy(update={"sheet": None}))
