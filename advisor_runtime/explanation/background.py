"""The background that rows are explained against: a summary of each column alone, and no row."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data

KINDS = ("number", "category", "date", "vector", "text")  # whose cells can be named as a reason
STEPS = 100
MIN_ROWS = 5  # behind any value that is kept
MAX_ROWS = 20_000


@dataclass(frozen=True)
class Background:
    """Made-up rows. Each column is spread as in training, and shuffled apart from the others."""

    rows: pl.DataFrame
    typical: pl.DataFrame  # one row: the middle of each number, and the commonest of each category

    @classmethod
    def of(cls, data: Data, names: list[str]) -> Self | None:
        """Summarise some columns, unless there are none or one holds pictures or the like."""
        if not names or any(data.columns[name].kind not in KINDS for name in names):
            return None
        rng, table = np.random.default_rng(0), data.table.select(names)
        table = table.sample(MAX_ROWS, seed=0) if len(table) > MAX_ROWS else table
        steps = int(np.clip(len(table) // MIN_ROWS, 1, STEPS))
        spread = [_spread(cells, data.columns[cells.name].kind, steps) for cells in table]
        return cls(
            pl.DataFrame([cells.gather(rng.permutation(steps)) for cells in spread]),
            pl.DataFrame([_typical(cells) for cells in spread]),
        )

    @property
    def columns(self) -> list[str]:
        """The columns that can be reasons."""
        return self.rows.columns


def _spread(cells: pl.Series, kind: str, steps: int) -> pl.Series:
    """Sorted values that stand for equal shares of the rows, with the blanks first."""
    known = cells.drop_nulls()
    if kind == "text":
        return pl.Series(cells.name, [""] * steps)
    if len(known) < MIN_ROWS:
        return cells.clear(steps)
    if kind == "vector":
        mean = np.nan_to_num(known.to_numpy()).mean(axis=0)
        return pl.Series(cells.name, np.tile(mean, (steps, 1))).cast(cells.dtype)
    known = known.sort()
    counts = known.rle().struct.field("len").to_numpy()
    common = known.filter(np.repeat(counts >= MIN_ROWS, counts))
    filled = steps * len(known) // len(cells)
    if not filled or (kind == "category" and common.is_empty()):
        return cells.clear(steps)
    if kind == "category" or len(common) > 0.9 * len(known):  # a mean of codes would be no code
        values = common.gather((2 * np.arange(filled) + 1) * len(common) // (2 * filled))
    else:
        means = [part.mean() for part in np.array_split(known.to_physical().to_numpy(), filled)]
        values = pl.Series(cells.name, means).cast(known.to_physical().dtype).cast(cells.dtype)
    return pl.concat([cells.clear(steps - filled), values])


def _typical(spread: pl.Series) -> pl.Series:
    if (known := spread.drop_nulls()).is_empty():
        return spread.head(1)
    return known.mode().sort().head(1) if known.dtype == pl.String else known[[len(known) // 2]]
