"""The ladder, and its intervals.

To try another model, add it to `ABOUT`, to `Ladder.forecasts`, and to `models` in panel.py.
"""

from dataclasses import dataclass

import numpy as np

from advisor_runtime.utils.arrays import Floats

from .boosted import Boosted
from .panel import History, mean
from .statistical import damped, seasonal_naive, theta

NAIVE = "seasonal_naive"
ABOUT = {
    NAIVE: "a repeat of the last season",
    "theta": "the Theta method",
    "damped": "exponential smoothing with a fading trend",
    "boosted": "boosted trees on lags",
    "blend": "an average of Theta, smoothing and boosted trees",
}


@dataclass(frozen=True)
class Ladder:
    """Some models, ready to continue any history."""

    names: list[str]
    season: int
    horizon: int
    boosted: Boosted | None

    @classmethod
    def fit(
        cls, history: History, names: list[str], cycles: tuple[int, ...], horizon: int, seed: int
    ) -> "Ladder":
        """Only the trees learn ahead of time; the others fit each series as they forecast it."""
        trees = {"boosted", "blend"} & set(names)
        boosted = Boosted.fit(history, cycles, horizon, seed) if trees else None
        return cls(names, cycles[0], horizon, boosted)

    def forecasts(self, history: History) -> dict[str, Floats]:
        """Each model's next values, a line for each series."""
        found = {
            model.__name__: model(history, self.season, self.horizon)
            for model in (seasonal_naive, theta, damped)
        }
        if self.boosted:
            found["boosted"] = self.boosted.forecast(history, self.horizon)
            found["blend"] = (found["theta"] + found["damped"] + found["boosted"]) / 3
        return {name: np.maximum(found[name], floor(history)) for name in self.names}


def floor(history: History) -> Floats:
    """A series that has never been negative is not forecast to be."""
    return np.where((history.values < 0).any(axis=1, keepdims=True), -np.inf, 0)


def unit_of_width(history: History, season: int) -> Floats:
    """What an interval's width is a multiple of: how much the series has moved lately."""
    recent = max(3 * season, 24)
    changes = history.typical_change(1, recent), history.typical_change(season, recent)
    return np.sqrt(changes[0] * changes[1])[:, None]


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

    def around(self, forecast: Floats, unit: Floats, lowest: Floats) -> tuple[Floats, Floats]:
        """The low and high ends."""
        return np.maximum(forecast - unit * self.reach, lowest), forecast + unit * self.reach
