"""Intermittent demand: series in which many steps, at no set times, are zero."""

import itertools

import numpy as np

from advisor_runtime.utils.arrays import Floats

from .panel import History, mean
from .seasonality import measure_pattern
from .statistical import FITTED_STEPS, Seasonal

MIN_INTERVAL = 1.32  # steps between demands, on average: Syntetos and Boylan's cut-off
RATES = np.array(list(itertools.product([0.02, 0.05, 0.1, 0.2], [0.01, 0.03, 0.1, 0.3])))


def is_intermittent(history: History, season: int) -> np.ndarray:
    """For each series: never negative, often zero, and not merely at set points of the season."""
    values = history.values[:, -FITTED_STEPS:]
    sold = np.where(np.isnan(values), np.nan, values > 0)
    share, by_season = mean(sold), np.zeros(len(sold))
    if 3 * season <= sold.shape[1]:
        whole = sold[:, sold.shape[1] % season :].reshape(len(sold), -1, season)
        by_season = mean(whole).var(axis=1)
    scattered = by_season < 0.5 * share * (1 - share)
    return np.asarray((share * MIN_INTERVAL < 1) & scattered & ~(values < 0).any(axis=1))


class TSB(Seasonal):
    """Teunter, Syntetos and Babai's method: the probability of a demand, times its size.

    Each is smoothed, the size only at steps with a demand. So, unlike Croston's, the forecast for
    an item that has stopped selling falls towards zero.
    """

    def predict(self, history: History, horizon: int) -> Floats:
        y = history.values[:, -FITTED_STEPS:]
        level = np.repeat(_smooth(y), horizon, axis=1)
        pattern, usual = measure_pattern(history, self.season), mean(y)[:, None]
        seasonal = pattern.restore(np.repeat(usual, horizon, axis=1))
        return level * np.divide(seasonal, usual, out=np.ones_like(level), where=usual > 0)


def _smooth(y: Floats) -> Floats:
    """Each series' last rate of demand, under the smoothing that forecast its own past best."""
    alpha, beta = RATES.T
    known = np.isfinite(y)
    sold = known & (y != 0)
    early = known.cumsum(axis=1) <= np.maximum(known.sum(axis=1, keepdims=True) // 4, 4)
    size = mean(np.where(sold & (sold.cumsum(axis=1) <= 10), y, np.nan))[:, None]
    probability = mean(np.where(known & early, sold, np.nan))[:, None]
    squares = np.zeros((len(y), len(RATES)))
    for value, seen, demand in zip(
        *(a.T[:, :, None] for a in (np.nan_to_num(y), known, sold)), strict=True
    ):
        squares += seen * (value - probability * size) ** 2
        size = size + demand * alpha * (value - size)
        probability = probability + seen * beta * (demand - probability)
    return np.take_along_axis(probability * size, squares.argmin(axis=1)[:, None], axis=1)
