"""Scores within subgroups, since a good average can hide a group that is badly served."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.metric import Metric, Score, figure, mean_of
from advisor_runtime.reporting.plots import intervals
from advisor_runtime.reporting.result import Check, Evidence, Grid, Section
from advisor_runtime.settings import Settings
from advisor_runtime.utils.arrays import Mask
from advisor_runtime.utils.errors import listed

from .cross_validation import CrossValidation
from .splits import resampling_units
from .task import Task

MIN_ROWS = 30
MAX_VALUES = 12  # a number with more is cut into quarters
MAX_SUBGROUPS = 20  # the largest ones of each column
BIAS = Metric("bias", "Predicted minus actual", "", "none", mean_of(lambda y, p: p - y))


def by_subgroup(cv: CrossValidation[Task], bias: bool = False) -> Evidence:
    """The headline in each subgroup and site and, with `bias`, whether predictions run high or low.

    A subgroup fails if it is behind beyond doubt, or if its probabilities are that far off.
    """
    task, settings, table = cv.task, cv.task.settings, cv.tested.table
    metrics = [cv.headline, BIAS] if bias else [cv.headline]
    scores, rows, skewed = {}, [], []
    for name, inside in members(table, settings):
        at = np.flatnonzero(inside)
        resampler = cv.resampler.subset(at)
        if resampler.units < 5:  # one site, say: only what is inside it is left to resample
            resampler = resampler_of(cv.tested.take(at), settings)
        found = [
            resampler.score(m.bound(task), cv.y[at], cv.terms(m, among=inside)) for m in metrics
        ]
        scores[name] = found[0]
        rows.append([name, f"{len(at):,}", *found])
        if bias and task.probabilities(cv.predictions()[:1]) is not None:
            off = max(found[1].low or 0, -(found[1].high or 0))
            if off > settings.limits.subgroup_gap:
                skewed.append(f"probabilities for {name} are off by {found[1]}")
    overall, small = cv.outlook(cv.headline).pooled, too_small(table, settings)
    section, check = gaps(scores, overall, cv.headline.label, settings, skewed, small)
    fuller = Grid(["Subgroup", "Rows", *(metric.label for metric in metrics)], rows)
    blocks = [fuller if isinstance(block, Grid) else block for block in section.blocks]
    return Evidence(sections=[Section(section.title, blocks)], checks=[check])


def members(table: pl.DataFrame, settings: Settings) -> Iterator[tuple[str, Mask]]:
    """The label and the rows of each subgroup and site that is large enough to score."""
    for name in dict.fromkeys(filter(None, [*settings.subgroups, settings.split.site])):
        levels = _levels(table[name])
        counts = levels.value_counts(name="rows").sort("rows", "level", descending=True)
        for level, count in sorted(counts.head(MAX_SUBGROUPS).iter_rows()):
            if count >= MIN_ROWS:
                yield f"{name}: {level}", (levels == level).to_numpy()


def too_small(table: pl.DataFrame, settings: Settings) -> list[str]:
    """The labels of the subgroups that have too few rows to score."""
    return [
        f"{name}: {level}"
        for name in settings.subgroups
        for level, rows in sorted(_levels(table[name]).value_counts().rows())
        if rows < MIN_ROWS
    ]


def resampler_of(subgroup: Data, settings: Settings) -> Resampler:
    """A bootstrap within a subgroup, which may be a single site."""
    within = settings.split.model_copy(update={"site": None})
    return Resampler(resampling_units(subgroup, within), settings.seed, None, subgroup.weights)


def gaps(
    scores: Mapping[str, Score],
    overall: Score,
    label: str,
    settings: Settings,
    faults: Sequence[str] = (),
    small: Sequence[str] = (),
) -> tuple[Section, Check]:
    """Fail any subgroup that is behind beyond doubt, or that has one of the caller's `faults`."""
    unjudged = [f"Under {MIN_ROWS} rows, so not judged: {listed(small)}."] if small else []
    shown = {name: score for name, score in scores.items() if np.isfinite(score.value)}
    if not shown and not faults:
        why = "To compare groups such as sex or age, name their columns in `subgroups`."
        if settings.subgroups:
            why = f"No subgroup could be scored. Each needs {MIN_ROWS} rows, whose outcomes vary."
        return Section("Subgroups", [why]), Check("subgroup-gaps", "skip", why)
    limit = settings.limits.subgroup_gap
    behind = [f"{name} scores {s}" for name, s in shown.items() if _is_behind(s, overall, limit)]
    found = listed([*behind, *faults], 3) or f"none of {len(scores)} subgroups is clearly behind"
    evidence = " ".join([f"Against {label} {figure(overall.value)} overall, {found}.", *unjudged])
    caption = f"Subgroups with at least {MIN_ROWS} tested rows, with 95% intervals."
    plot = intervals(caption, {"everyone": overall, **shown}, label, mark="everyone")
    section = Section("Subgroups", [plot, Grid(["Subgroup", label], [*scores.items()]), *unjudged])
    return section, Check.of("subgroup-gaps", not behind and not faults, evidence)


def _is_behind(score: Score, overall: Score, limit: float) -> bool:
    """The limit is in points for scores such as AUC, and a share of the error for errors."""
    if score.low is None or score.high is None:
        return False
    if score.direction == "higher":
        return score.high < overall.value - limit
    return score.low > overall.value * (1 + limit)


def _levels(cells: pl.Series) -> pl.Series:
    """Name each cell's subgroup. Dates go by their year.

    >>> _levels(pl.Series(range(21))).unique(maintain_order=True).to_list()
    ['0 to 5', '6 to 10', '11 to 15', '16 to 20']
    """
    if cells.dtype == pl.Datetime:
        cells = cells.dt.year()
    if not cells.dtype.is_numeric() or cells.n_unique() <= MAX_VALUES:
        return cells.cast(pl.String).str.strip_suffix(".0").fill_null("blank").alias("level")
    values = cells.cast(pl.Float64).to_numpy()
    quarter = np.searchsorted(np.nanquantile(values, [0.25, 0.5, 0.75]), values)
    parts = {at: values[(quarter == at) & ~np.isnan(values)] for at in range(4)}
    names = [f"{v.min():g} to {v.max():g}" if len(v) else None for v in parts.values()]
    return pl.Series("level", names, pl.String).gather(quarter).set(cells.is_null(), "blank")
