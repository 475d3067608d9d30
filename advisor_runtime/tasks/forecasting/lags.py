"""Regression on lags: one global model for every series and every step ahead."""

from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import clone

from advisor_runtime.models.boosting import Booster, tree_parameters
from advisor_runtime.utils.arrays import Floats, Ints

from .models import Forecaster
from .panel import History, mean

MAX_EXAMPLES = 150_000
MIN_EXAMPLES = 30
WILD = 30  # a change of this many typical ones is learned as no larger


class Past:
    """What was known of some series at some origins, and nothing later but what is `known` ahead.

    Each array has an entry for each forecast. Values are given as their distance from `level`, in
    units of `unit`, so that one model suits series of any size. What is not known is NaN.
    """

    def __init__(
        self, history: History, cycles: tuple[int, ...], series: Ints, origin: Ints, ahead: Ints
    ) -> None:
        self.cycles, self.ahead, self._series, self._origin = cycles, ahead, series, origin
        self.known, self._width = history.known, history.values.shape[1]
        self._values = _Sums(history.values)
        self._changes = _Sums(np.abs(np.diff(history.filled, prepend=np.nan)))
        # The number of the step that is forecast.
        self.step = history.ends[series] - history.values.shape[1] + origin + ahead
        season = max(cycles[0], 3)
        level = self._values.mean(series, origin, season)
        self.level = np.where(np.isnan(level), history.filled[series, origin], level)
        unit = self._changes.mean(series, origin, max(2 * season, 18))
        self.unit = np.where(unit > 0, unit, history.typical_change(1)[series])

    def mean(self, lag: int | Ints = 0, window: int = 1) -> Floats:
        """The mean of `window` values, the last of them `lag` steps before the origin."""
        if np.min(lag) < 0:
            raise ValueError(f"A lag of {np.min(lag)} lies after the origin. Give 0 or more.")
        means = self._values.mean(self._series, self._origin - lag, window)
        return np.asarray((means - self.level) / self.unit)

    def planned(self, name: str, lag: int = 0) -> Floats:
        """One of `known.names` at the step that is forecast, or `lag` steps before it.

        Where it is not given, the series' mean stands in.
        """
        values, at = self.known.at(name), self._origin + self.ahead - lag
        inside = (at >= 0) & (at < values.shape[1])
        found = np.where(inside, values[self._series, at * inside], np.nan)
        return np.where(np.isnan(found), self.usual(name, self._width), found)

    def usual(self, name: str, window: int) -> Floats:
        """The mean of one of `known.names` in the last `window` steps up to the origin."""
        values = self.known.at(name)[:, : self._width].astype(float)
        return _Sums(values).mean(self._series, self._origin, window)

    def volatility(self, window: int) -> Floats:
        """The mean size of the last `window` changes."""
        return np.asarray(self._changes.mean(self._series, self._origin, window) / self.unit)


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


Lags = Callable[[Past], Sequence[Floats | Ints]]


class LagRegression(Forecaster):
    """A regressor predicts the departure from the last season's level. With few examples, none.

    Its inputs hold NaN, so it must take that or start with an imputer.
    """

    def __init__(
        self,
        regressor: Any,
        lags: Lags,
        cycles: tuple[int, ...],
        horizon: int,
        random_state: int | None = None,
    ) -> None:
        self.regressor, self.lags, self.cycles, self.horizon = regressor, lags, cycles, horizon
        self.random_state = random_state

    def fit(self, history: History) -> Self:
        """Learn from a random draw of past origins and steps ahead."""
        known, horizon = np.isfinite(history.values), self.horizon
        series, origin = np.nonzero(known & (known.cumsum(axis=1) >= 3))
        total, rng = len(series) * horizon, np.random.default_rng(self.random_state)
        draw = rng.choice(total, min(total, MAX_EXAMPLES), replace=False)
        at, ahead = np.divmod(np.sort(draw), horizon)
        series, origin, ahead = series[at], origin[at], ahead + 1
        future = np.pad(history.values, [(0, 0), (0, horizon)], constant_values=np.nan)
        usable = np.isfinite(y := future[series, origin + ahead])
        self.regressor_ = None
        if usable.sum() >= MIN_EXAMPLES:
            past = Past(history, self.cycles, series[usable], origin[usable], ahead[usable])
            x, y = self._inputs(past), y[usable]
            regressor = self._unfitted(x, y, origins=len(np.unique(at)))
            self.regressor_ = regressor.fit(x, ((y - past.level) / past.unit).clip(-WILD, WILD))
        return self

    def _inputs(self, past: Past) -> Floats:
        return np.asarray(np.column_stack(self.lags(past)), dtype=float)

    def _unfitted(self, x: Floats, y: Floats, origins: int) -> Any:
        return clone(self.regressor)

    def predict(self, history: History, horizon: int) -> Floats:
        count, width = history.values.shape
        series, ahead = np.divmod(np.arange(count * horizon), horizon)
        past = Past(history, self.cycles, series, np.full(len(series), width - 1), ahead + 1)
        values = past.level
        if self.regressor_ is not None:
            values = values + past.unit * self.regressor_.predict(self._inputs(past))
        return values.reshape(count, horizon).clip(*self._own_range(history, horizon))

    def _own_range(self, history: History, horizon: int) -> tuple[Floats, Floats]:
        """What other series teach cannot take one further than its own usual changes could."""
        recent = history.filled[:, -max(2 * self.cycles[0], self.cycles[-1] + 1, 24) :]
        reach = mean(np.abs(np.diff(recent)))[:, None] * np.arange(1, horizon + 1)
        low, high = (end.reduce(recent, axis=1, keepdims=True) for end in (np.fmin, np.fmax))
        return low - reach, high + reach


class BoostedLags(LagRegression):
    """LightGBM on lags, with trees and a loss that suit the history. `params` are LightGBM's."""

    def __init__(
        self,
        lags: Lags,
        cycles: tuple[int, ...],
        horizon: int,
        params: dict[str, Any] | None = None,
        random_state: int | None = None,
    ) -> None:
        super().__init__(None, lags, cycles, horizon, random_state)
        self.params = params

    def _unfitted(self, x: Floats, y: Floats, origins: int) -> Booster:
        large, seed = origins > 5_000, self.random_state or 0
        params = tree_parameters("deep" if large else "shallow", len(x), x.shape[1], seed)
        # With many zeros the median is 0, and stock is planned on the mean.
        robust = (y != 0).mean() > 0.8
        params |= {"objective": "huber" if robust else "regression", "alpha": 2, "max_bin": 63}
        params |= {"learning_rate": 0.1} | (self.params or {})
        return Booster(params, 200 if large else 100, [])
