"""Regression with time-series errors: take out the effects of what is known ahead, and forecast
the rest."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.ndimage import uniform_filter1d
from sklearn.base import clone

from advisor_runtime.utils.arrays import Floats

from .known_ahead import Known
from .models import Forecaster
from .panel import History, mean

Effects = Callable[[Known], Sequence[Floats]]
LEVEL_STEPS = 13  # effects are measured against the level of so many steps around
MAX_SERIES = 500  # enough to learn what effects are usual
MAX_CELLS = 4_000_000  # in one array of series, steps and columns
ROUNDS = 40


class WithEffects(Forecaster):
    """Any forecaster, given the series as they would have been with usual prices and no holidays.

    Each series has its own effect of each column of `effects`, shrunk towards that of the others.
    They are amounts or, if that fits positive series better, shares. With nothing known ahead,
    this is the plain `forecaster`.
    """

    def __init__(self, forecaster: Forecaster, effects: Effects, season: int) -> None:
        self.forecaster, self.effects, self.season = forecaster, effects, season

    def fit(self, history: History) -> Self:
        self.prior_: _Prior | None = None
        if history.known.names and len(self.effects(history.known[np.arange(1)])):
            some = history[np.unique(np.linspace(0, len(history.ends) - 1, MAX_SERIES).astype(int))]
            scales = [False] if (history.values <= 0).any() else [False, True]
            fits = {logs: _Sums.joined(self._sums(some, logs)) for logs in scales}
            self.logs_ = min(fits, key=lambda logs: fits[logs].misfit(_Scale.of(some, logs), some))
            self.prior_ = _Prior.learned(fits[self.logs_])
            history = self._without_effects(history, 0)[0]
        self.forecaster_ = clone(self.forecaster).fit(history)
        return self

    def predict(self, history: History, horizon: int) -> Floats:
        if self.prior_ is None:
            return np.asarray(self.forecaster_.predict(history, horizon))
        rest, ahead, scale = self._without_effects(history, horizon)
        return scale.restore(self.forecaster_.predict(rest, horizon) + ahead)

    def _columns(self, history: History, horizon: int) -> Iterator[tuple[History, Floats]]:
        """A few series at a time: each column's distance from its past mean, by series and step."""
        count, width = history.values.shape
        cells = count * (width + horizon) * len(self.effects(history.known[np.arange(1)]))
        for series in np.array_split(np.arange(count), min(count, cells // MAX_CELLS + 1)):
            part = history[series]
            known = part.known.cut(np.zeros_like(series), width + horizon)
            x = np.stack(self.effects(known), axis=-1).astype(float)
            yield part, np.nan_to_num(x - mean(x[:, :width])[:, None], posinf=0, neginf=0)

    def _sums(self, history: History, logs: bool) -> Iterator["_Sums"]:
        for part, x in self._columns(history, 0):
            yield _Sums.of(_Scale.of(part, logs).apply(part.values), x, self.season)

    def _without_effects(self, history: History, horizon: int) -> tuple[History, Floats, "_Scale"]:
        """The rest of each series on its scale, and the effects in the steps ahead."""
        assert self.prior_
        width, parts = history.values.shape[1], []
        for part, x in self._columns(history, horizon):
            y = _Scale.of(part, self.logs_).apply(part.values)
            coefficients, _ = self.prior_.posterior(_Sums.of(y, x[:, :width], self.season))
            parts.append(np.einsum("stk,sk->st", x, coefficients))
        effects, scale = np.concatenate(parts), _Scale.of(history, self.logs_)
        rest = replace(history, values=scale.apply(history.values) - effects[:, :width])
        # A price far outside those seen must not be continued along a curve without end.
        reach = np.maximum(2 * np.abs(effects[:, :width]).max(axis=1, keepdims=True), 2)
        return rest, effects[:, width:].clip(-reach, reach), scale


@dataclass(frozen=True)
class _Scale:
    """Values as multiples of their series' size, or the logarithms of those."""

    size: Floats
    logs: bool

    @classmethod
    def of(cls, history: History, logs: bool) -> "_Scale":
        size = mean(np.abs(history.values))[:, None]
        return cls(np.where(size > 0, size, 1e-9), logs)

    def apply(self, values: Floats) -> Floats:
        shares = values / self.size
        return np.asarray(np.log(shares.clip(1e-4)) if self.logs else shares)

    def restore(self, values: Floats) -> Floats:
        return np.asarray((np.exp(values) if self.logs else values) * self.size)


@dataclass(frozen=True)
class _Sums:
    """Each series' least-squares problem, with its level and its season partialled out."""

    xx: Floats
    xy: Floats
    yy: Floats
    count: Floats

    @classmethod
    def of(cls, y: Floats, x: Floats, season: int) -> "_Sums":
        seen = np.isfinite(y)[..., None]
        both = np.where(seen, np.concatenate([y[..., None], x], axis=-1), 0)
        total, share = (
            uniform_filter1d(a, LEVEL_STEPS, 1, mode="constant") for a in (both, 1.0 * seen)
        )
        both = np.where(seen, both - total / share.clip(1e-9), np.nan)
        count = seen.sum(axis=(1, 2))
        seasonal = (season > 1) & (count >= 3 * season)
        if seasonal.any():
            padding = [(0, 0), (0, -y.shape[1] % season), (0, 0)]
            cycles = np.pad(both, padding, constant_values=np.nan)
            usual = mean(cycles.reshape(len(y), -1, season, both.shape[2]))
            both -= seasonal[:, None, None] * usual[:, np.arange(y.shape[1]) % season]
        both = np.nan_to_num(both)
        sums = both.transpose(0, 2, 1) @ both
        free = np.maximum(count * (1 - 1 / LEVEL_STEPS) - seasonal * season, 1)
        return cls(sums[:, 1:, 1:], sums[:, 1:, 0], sums[:, 0, 0], free)

    @classmethod
    def joined(cls, parts: Iterator["_Sums"]) -> "_Sums":
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))

    @property
    def noise(self) -> Floats:
        """The variance that each series' own fit leaves, drawn to its whole variance if short."""
        inverse = np.linalg.pinv(self.xx, 1e-8, hermitian=True)
        left = self.yy - np.einsum("sj,sjk,sk->s", self.xy, inverse, self.xy)
        free = (self.count - np.einsum("sjk,skj->s", inverse, self.xx)).clip(0)
        return np.asarray((left.clip(0) + self.yy / self.count) / (free + 1) + 1e-8)

    def misfit(self, scale: _Scale, history: History) -> float:
        """Minus the log likelihood of the values themselves, as Box and Cox compare scales."""
        stretch = mean(scale.apply(history.values)) if scale.logs else 0
        return float(self.count @ (np.log(self.noise) / 2 + stretch))


@dataclass(frozen=True)
class _Prior:
    """How the effects of each column are spread over the series."""

    means: Floats
    variances: Floats

    @classmethod
    def learned(cls, sums: _Sums) -> "_Prior":
        """Empirical Bayes, by EM. One imagined series with no effects shrinks those of a few."""
        squares = np.einsum("skk->k", sums.xx) / sums.count.sum()
        prior = cls(
            np.zeros(len(squares)), np.mean(sums.yy / sums.count) / squares.clip(1e-4) + 1e-9
        )
        noise, count = sums.noise, len(sums.yy) + 1
        for _ in range(ROUNDS):
            own, doubt = prior.posterior(sums, noise)
            means = own.sum(axis=0) / count
            spread = ((own - means) ** 2 + doubt).sum(axis=0) + means**2
            prior = cls(means, spread / count + 1e-12)
        return prior

    def posterior(self, sums: _Sums, noise: Floats | None = None) -> tuple[Floats, Floats]:
        """Each series' effects, and their variances."""
        noise = (sums.noise if noise is None else noise)[:, None]
        covariance = np.linalg.inv(sums.xx / noise[..., None] + np.diag(1 / self.variances))
        pull = sums.xy / noise + self.means / self.variances
        return np.einsum("sjk,sk->sj", covariance, pull), np.einsum("skk->sk", covariance)
