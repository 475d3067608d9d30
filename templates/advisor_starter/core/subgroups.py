"""Which rows belong to each subgroup that the settings name."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from .settings import Settings
from .splits import Mask

MIN_ROWS = 30
MAX_VALUES = 12  # a number with more is cut into quarters
MAX_SUBGROUPS = 20  # the largest ones of each column


def members(table: pl.DataFrame, settings: Settings) -> Iterator[tuple[str, Mask]]:
    """The label and the rows of each subgroup and site that is large enough to score."""
    for name in dict.fromkeys(filter(None, [*settings.subgroups, settings.split.site])):
        levels = _levels(table[name]).fill_null("blank").alias("level")
        counts = levels.value_counts(name="rows").sort("rows", "level", descending=True)
        for level, count in sorted(counts.head(MAX_SUBGROUPS).iter_rows()):
            if count >= MIN_ROWS:
                yield f"{name}: {level}", (levels == level).to_numpy()


def _levels(cells: pl.Series) -> pl.Series:
    """Name each cell's subgroup. Dates go by their year.

    >>> _levels(pl.Series(range(21))).unique(maintain_order=True).to_list()
    ['0 to 5', '6 to 10', '11 to 15', '16 to 20']
    """
    if cells.dtype == pl.Datetime:
        cells = cells.dt.year()
    if not cells.dtype.is_numeric() or cells.n_unique() <= MAX_VALUES:
        return cells.cast(pl.String).str.strip_suffix(".0")
    values = cells.cast(pl.Float64).to_numpy()
    quarter = np.searchsorted(np.nanquantile(values, [0.25, 0.5, 0.75]), values)
    parts = {at: values[(quarter == at) & ~np.isnan(values)] for at in range(4)}
    names = [f"{v.min():g} to {v.max():g}" if len(v) else None for v in parts.values()]
    return pl.Series(names).gather(quarter).set(cells.is_null(), None)
