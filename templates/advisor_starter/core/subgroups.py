"""Which rows belong to each subgroup that the settings name, and whether one falls behind."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from .dataset import Data
from .errors import listed
from .result import Check, Grid, Section
from .scores import Resampler, Score
from .settings import Settings
from .splits import Mask, resampling_units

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


def too_small(table: pl.DataFrame, settings: Settings) -> list[str]:
    """The labels of the subgroups that have too few rows to score."""
    counts = {
        n: _levels(table[n]).fill_null("blank").alias("level").value_counts()
        for n in settings.subgroups
    }
    return [
        f"{n}: {level}"
        for n, c in counts.items()
        for level, rows in sorted(c.rows())
        if rows < MIN_ROWS
    ]


def resampler_of(subgroup: Data, settings: Settings) -> Resampler:
    """A bootstrap within a subgroup, which may be a single site."""
    within = settings.split.model_copy(update={"site": None})
    return Resampler(resampling_units(subgroup, within), settings.seed)


def gaps(
    scores: dict[str, Score], overall: Score, label: str, settings: Settings
) -> tuple[Section, Check]:
    """Fail any subgroup that is behind beyond doubt, by a score for which higher is better."""
    if not (scores := {name: s for name, s in scores.items() if np.isfinite(s.value)}):
        why = f"No subgroup could be scored. Name columns in `subgroups` ({MIN_ROWS}+ rows each)."
        return Section("Subgroups", [why]), Check("subgroup-gaps", "skip", why)
    floor = overall.value - settings.limits.subgroup_gap
    behind = [f"{n} scores {s}" for n, s in scores.items() if s.high is not None and s.high < floor]
    found = listed(behind, 3) or f"none of {len(scores)} subgroups is clearly behind"
    check = Check.of("subgroup-gaps", not behind, f"Against {overall} overall, {found}.")
    return Section("Subgroups", [Grid(["Subgroup", label], list(scores.items()))]), check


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
