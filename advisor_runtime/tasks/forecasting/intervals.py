"""Conformal prediction intervals, sized by the errors of past forecasts."""

from dataclasses import dataclass

import numpy as np

from advisor_runtime.utils.arrays import Floats, Ints

from .panel import History, mean


def unit_of_width(history: History, season: int) -> Floats:
    """What an interval's width is a multiple of: how much the series has moved lately."""
    recent = max(3 * season, 24)
    changes = history.typical_change(1, recent), history.typical_change(season, recent)
    unit = np.sqrt(changes[0] * changes[1])
    # A run of zeros has no scale of its own, and takes that of one small demand, not of others.
    small = 2 * np.minimum(unit, 1) / history.counts.clip(1)
    return np.where(history.only_zeros, small, unit)[:, None]


def stretch(history: History, forecast: Floats, season: int) -> Floats:
    """A promotion that triples sales also widens their errors, so such intervals follow it."""
    if not history.known.names:
        return np.ones((len(forecast), 1))
    level = mean(history.values[:, -max(3 * season, 24) :])[:, None]
    follows = ~(history.values <= 0).any(axis=1, keepdims=True) & (level > 0)
    return np.where(follows, forecast / np.where(follows, level, 1), 1).clip(0.25)


@dataclass(frozen=True)
class Intervals:
    """As wide as past forecasts turned out to need, and wider further ahead."""

    reach: Floats  # for each step ahead, in `unit_of_width`

    @classmethod
    def from_errors(cls, errors: Floats, coverage: float) -> "Intervals":
        """Take a conformal quantile of errors: a line for each forecast, NaN where not known."""
        ahead = np.arange(1, errors.shape[1] + 1)
        typical = mean(errors, axis=0)
        growth, seen = 0.5, typical > 0  # a random walk's errors grow with the square root
        if seen.sum() > 2:
            counts = np.isfinite(errors).sum(axis=0)[seen]
            fitted = np.polyfit(np.log(ahead[seen]), np.log(typical[seen]), 1, w=counts**0.5)[0]
            trust = counts.sum() / (counts.sum() + 50)
            growth = float(np.clip(trust * fitted + (1 - trust) * 0.3, 0, 1))
        evened = np.sort((errors / ahead**growth)[np.isfinite(errors)])
        rank = min(int(np.ceil((len(evened) + 1) * coverage)), len(evened))
        return cls((evened[rank - 1] if rank else 2) * ahead**growth)

    def widening(self, waits: Ints) -> Floats:
        """How much wider each step's interval is if `waits` steps lie before the first."""
        ahead, growth = np.arange(1, len(self.reach) + 1), 0.5
        if len(ahead) > 1 and self.reach[0] > 0:
            growth = np.log(self.reach[-1] / self.reach[0]) / np.log(len(ahead))
        return np.asarray((1 + waits[:, None] / ahead) ** growth)

    def around(self, forecast: Floats, unit: Floats, lowest: Floats) -> tuple[Floats, Floats]:
        """The low and high ends."""
        return np.maximum(forecast - unit * self.reach, lowest), forecast + unit * self.reach
