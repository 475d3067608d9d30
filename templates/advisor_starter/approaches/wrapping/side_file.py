"""A second table that the spec names, beside the data."""

from pathlib import Path

import polars as pl

from ...core.dataset import Data
from ...core.settings import Settings
from ...core.tables import Table, open_table

MADE_UP = "made-up sample"


def marked_as_sample(table: pl.DataFrame, name: str | None) -> pl.DataFrame:
    """A real second table says nothing about made-up rows, so let `open_beside` know them."""
    return table.with_columns(pl.lit("yes").alias(MADE_UP)) if name else table


def open_beside(data: Data, name: str | None, encoding: str = "utf-8") -> Table | None:
    """Open a path that is relative to spec.yaml, if there is one and the data is real."""
    if not name or MADE_UP in data.columns:
        return None
    return open_table(data.root / Path(name).expanduser(), Settings(encoding=encoding))
