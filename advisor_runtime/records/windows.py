"""Aggregates over windows of time that end at each example's moment.

Rows are in order of entity and time, so a window is a range of positions. Running totals start
afresh with each entity, so not even a rounding error depends on anything outside its past.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from advisor_runtime.utils.arrays import Floats, Ints

EVER = float("inf")


@dataclass(frozen=True)
class Values:
    """The values of one column that are not blank, in order of entity and time."""

    entity: Ints
    time: Floats
    x: Floats

    def running(self, terms: Floats) -> Floats:
        """Each position's total so far, within its entity."""
        frame = pl.DataFrame({"entity": self.entity, "term": terms}).set_sorted("entity")
        return frame.select(pl.col("term").cum_sum().over("entity")).to_series().to_numpy()

    @cached_property
    def totals(self) -> Floats:
        return self.running(self.x)

    @cached_property
    def moments(self) -> list[Floats]:
        """The running totals that a least-squares slope needs, with time from the first value."""
        t = self.time - self.time[np.searchsorted(self.entity, self.entity)]
        return [self.running(terms) for terms in (t, t * t, t * self.x)]


@dataclass(frozen=True)
class Window:
    """For each example, the values from `low` up to `high`. Its entity's own begin at `first`."""

    values: Values
    first: Ints
    low: Ints
    high: Ints
    moment: Floats
    rows: Ints  # in the window, with a value or without

    @cached_property
    def size(self) -> Ints:
        return self.high - self.low

    def total_of(self, running: Floats) -> Floats:
        """The part of a running total that falls inside."""
        if not len(running):
            return np.zeros(len(self.low))
        before = np.where(self.low > self.first, running[self.low - 1], 0)
        return np.where(self.size > 0, running[self.high - 1] - before, 0)

    def pick(self, array: Floats, places: Ints) -> Floats:
        """An entry for each example, or NaN where the window is empty."""
        if not len(array):
            return np.full(len(places), np.nan)
        return np.where(self.size > 0, array[places.clip(0, len(array) - 1)], np.nan)

    def extreme(self, choose: np.ufunc) -> Floats:
        """By doubling: two runs whose length is a power of two cover any range."""
        found, best, width = np.full(len(self.low), np.nan), self.values.x, 1
        while width <= self.size.max(initial=0):
            at = np.flatnonzero((self.size >= width) & (self.size < 2 * width))
            found[at] = choose(best[self.low[at]], best[self.high[at] - width])
            best, width = choose(best[:-width], best[width:]), 2 * width
        return found


# Its name goes into each feature's, so call it what a reader should see.
Aggregate = Callable[[Window], Floats]


def count(window: Window) -> Floats:
    """How many there were. For a number, 0 says that it was never measured."""
    return window.size.astype(float)


def share(window: Window) -> Floats:
    """The part of the records that they make up."""
    return np.asarray(window.size / np.where(window.rows > 0, window.rows, np.nan))


def recency(window: Window) -> Floats:
    """The time since the last one."""
    return window.moment - window.pick(window.values.time, window.high - 1)


def age(window: Window) -> Floats:
    """The time since the first one."""
    return window.moment - window.pick(window.values.time, window.low)


def last(window: Window) -> Floats:
    """The latest value."""
    return window.pick(window.values.x, window.high - 1)


def total(window: Window) -> Floats:
    """The sum; 0 for none."""
    return window.total_of(window.values.totals)


def mean(window: Window) -> Floats:
    """The average."""
    return total(window) / np.where(window.size > 0, window.size, np.nan)


def lowest(window: Window) -> Floats:
    """The minimum."""
    return window.extreme(np.minimum)


def highest(window: Window) -> Floats:
    """The maximum."""
    return window.extreme(np.maximum)


def trend(window: Window) -> Floats:
    """The least-squares slope over time. It takes values at two different times."""
    t, tt, tx = map(window.total_of, window.values.moments)
    times = window.values.time
    spread = np.abs(window.pick(times, window.high - 1) - window.pick(times, window.low))
    size = np.where(spread > 0, window.size, np.nan)
    variation = tt - t * t / size
    return np.asarray((tx - t * total(window) / size) / np.where(variation > 0, variation, np.nan))
