"""Finding a season's length, and taking the season out of each series."""

from dataclasses import dataclass

import numpy as np
from scipy.special import fdtri

from advisor_runtime.utils.arrays import Floats, Ints

from .panel import History, mean

LENGTHS = [*range(3, 32), 48, 52, 60, 96, 168]


@dataclass(frozen=True)
class Pattern:
    """Each series' usual departure from its trend, at each point of the season."""

    effects: Floats
    multiplies: np.ndarray  # for each series: the effects are shares, not amounts
    width: int  # of the history that it was measured on

    def remove(self, values: Floats) -> Floats:
        """Take the season out of the history."""
        effects = self._at(np.arange(self.width))
        return np.asarray((values - ~self.multiplies * effects) / (1 + self.multiplies * effects))

    def restore(self, forecast: Floats) -> Floats:
        """Put it back into the steps that follow."""
        effects = self._at(self.width + np.arange(forecast.shape[1]))
        return np.where(self.multiplies, forecast * (1 + effects), forecast + effects)

    def _at(self, columns: Ints) -> Floats:
        return self.effects[:, (columns - self.width) % self.effects.shape[1]]


def measure_pattern(history: History, season: int) -> Pattern:
    """Classical decomposition, with each pattern shrunk by the share of it that may be noise."""
    multiplies = np.nan_to_num(history.values, nan=1).min(axis=1)[:, None] > 0
    effects = np.zeros((len(multiplies), season))
    if 1 < season <= history.values.shape[1] / 2:
        effects, strength, spare = _by_phase(history, season, multiplies)
        real = (spare >= season / 2) & (strength > fdtri(season - 1, np.maximum(spare, 1), 0.9))
        effects = effects * (real * (1 - 1 / np.maximum(strength, 1)))[:, None]
        effects = np.where(multiplies, effects.clip(min=-0.98), effects)
    return Pattern(effects, multiplies, history.values.shape[1])


def find_season(history: History) -> int:
    """The length that explains most for its number of parameters (BIC), or 1 if none does."""
    some = history[np.arange(0, len(history.values), len(history.values) // 300 + 1)]
    amounts = np.zeros((len(some.values), 1), dtype=bool)
    gains = {1: 0.01}
    for season in (length for length in LENGTHS if 2 * length < some.counts.max()):
        _, strength, spare = _by_phase(some, season, amounts)
        points = np.maximum(spare, 1) + season
        explained = np.log1p(strength * (season - 1) / np.maximum(spare, 1))
        gain = (explained - (season - 1) * np.log(points) / points) * (spare >= season)
        # Among so many lengths one will fit by luck, unless many series must agree on it.
        bar = fdtri(season - 1, np.maximum(spare, 1), 1 - 0.01 / len(LENGTHS))
        gains[season] = float(gain.mean()) * bool(len(gain) >= 10 or (strength > bar).any())
    return max(gains, key=gains.__getitem__)


def _by_phase(history: History, season: int, multiplies: np.ndarray) -> tuple[Floats, Floats, Ints]:
    """The mean effects, their F statistic, and its residual degrees of freedom."""
    last = max(10 * season, 240)  # patterns drift, so old seasons are left out
    values, trend = history.values[:, -last:], _trend(history.filled[:, -last:], season)
    left = (values - trend) / np.where(multiplies, trend, 1)
    left = np.pad(left, [(0, 0), (-left.shape[1] % season, 0)], constant_values=np.nan)
    left = (left - mean(left)[:, None]).reshape(len(left), -1, season)
    effects, counts = mean(left), np.isfinite(left).sum(axis=1)
    spare = counts.sum(axis=1) - season
    between = (counts * effects**2).sum(axis=1) / (season - 1)
    within = np.nansum((left - effects[:, None]) ** 2, axis=(1, 2)) / np.maximum(spare, 1)
    # Without a floor, rounding errors on a straight line would pass for a pattern.
    floor = 1e-14 * np.where(multiplies[:, 0], 1, mean(values**2)) + 1e-300
    return effects - effects.mean(axis=1, keepdims=True), between / (within + floor), spare


def _trend(values: Floats, season: int) -> Floats:
    """A centred moving average over one season; NaN near either end."""
    weights = np.ones(season) if season % 2 else np.convolve(np.ones(season), [0.5, 0.5])
    edges = [(0, 0), (season // 2, season // 2)]
    padded = np.pad(values, edges, constant_values=np.nan)
    windows = np.lib.stride_tricks.sliding_window_view(padded, len(weights), axis=1)
    return np.asarray(np.einsum("stw,w->st", windows, weights) / season)
