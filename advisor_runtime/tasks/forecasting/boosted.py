"""Boosted trees on lags: one model for every series and every step ahead.

Add your own inputs in `Lags.inputs`. They may use nothing that came after `origin`.
"""

from dataclasses import dataclass

import numpy as np

from advisor_runtime.models.boosting import lightgbm, tree_parameters
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.parallel import threads

from .panel import History

MAX_EXAMPLES = 150_000
MIN_EXAMPLES = 30
RECENT = 6  # lags taken one by one
WILD = 30  # a change of this many typical ones is learned as no larger


class Lags:
    """What was known of a series at an origin, in units that suit any series."""

    def __init__(self, history: History, cycles: tuple[int, ...]) -> None:
        self.history, self.cycles, self.season = history, cycles, max(cycles[0], 3)
        self.values = _Sums(history.values)
        self.changes = _Sums(np.abs(np.diff(history.filled, prepend=np.nan)))
        self.fallback = history.typical_change(1)

    def scale(self, series: Ints, origin: Ints) -> tuple[Floats, Floats]:
        """The level of the last season, and the typical change of late."""
        level = self.values.mean(series, origin, self.season)
        level = np.where(np.isnan(level), self.history.filled[series, origin], level)
        unit = self.changes.mean(series, origin, max(2 * self.season, 18))
        return level, np.where(unit > 0, unit, self.fallback[series])

    def inputs(self, series: Ints, origin: Ints, ahead: Ints) -> Floats:
        """One row of inputs for each forecast that is asked for."""
        level, unit = self.scale(series, origin)

        def mean(end: Ints, steps: int) -> Floats:
            return (self.values.mean(series, end, steps) - level) / unit

        season = self.season
        columns = [ahead, level / unit, self.changes.mean(series, origin, 10 * season) / unit]
        columns += [mean(origin - lag, 1) for lag in range(RECENT)]
        columns += [mean(origin, steps) for steps in (3, 6, 3 * season, 10 * season)]
        columns += [mean(origin - back * season, season) for back in (1, 2)]
        for cycle in (cycle for cycle in self.cycles if cycle > 1):
            latest = -(-ahead // cycle)  # the fewest cycles back that reach known values
            same = [mean(origin + ahead - (latest + k) * cycle, 1) for k in range(4)]
            around = [mean(origin - (latest + k - 1) * cycle, cycle) for k in range(4)]
            effects = np.ma.masked_invalid(np.subtract(same, around))
            then = [mean(origin - k * cycle, 1) - mean(origin - k * cycle, cycle) for k in (1, 2)]
            step = self.history.ends[series] - self.history.values.shape[1] + origin + ahead
            columns += [*same[:2], effects.mean(axis=0).filled(np.nan), *then, step % cycle]
        return np.column_stack(columns)


class _Sums:
    """Running totals, which give the mean of any window at once."""

    def __init__(self, values: Floats) -> None:
        parts = np.nan_to_num(values), np.isfinite(values)
        self.totals, self.counts = (np.pad(p.cumsum(axis=1), [(0, 0), (1, 0)]) for p in parts)

    def mean(self, series: Ints, end: Ints, steps: int) -> Floats:
        high, low = (end + 1).clip(min=0), (end + 1 - steps).clip(min=0)
        count = self.counts[series, high] - self.counts[series, low]
        total = self.totals[series, high] - self.totals[series, low]
        return np.asarray(total / np.where(count > 0, count, np.nan))


@dataclass(frozen=True)
class Boosted:
    """Predicts the departure from the last season's level. With too few examples, none."""

    booster: lightgbm.Booster | None
    cycles: tuple[int, ...]

    @classmethod
    def fit(cls, history: History, cycles: tuple[int, ...], horizon: int, seed: int) -> "Boosted":
        """Learn from a random draw of past origins and steps ahead."""
        known = np.isfinite(history.values)
        series, origin = np.nonzero(known & (known.cumsum(axis=1) >= 3))
        total = len(series) * horizon
        draw = np.random.default_rng(seed).choice(total, min(total, MAX_EXAMPLES), replace=False)
        at, ahead = np.divmod(np.sort(draw), horizon)
        series, origin, ahead = series[at], origin[at], ahead + 1
        future = np.pad(history.values, [(0, 0), (0, horizon)], constant_values=np.nan)
        usable = np.isfinite(y := future[series, origin + ahead])
        if usable.sum() < MIN_EXAMPLES:
            return cls(None, cycles)
        series, origin, ahead, y = series[usable], origin[usable], ahead[usable], y[usable]
        lags = Lags(history, cycles)
        x, (level, unit) = lags.inputs(series, origin, ahead), lags.scale(series, origin)
        large = len(np.unique(at)) > 5_000
        params = tree_parameters("deep" if large else "shallow", len(x), x.shape[1], seed)
        # With many zeros the median is 0, and stock is planned on the mean.
        robust = (y != 0).mean() > 0.8
        params |= {"objective": "huber" if robust else "regression", "alpha": 2, "max_bin": 63}
        params |= {"learning_rate": 0.1}
        rows = lightgbm.Dataset(x, ((y - level) / unit).clip(-WILD, WILD), params=params)
        return cls(lightgbm.train(params, rows, 200 if large else 100), cycles)

    def forecast(self, history: History, horizon: int) -> Floats:
        """Continue every series."""
        count, width = history.values.shape
        series, ahead = np.divmod(np.arange(count * horizon), horizon)
        lags, origin = Lags(history, self.cycles), np.full(len(series), width - 1)
        level, unit = lags.scale(series, origin)
        if self.booster:
            x = lags.inputs(series, origin, ahead + 1)
            level = level + unit * np.asarray(self.booster.predict(x, num_threads=threads(len(x))))
        return level.reshape(count, horizon)
