"""Censored outcomes, with late entry and competing events, and the risk sets that they make."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl

from advisor_runtime.utils.arrays import Floats, Ints

from .settings import Settings

MIN_EVENTS = 10
EVENT, COMPETING = 1, 2  # in the event column of prepared rows, where 0 is an open case
ENTRY, CASE = "__entry__", "__case__"  # columns of prepared rows
FIELDS = "time", "event", "entry", "competing"


@dataclass
class Outcomes:
    """Each row is at risk after `entry` and up to `time`. `event` is 1 if that ended it.

    `competing` is 1 if something else did, after which the event cannot come. Such a row stays in
    the risk sets with Fine-Gray weights, in Geskus's form for late entry. Every hazard is
    then that of the subdistribution, and every probability a cumulative incidence.
    """

    time: Floats
    event: Floats
    entry: Floats = field(default_factory=lambda: np.empty(0))
    competing: Floats = field(default_factory=lambda: np.empty(0))

    def __post_init__(self) -> None:
        if not len(self.entry):
            self.entry = np.zeros(len(self.time))
        if not len(self.competing):
            self.competing = np.zeros(len(self.time))

    @classmethod
    def of(cls, table: pl.DataFrame, settings: Settings) -> "Outcomes":
        """Take them from rows that `read_cases` has prepared."""
        time, status, entry = (
            table[name].to_numpy() for name in (settings.target[0], settings.event, ENTRY)
        )
        return cls(time, (status == EVENT) * 1.0, entry, (status == COMPETING) * 1.0)

    @classmethod
    def from_matrix(cls, y: Floats) -> "Outcomes":
        """Take them from a task's `y`."""
        return cls(*y.T)

    @classmethod
    def from_structured(cls, y: Any) -> "Outcomes":
        """Take them from scikit-survival's form, in which the first field is the event."""
        event, time, *others = y.dtype.names
        more = {name: y[name].astype(float) for name in others}
        return cls(y[time].astype(float), y[event].astype(float), **more)

    def matrix(self) -> Floats:
        """A row for each case: its duration, its event, its entry and its competing event."""
        return np.column_stack([getattr(self, name) for name in FIELDS])

    def structured(self) -> Any:
        """scikit-survival's form: `event` and `time`, then `entry` and `competing` if in use."""
        fields: list[tuple[str, type]] = [("event", bool), ("time", float)]
        if self.entry.any():
            fields.append(("entry", float))
        if self.competing.any():
            fields.append(("competing", bool))
        y = np.empty(len(self.time), dtype=fields)
        for name, _ in fields:
            y[name] = getattr(self, name)
        return y

    def __getitem__(self, rows: np.ndarray) -> "Outcomes":
        return Outcomes(*(getattr(self, name)[rows] for name in FIELDS))

    def during(self, start: float, end: float) -> "Outcomes":
        """The same risk sets, with only the events after `start` and up to `end`."""
        part = replace(self, event=self.event * ((self.time > start) & (self.time <= end)))
        vars(part).update(times=self.times, step=self.step, mass=self.mass)
        return part

    @cached_property
    def times(self) -> Floats:
        """The distinct durations, in order."""
        return np.unique(self.time)

    @cached_property
    def step(self) -> Ints:
        """Each row's place in `times`."""
        return np.searchsorted(self.times, self.time)

    @cached_property
    def first_step(self) -> Ints:
        """The first of `times` at which each row is at risk."""
        after = np.searchsorted(self.times, self.entry, side="right")
        return np.minimum(np.where(self.entry > 0, after, 0), self.step)

    def in_view(self, weights: Floats | None = None) -> Floats:
        """The weight of the rows that are being followed at each of `times`."""
        change = np.bincount(self.step, weights).astype(float)
        if self.entry.any():
            change[:-1] -= np.bincount(self.first_step, weights, len(self.times))[1:]
        return change[::-1].cumsum()[::-1]

    @cached_property
    def event_free(self) -> Floats:
        """Kaplan-Meier's share with no event of any kind: 1, then after each of `times`."""
        ended = np.bincount(self.step, self.event + self.competing)
        return np.append(1, np.cumprod(1 - product_limit_steps(ended / self.in_view())))

    @cached_property
    def mass(self) -> Floats:
        """The share of all cases that one row in view stands for, at each of `times`."""
        return np.asarray(np.maximum(self.event_free[:-1], 1e-12) / self.in_view())

    def at_risk(self, weights: Floats | None = None) -> Floats:
        """The weight of the risk set at each of `times`."""
        if not self.competing.any():
            return self.in_view(weights)
        staying = self.competing if weights is None else self.competing * weights
        earlier = (np.bincount(self.step, staying) * self.mass).cumsum()[:-1]
        return np.asarray(self.in_view(weights) + np.append(0, earlier) / self.mass)

    def hazard(self, weights: Floats | None = None) -> Floats:
        """Breslow's estimate: the events at each of `times`, over the weight at risk."""
        at_risk = self.at_risk(weights)
        if self.entry.any():  # taking late entrants off a total can round the rest away
            at_risk = np.maximum(at_risk, np.bincount(self.step, weights))
        return np.bincount(self.step, self.event) / at_risk

    def exposure(self, hazard: Floats) -> Floats:
        """For each row, the sum of a value at each of `times` over the risk sets that hold it."""
        total = np.append(0, hazard.cumsum())
        summed = total[self.step + 1] - total[self.first_step]
        if self.competing.any():
            later = np.append((hazard / self.mass)[::-1].cumsum()[::-1], 0)
            summed += self.competing * self.mass[self.step] * later[self.step + 1]
        return np.asarray(summed)

    def surviving(self) -> Floats:
        """The share without the event after each of `times`.

        It is Kaplan-Meier's or, with competing events, 1 less Aalen-Johansen's incidence.
        """
        return np.asarray(np.cumprod(1 - product_limit_steps(self.hazard())))


def product_limit_steps(hazard: Floats) -> Floats:
    """The share that ends at each time.

    With late entry all in view can end while others are yet to come. Nelson-Aalen's step is taken
    there, as Kaplan-Meier's would leave the curve at zero for good.

    >>> product_limit_steps(np.array([1, 0.5, 1])).round(2).tolist()
    [0.63, 0.5, 1.0]
    """
    return np.append(np.where(hazard[:-1] < 1, hazard[:-1], -np.expm1(-1)), hazard[-1:])
