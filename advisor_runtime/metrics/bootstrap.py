"""The cluster bootstrap: 95% intervals from resampling whole units rather than rows."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from advisor_runtime.utils.arrays import Floats, Ints

from .metric import Direction, Formula, Metric, Score, mean_of


def interval(draws: Floats, direction: Direction, units: float = np.inf) -> Score:
    """Summarise a value (first) and its resamples (the rest), wider when units are few."""
    value, rest = float(draws[0]), draws[1:][np.isfinite(draws[1:])]
    if len(rest) < 20 or not np.isfinite(value):
        return Score(value, direction)
    tail = 0.025
    if units < 100:  # percentile intervals run narrow; this is Hesterberg's expansion
        from scipy.special import ndtr, stdtrit

        degrees = max(units - 1, 1)
        tail = max(0.01, float(ndtr(np.sqrt(units / degrees) * stdtrit(degrees, tail))))
    low, high = np.quantile(rest, [tail, 1 - tail])
    return Score(value, direction, min(float(low), value), max(float(high), value))


def within_parts(formula: Formula, parts: Ints, y: Floats, predicted: Floats, w: Floats) -> Floats:
    """Average a score over parts, weighted by their rows and how mixed their outcomes are."""
    masks = [parts == part for part in np.unique(parts)]
    scores = np.array([formula(y[rows], predicted[rows], w[:, rows]) for rows in masks])
    sizes = np.array([w[:, rows].sum(axis=1) * y[rows].var(axis=0).mean() for rows in masks])
    return np.asarray(np.nansum(scores * sizes, axis=0) / (sizes * np.isfinite(scores)).sum(axis=0))


class Resampler:
    """A bootstrap over units. Every score uses the same draws, so differences are paired.

    A row keeps its sampling weight in each resample, so unequal weights widen the intervals.
    """

    def __init__(
        self,
        axes: Sequence[Ints],
        seed: int,
        within: Ints | None = None,
        sampling: Floats | None = None,
    ) -> None:
        self.axes = [np.unique(axis, return_inverse=True)[1] for axis in axes]
        self.seed = seed
        self.within = within  # if given, rows are ranked only against others with the same number
        self.rows = len(self.axes[0])
        self.sampling = np.ones(self.rows) if sampling is None else sampling / sampling.mean()
        self.units = min(int(axis.max()) + 1 for axis in self.axes)
        self.count = int(np.clip(2_000_000 // self.rows, 200, 600))
        self._kept = list(self._draw()) if self.rows <= 100_000 else None

    def subset(self, rows: Ints) -> "Resampler":
        """A bootstrap over some of the rows."""
        within = None if self.within is None else self.within[rows]
        return Resampler([axis[rows] for axis in self.axes], self.seed, within, self.sampling[rows])

    def weights(self) -> Iterator[Floats]:
        """Yield blocks of row weights: as they are first, then a row for each resample."""
        yield self.sampling[None]
        yield from self._kept or self._draw()

    def _draw(self) -> Iterator[Floats]:
        rng = np.random.default_rng(self.seed)
        step = max(1, 200_000 // self.rows)
        for _ in range(0, self.count, step):
            block = np.tile(self.sampling, (step, 1))
            for axis in self.axes:
                size = int(axis.max()) + 1
                for row in block:
                    row *= np.bincount(rng.integers(size, size=size), minlength=size)[axis]
            yield block

    def draws(self, metric: Metric, y: Floats, predicted: Floats) -> Floats:
        """The metric on the rows as they are, then on each resample."""
        with np.errstate(divide="ignore", invalid="ignore"):
            formula = metric.formula
            if metric.ranks and self.within is not None:
                formula = partial(within_parts, formula, self.within)
            parts, left = [], 1 + (metric.max_resamples or np.iinfo(np.int32).max)
            for block in self.weights():
                parts.append(formula(y, predicted, block[:left]))
                if (left := left - len(block)) <= 0:
                    break
            return np.concatenate(parts)

    def score(self, metric: Metric, y: Floats, predicted: Floats) -> Score:
        """The metric with its interval."""
        return interval(self.draws(metric, y, predicted), metric.direction, self.units)

    def mean(self, values: Floats, direction: Direction = "none") -> Score:
        """The average of a value for each row."""
        return self.score(Metric("", "", "", direction, mean_of(lambda _, v: v)), values, values)

    def gain(self, metric: Metric, y: Floats, predicted: Floats, other: Floats) -> Score:
        """How much better `predicted` scores than `other`."""
        gap = self.draws(metric, y, predicted) - self.draws(metric, y, other)
        return interval(gap if metric.direction == "higher" else -gap, "higher", self.units)
