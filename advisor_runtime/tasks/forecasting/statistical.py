"""Forecasts that need only a series' own past. Each runs on all the series at once."""

import itertools

import numpy as np

from advisor_runtime.utils.arrays import Floats

from .panel import History, mean
from .seasonality import measure_pattern

# Each series takes the smoothing that would have forecast its own past best, a step at a time.
LEVEL_ONLY = np.array([(alpha, 0, 0) for alpha in np.linspace(0.05, 1, 20)])
ALPHAS, BETAS, FADES = [0.05, 0.1, 0.2, 0.35, 0.5, 0.7, 0.9, 1], [0.01, 0.1, 0.3], [0.85, 0.97]
DAMPED = np.array(list(itertools.product(ALPHAS, BETAS, FADES)))
FITTED_STEPS = 600


def seasonal_naive(history: History, season: int, horizon: int) -> Floats:
    """Repeat the last season; where that has a gap, the one before, or else the last value."""
    values = np.pad(
        history.values[:, -2 * season :], [(0, 0), (2 * season, 0)], constant_values=np.nan
    )
    last = values[:, -season:]
    for other in (values[:, -2 * season : -season], history.filled[:, -1:]):
        last = np.where(np.isnan(last), other, last)
    return last[:, np.arange(horizon) % season]


def theta(history: History, season: int, horizon: int) -> Floats:
    """Exponential smoothing plus half the long-run slope: Hyndman and Billah's form of Theta."""
    pattern = measure_pattern(history, season)
    y = pattern.remove(history.values)[:, -FITTED_STEPS:]
    level, _, (alpha, _, _) = _smooth(y, LEVEL_ONLY, np.zeros(len(y)))
    behind = (1 - (1 - alpha) ** history.counts[:, None]) / alpha
    return pattern.restore(level + _slope(y)[:, None] / 2 * (np.arange(horizon) + behind))


def damped(history: History, season: int, horizon: int) -> Floats:
    """Exponential smoothing with a trend that fades."""
    pattern = measure_pattern(history, season)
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
