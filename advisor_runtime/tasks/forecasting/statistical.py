"""Seasonal naive, Theta and damped-trend exponential smoothing, each on all series at once."""

import itertools

import numpy as np

from advisor_runtime.utils.arrays import Floats

from .models import Forecaster
from .panel import History, mean
from .seasonality import measure_pattern

# Each series takes the smoothing that would have forecast its own past best, a step at a time.
LEVEL_ONLY = np.array([(alpha, 0, 0) for alpha in np.linspace(0.05, 1, 20)])
ALPHAS, BETAS, FADES = [0.05, 0.1, 0.2, 0.35, 0.5, 0.7, 0.9, 1], [0.01, 0.1, 0.3], [0.85, 0.97]
DAMPED = np.array(list(itertools.product(ALPHAS, BETAS, FADES)))
FITTED_STEPS = 600


class Seasonal(Forecaster):
    """A method that needs only a series' own past, and the steps in a season: 1 for none."""

    def __init__(self, season: int) -> None:
        self.season = season


class SeasonalNaive(Seasonal):
    """Repeat the last season; where that has a gap, the one before, or else the last value."""

    def predict(self, history: History, horizon: int) -> Floats:
        season = self.season
        values = np.pad(
            history.values[:, -2 * season :], [(0, 0), (2 * season, 0)], constant_values=np.nan
        )
        last = values[:, -season:]
        for other in (values[:, -2 * season : -season], history.filled[:, -1:]):
            last = np.where(np.isnan(last), other, last)
        return last[:, np.arange(horizon) % season]


class Theta(Seasonal):
    """Exponential smoothing plus half the long-run slope: Hyndman and Billah's form of Theta."""

    def predict(self, history: History, horizon: int) -> Floats:
        pattern = measure_pattern(history, self.season)
        y = pattern.remove(history.values)[:, -FITTED_STEPS:]
        level, _, (alpha, _, _) = _smooth(y, LEVEL_ONLY, np.zeros(len(y)))
        behind = (1 - (1 - alpha) ** history.counts[:, None]) / alpha
        return pattern.restore(level + _slope(y)[:, None] / 2 * (np.arange(horizon) + behind))


class DampedTrend(Seasonal):
    """Exponential smoothing with a trend that fades."""

    def predict(self, history: History, horizon: int) -> Floats:
        pattern = measure_pattern(history, self.season)
        y = pattern.remove(history.values)[:, -FITTED_STEPS:]
        level, trend, (_, _, fade) = _smooth(y, DAMPED, _slope(y))
        return pattern.restore(level + trend * np.cumsum(fade ** np.arange(1, horizon + 1), axis=1))


def _slope(y: Floats) -> Floats:
    steps = np.where(np.isnan(y), np.nan, np.arange(y.shape[1]))
    steps -= mean(steps)[:, None]
    return mean(steps * y) / np.maximum(mean(steps**2), 1e-9)


def _smooth(y: Floats, grid: Floats, slope: Floats) -> tuple[Floats, Floats, Floats]:
    """Run every setting of a grid. Gives each series' best, with its last level and trend."""
    alpha, beta, fade = grid.T
    seen = np.isfinite(y).cumsum(axis=1)
    start = mean(np.where(seen <= 3, y, np.nan))
    level, trend = (np.repeat(first[:, None], len(grid), axis=1) for first in (start, slope))
    squares = np.zeros_like(level)
    for value, begun in zip(y.T[:, :, None], seen.T[:, :, None] > 1, strict=True):
        trend = np.where(begun, fade * trend, trend)
        level = level + begun * trend
        error = np.where(np.isnan(value), 0, value - level)
        squares += error**2
        level, trend = level + alpha * error, trend + alpha * beta * error
    best = squares.argmin(axis=1)[:, None]
    last_level, last_trend = (np.take_along_axis(state, best, axis=1) for state in (level, trend))
    return last_level, last_trend, grid[best].transpose(2, 0, 1)
