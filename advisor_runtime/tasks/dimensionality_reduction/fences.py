"""Winsorising, so that one mistyped value cannot take a column's variance for itself."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data

MIN_DISTINCT = 20
REACH = 1.5  # times the range of the middle 98%; a bell curve's fences lie 9 deviations out


@dataclass(frozen=True)
class Fences:
    """The lowest and highest value that each number may take."""

    ends: dict[str, tuple[float, float]]

    @classmethod
    def of(cls, data: Data) -> "Fences":
        """They go by distinct values, so that a mostly-zero column keeps its others."""
        ends = {}
        for name in data.of_kind("number"):
            values = np.unique(data.table[name].drop_nulls().to_numpy())
            if len(values) >= MIN_DISTINCT:
                low, high = values[[(trim := 1 + len(values) // 100), -1 - trim]]
                ends[name] = low - REACH * (high - low), high + REACH * (high - low)
        return cls(ends)

    def __call__(self, table: pl.DataFrame) -> pl.DataFrame:
        return table.with_columns(pl.col(name).clip(*ends) for name, ends in self.ends.items())
