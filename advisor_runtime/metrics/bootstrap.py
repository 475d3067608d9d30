"""Scores with 95% intervals, from resampling whole units rather than rows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from advisor_runtime.utils.arrays import Floats, Ints

Direction = Literal["higher", "lower", "none"]
# Truth, predictions, and a row of weights for each resample in; a score for each resample out.
Formula = Callable[[Floats, Floats, Floats], Floats]


@dataclass(frozen=True)
class Score:
    """A measured value. `direction` says which way is better; a description has no interval."""

    value: float
    direction: Direction = "none"
    low: float | None = None
    high: float | None = None

    def __str__(self) -> str:
        if self.low is None or self.high is None:
            return figure(self.value)
        size = max(abs(self.low), abs(self.high))
        value, low, high = (figure(x, size) for x in (self.value, self.low, self.high))
        return f"{value} ({low} to {high})"


def figure(value: float, size: float = 0) -> str:
    """Write a number with as many digits as a reader needs, or as suit a number of `size`.

    >>> figure(0.87654), figure(4.5), figure(12345.6), figure(0.00012345)
    ('0.877', '4.50', '12,346', '0.000123')
    """
    if not np.isfinite(value):
        return "n/a"
    size = size or abs(value)
    if 0 < size < 0.01:
        return f"{value:.3g}"
    return f"{value:,.{3 if size < 1.0005 else 2 if size < 10 else 1 if size < 100 else 0}f}"


@dataclass(frozen=True)
class Metric:
    """A way to score predictions."""

    name: str
    label: str
    meaning: str
    direction: Direction
    formula: Formula
    ranks: bool = False  # compares rows with each other, so they must come from one model

    def __call__(self, y: Floats, predicted: Floats) -> float:
        with np.errstate(divide="ignore", invalid="ignore"):
            return float(self.formula(y, predicted, np.ones((1, len(y))))[0])


def mean_of(loss: Callable[[Floats, Floats], Floats]) -> Formula:
    """Make a formula from a value for each row."""
    return lambda y, predicted, weights: weights @ loss(y, predicted) / weights.sum(axis=1)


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


def _within_parts(formula: Formula, parts: Ints, y: Floats, predicted: Floats, w: Floats) -> Floats:
    """Average a score over parts, weighted by their rows and how mixed their outcomes are."""
    masks = [parts == part for part in np.unique(parts)]
    scores = np.array([formula(y[rows], predicted[rows], w[:, rows]) for rows in masks])
    sizes = np.array([w[:, rows].sum(axis=1) * y[rows].var(axis=0).mean() for rows in masks])
    return np.asarray(np.nansum(scores * sizes, axis=0) / (sizes * np.isfinite(scores)).sum(axis=0))


class Resampler:
    """A bootstrap over units. Every score uses the same draws, so differences are paired."""

    def __init__(self, axes: Sequence[Ints], seed: int, within: Ints | None = None) -> None:
        self.axes = [np.unique(axis, return_inverse=True)[1] for axis in axes]
        self.seed = seed
        self.within = within  # if given, rows are ranked only against others with the same number
        self.rows = len(self.axes[0])
        self.units = min(int(axis.max()) + 1 for axis in self.axes)
        self.count = int(np.clip(2_000_000 // self.rows, 200, 600))
        self._kept = list(self._draw()) if self.rows <= 100_000 else None

    def subset(self, rows: Ints) -> "Resampler":
        """A bootstrap over some of the rows."""
        within = None if self.within is None else self.within[rows]
        return Resampler([axis[rows] for axis in self.axes], self.seed, within)

    def weights(self) -> Iterator[Floats]:
        """Yield blocks of row weights: all ones first, then a row for each resample."""
        yield np.ones((1, self.rows))
        yield from self._kept or self._draw()

    def _draw(self) -> Iterator[Floats]:
        rng = np.random.default_rng(self.seed)
        step = max(1, 200_000 // self.rows)
        for _ in range(0, self.count, step):
            block = np.ones((step, self.rows))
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
                formula = partial(_within_parts, formula, self.within)
            return np.concatenate([formula(y, predicted, w) for w in self.weights()])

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
