"""Sample data for any approach: it plants its truth in numbers, which then shape each example."""

from collections.abc import Callable
from typing import Any

import numpy as np
import polars as pl

from advisor_runtime.settings import Column, Settings
from advisor_runtime.utils.arrays import Floats

TRAITS = 4
Make = Callable[[Any], pl.DataFrame]


def with_traits(make: Make, settings: Settings, replaced: list[str]) -> tuple[pl.DataFrame, Floats]:
    """An approach's sample without some columns, and standardised traits in their place."""
    traits = {f"trait {n}": Column(kind="number") for n in range(TRAITS)}
    others = {name: column for name, column in settings.columns.items() if name not in replaced}
    cells = make(settings.model_copy(update={"columns": traits | others, "input": "table"}))
    values = cells.select(list(traits)).cast(pl.Float64).to_numpy()
    standard = np.nan_to_num((values - np.nanmean(values, axis=0)) / np.nanstd(values, axis=0))
    return cells.drop(*traits, *replaced, strict=False), standard
