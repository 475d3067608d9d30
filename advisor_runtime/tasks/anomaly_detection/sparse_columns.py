"""Keeping columns that mostly rest at one value from taking all the alerts.

A flag that is set in 1% of rows lies ten standard deviations out, though it is no rarer than a
bell curve's value at two and a half. Such values can rank rows well, so they stay in the score, and
are held back only near the threshold.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from advisor_runtime.data.dataset import Data
from advisor_runtime.utils.arrays import Floats, Ints

MAX_ACTIVE = 0.5  # the share of rows that are away from the resting value
NEARBY = np.array([4, 2, 1])  # thresholds, as multiples of the budget


@dataclass(frozen=True)
class SparseColumns:
    """Their places among the columns of some points, and how far from rest is ordinary."""

    places: Ints
    rest: Floats
    reach: Floats
    share: float  # of the inputs, and so of the alerts

    @classmethod
    def of(cls, x: Floats, sources: NDArray[np.str_], data: Data, budget: float) -> "SparseColumns":
        """A column whose active rows all fit in half the budget holds anomalies, and stays out."""
        rest, inputs = np.median(x, axis=0), len(data.features)
        eligible = np.isin(sources, data.of_kind("number", "category"))
        active = (x != rest).mean(axis=0)
        places = np.flatnonzero(eligible & (active > budget / 2) & (active <= MAX_ACTIVE))
        extremes = int(len(x) * budget / inputs / 2)  # half of one column's share of the alerts
        reach = np.sort(np.abs(x[:, places] - rest[places]), axis=0)[-1 - extremes]
        share = min(len(set(sources[places])) / inputs, 1)
        return cls(places, rest[places], reach, share)

    def at_rest(self, x: Floats) -> tuple[Ints, Floats]:
        """The rows that have an ordinary active value, and their points without it."""
        cells = x[:, self.places]
        ordinary = (cells != self.rest) & (np.abs(cells - self.rest) <= self.reach)
        rows = np.flatnonzero(ordinary.any(axis=1))
        rested = x[rows]
        rested[:, self.places] = np.where(ordinary[rows], self.rest, cells[rows])
        return rows, rested


@dataclass(frozen=True)
class Ceiling:
    """Lowers high scores, until sparse columns have only their share above any nearby threshold."""

    knots: Floats
    cuts: Floats

    @classmethod
    def of(cls, scores: Floats, rested: Floats, budget: float, share: float) -> "Ceiling | None":
        """One is needed if sparse columns take their `share` of the alerts, and half of the rest.

        It is given the training rows' scores, as they are and with those columns at rest.
        """
        alerts = scores > np.quantile(scores, 1 - budget)
        owed = rested[alerts] <= np.quantile(rested, 1 - budget)
        if owed.sum() <= alerts.sum() * (1 + share) / 2:
            return None
        above = np.minimum(NEARBY * budget, 0.5)
        start = np.quantile(rested, 1 - 2 * above[0])
        wanted = np.r_[start, np.quantile(rested, 1 - (1 - share) * above)]
        knots = np.maximum(wanted, np.r_[start, np.quantile(scores, 1 - share * above)])
        return cls(knots, knots - wanted)

    def __call__(self, scores: Floats, rested: Floats) -> Floats:
        """A row that is odd in other columns keeps the score that they give it."""
        cut = np.interp(scores, self.knots, self.cuts)
        return np.asarray(np.maximum(scores - cut, rested))
