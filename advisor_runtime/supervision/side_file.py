"""A second table that the spec names, beside the data."""

from pathlib import Path

import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.features.picture_paths import Pictures
from advisor_runtime.io import pictures
from advisor_runtime.io.tables import Table, open_table
from advisor_runtime.settings import Column, Settings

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
    opener = pictures.open_data if isinstance(data.layout, Pictures) else open_table
    return opener(path, like.model_copy(update={"sheet": None}))


def file_inputs(data: Data) -> dict[str, Column]:
    """The columns of a file that the features come from. The owner's features are in no file."""
    if data.layout:
        return data.layout.needs
    names = data.feature_step.inputs if data.feature_step else data.features
    return {name: data.columns[name] for name in names}
