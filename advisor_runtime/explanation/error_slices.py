"""Slice finding: where the held-out loss is higher, sought in half the rows, tested in the rest."""

import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import polars as pl
from scipy.special import stdtrit

from advisor_runtime.metrics.metric import Score, figure
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.importance import importances
from advisor_runtime.model_selection.task import EstimatorTask
from advisor_runtime.reporting.plots import short
from advisor_runtime.reporting.result import Evidence, Grid, Section
from advisor_runtime.utils.arrays import Floats, Ints, Mask

MAX_SLICES = 3
MAX_COLUMNS, MAX_LEVELS, MAX_SEARCHED = 100, 12, 10_000
MIN_ROWS, MIN_UNITS = 20, 5  # on each side of a slice, in each half
CUTS = (0.1, 0.25, 0.5, 0.75, 0.9)
ALPHA = 0.025  # of showing any slice, where the loss is the same everywhere
MIN_RATIO = 1.25
SHARPER = 1.15  # times, for a second condition to be worth its words
TESTS = {"is": operator.eq, "is at most": operator.le, "is over": operator.gt}
TITLE = "Where the errors gather"


@dataclass(frozen=True)
class Condition:
    """A test of one column."""

    column: str
    test: Literal["is", "is at most", "is over", "is blank"]
    value: str | float = ""

    def __str__(self) -> str:
        value = short(self.value) if isinstance(self.value, str) else f"{self.value:,.10g}"
        return f"{self.column} {self.test} {value}".strip()

    def holds(self, table: pl.DataFrame) -> Mask:
        """Test each row."""
        cells = table[self.column]
        met = cells.is_null() if self.test == "is blank" else TESTS[self.test](cells, self.value)
        return np.asarray(met.fill_null(False).to_numpy())


@dataclass(frozen=True)
class Slice:
    """Rows that meet some conditions, and their mean loss over that of the others."""

    conditions: list[Condition]
    rows: Mask
    ratio: Score

    def __str__(self) -> str:
        return " and ".join(map(str, self.conditions))


def error_slices(cv: CrossValidation[EstimatorTask], losses: Floats | None = None) -> Evidence:
    """`losses` has one for each test row, where the task's own does not say how wrong a row is."""
    data, kind = cv.tested, cv.task.objective.kind
    plain = [n for n in data.of_kind("number", "category") if not data.columns[n].separator]
    if not plain:
        return Evidence()
    if len(plain) > MAX_COLUMNS:
        plain = list(dict.fromkeys([*(n for n in importances(cv) if n in plain), *plain]))
    axes = [axis for axis in cv.resampler.axes if axis.max() + 1 >= 4 * MIN_UNITS]
    axes = axes or [splits.units(data, cv.task.settings.split)]
    if len(data) < 4 * MIN_ROWS or axes[-1].max() + 1 < 4 * MIN_UNITS:
        why = "There are too few independent test rows to tell where it errs most."
        return Evidence(sections=[Section(TITLE, [why])])
    losses = cv.losses() if losses is None else losses
    found = find_slices(data.table[plain[:MAX_COLUMNS]], losses, axes, cv.resampler.sampling)
    facts = {"error_slices": [{"where": str(s), "loss_ratio": s.ratio.value} for s in found]}
    how = (
        "Slices by one or two columns were sought in half of the test rows, and count only if the "
        "other half confirms them."
    )
    if not found:
        none = f"No slice of the rows has a clearly higher error than the rest. {how}"
        return Evidence(sections=[Section(TITLE, [none])], facts=facts)
    header = ["Rows where", "Share of rows", "Error, times that of the rest"]
    rows: list[list[object]] = [[str(s), f"{cv.mean(s.rows):.0%}", s.ratio] for s in found]
    notes = [f"{how} The ratio, of the loss, is from that half."]
    if kind in ("binary", "regression", "poisson") and cv.y.ndim == 1:
        header += ["Predicted", "Actual"]
        for row, each in zip(rows, found, strict=True):
            row += [figure(cv.mean(values, each.rows)) for values in (cv.predictions(), cv.y)]
        notes.append(
            "Where the predicted and actual means agree, the model is right on average, and those "
            "rows are harder to tell apart: a further column may help."
        )
    return Evidence(sections=[Section(TITLE, [Grid(header, rows), " ".join(notes)])], facts=facts)


def find_slices(
    table: pl.DataFrame, losses: Floats, axes: Sequence[Ints], weights: Floats
) -> list[Slice]:
    """Each of the `axes` numbers units whose rows go together. The last one makes the halves."""
    rng = np.random.default_rng(0)
    testing = np.asarray(rng.permutation(axes[-1].max() + 1) % 2 == 0)[axes[-1]]
    searched = rng.permutation(np.flatnonzero(~testing))[:MAX_SEARCHED]
    proposed, found = list(_proposed(table[searched], losses[searched], weights[searched])), []
    units = [axis[testing] for axis in axes]
    for conditions in proposed:
        rows = np.logical_and.reduce([each.holds(table) for each in conditions])
        ratio = _confirmed(rows[testing], losses[testing], units, weights[testing], len(proposed))
        if ratio:
            found.append(Slice(conditions, rows, ratio))
    return found


def _conditions(cells: pl.Series) -> Iterator[Condition]:
    name, known = cells.name, cells.drop_nulls()
    if cells.has_nulls():
        yield Condition(name, "is blank")
    if cells.dtype == pl.String or known.n_unique() <= 2:
        counts = known.alias("level").value_counts().sort("count", "level", descending=True)
        yield from (Condition(name, "is", level) for level in counts["level"].head(MAX_LEVELS))
        return
    cuts = pl.Series(np.quantile(known.to_numpy(), CUTS, method="lower"))
    rounder = cuts.round_sig_figs(3)  # unless that would merge them, as it does years
    for cut in (rounder if rounder.n_unique() == cuts.n_unique() else cuts).unique().sort():
        yield from (Condition(name, "is at most", cut), Condition(name, "is over", cut))


def _proposed(table: pl.DataFrame, losses: Floats, weights: Floats) -> Iterator[list[Condition]]:
    """The slice that stands out most, then the same among the rows that are left."""
    conditions = [each for cells in table for each in _conditions(cells)]
    masks = np.array([each.holds(table) for each in conditions], dtype=np.float32)
    losses = np.minimum(losses, np.quantile(losses, 0.99))  # or a slice would chase one outlier
    left = np.ones(len(table), dtype=bool)

    def best(within: Mask) -> tuple[int, float]:
        excess = weights * (losses - np.average(losses[left], weights=weights[left]))
        inside, total = masks @ within.astype(np.float32), left.sum()
        fits = (inside >= MIN_ROWS) & (inside <= min(total - MIN_ROWS, 0.55 * len(table)))
        noise = np.sqrt((inside * (1 - inside / total)).clip(1)) * (excess[left].std() or 1)
        z = np.where(fits, masks @ (within * excess).astype(np.float32) / noise, 0)
        return int(z.argmax()), float(z.max())

    for _ in range(MAX_SLICES):
        first, z = best(left)
        if z < 2:
            return
        second, sharper = best(left & (masks[first] > 0))
        picks = [first, second] if sharper > SHARPER * z else [first]
        yield [conditions[at] for at in picks]
        left &= ~masks[picks].all(axis=0)


def _confirmed(
    inside: Mask, losses: Floats, axes: Sequence[Ints], weights: Floats, tries: int
) -> Score | None:
    """The ratio of mean losses, if a cluster-robust t-test with Bonferroni's correction holds."""
    sides = inside, ~inside
    units = min(len(np.unique(axis[side])) for axis in axes for side in sides)
    if min(side.sum() for side in sides) < MIN_ROWS or units < MIN_UNITS:
        return None
    high, low = (np.average(losses[side], weights=weights[side]) for side in sides)
    if low <= 0 or high < MIN_RATIO * low:
        return None
    influence = weights * np.where(  # of each row, on the logarithm of the ratio
        inside,
        (losses / high - 1) / weights[inside].sum(),
        (1 - losses / low) / weights[~inside].sum(),
    )
    error = max(np.linalg.norm(np.bincount(axis, influence)) for axis in axes)
    error *= np.sqrt(units / (units - 1))
    if np.log(high / low) <= error * stdtrit(units - 1, 1 - ALPHA / tries):
        return None
    ratio, reach = float(high / low), float(np.exp(error * stdtrit(units - 1, 0.975)))
    return Score(ratio, "none", ratio / reach, ratio * reach)
