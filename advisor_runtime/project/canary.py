"""Noticing when the owner's features depend on something that a saved model does not carry."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import polars as pl

from advisor_runtime.data.feature_step import FeatureStep
from advisor_runtime.utils.blame import OwnerError

ROWS = 300


@dataclass(frozen=True)
class Canary:
    """Made-up rows, and what the features were for them in training. It holds no real row."""

    rows: pl.DataFrame
    expected: pl.DataFrame

    @classmethod
    def of(cls, step: FeatureStep, table: pl.DataFrame) -> "Canary | None":
        """The rows go through each category, and through the range of each number and date."""
        rows = pl.DataFrame([_made_up(table[name], step) for name in step.inputs])
        with suppress(OwnerError):  # the function need not take made-up rows
            return cls(rows, step(rows))
        return None

    def moved(self, step: FeatureStep) -> list[str]:
        """The features that have since changed."""
        now = step(self.rows)
        return [cells.name for cells in self.expected if not is_same(cells, now[cells.name])]


def _made_up(cells: pl.Series, step: FeatureStep) -> pl.Series:
    if words := list(step.spellings.get(cells.name, {}).values()):
        return pl.Series(cells.name, np.resize(words, ROWS))
    if not (cells.count() and (cells.dtype.is_float() or cells.dtype == pl.Datetime)):
        return cells.clear(ROWS)
    levels = np.quantile(cells.drop_nulls().to_physical(), np.linspace(0.05, 0.95, ROWS))
    return pl.Series(cells.name, levels).cast(cells.to_physical().dtype).cast(cells.dtype)


def is_same(first: pl.Series, second: pl.Series) -> bool:
    """Equal, but for the rounding that another order of summing gives."""
    if first.equals(second):
        return True
    numeric = first.dtype == second.dtype and (first.dtype.is_float() or first.dtype == pl.Array)
    return numeric and bool(np.allclose(first.to_numpy(), second.to_numpy(), equal_nan=True))
