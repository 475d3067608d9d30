"""Rolling origins: stand at past times, forecast from what was known, and compare.

At each origin, the model and its intervals are chosen by errors that had come in by then.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import cast

import numpy as np

from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.metric import Metric
from advisor_runtime.metrics.ratios import ratio
from advisor_runtime.model_selection.selection import CHOSEN, FittedCandidate, Model, choose
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.parallel import run_all

from .models import NAIVE, Intervals, Ladder, floor, unit_of_width
from .panel import History, Settings
from .seasonality import find_season

MIN_HISTORY = 4  # values before an origin
MANY_SERIES = 20
MANY_PERIODS = 10  # each as long as the horizon
METRICS = {
    "smape": Metric(
        "smape", "sMAPE", "The error as a percentage of the value, 0 to 200.", "lower", ratio
    ),
    "mase": Metric("mase", "MASE", "The error, over the usual change in a season.", "lower", ratio),
    "rmsse": Metric(
        "rmsse",
        "scaled RMSE",
        "Like MASE, with large errors counting more. It stays fair when values reach 0.",
        "lower",
        lambda y, terms, weights: ratio(y, terms, weights) ** 0.5,
    ),
    "mae": Metric("mae", "MAE", "The average error, in the series' own unit.", "lower", ratio),
}


def loss(metric: str, truth: Floats, forecast: Floats, scale: Floats) -> Floats:
    """How wrong each forecast is, in the terms that a metric averages."""
    error = np.abs(truth - forecast)
    match metric:
        case "smape":
            return np.asarray(200 * error / np.maximum(np.abs(truth) + np.abs(forecast), 1e-300))
        case "mase":
            return error / scale
        case "rmsse":
            return (error / scale) ** 2
    return error


def _pick(losses: dict[str, Floats], series: Ints, periods: Ints) -> str:
    """With many series, climb the ladder. With few, keep to its last model unless clearly beaten.

    A few periods of one series cannot tell models apart, and their winner does worse than a blend.
    """
    # `choose` compares held-out losses, and never calls a rung's model.
    rungs = [
        FittedCandidate(name, cast(Model, None), held_out) for name, held_out in losses.items()
    ]
    if len(np.unique(series)) >= MANY_SERIES:
        return choose(rungs, lambda held_out: held_out, series).name
    if len(np.unique(periods)) >= MANY_PERIODS:
        return choose([rungs[-1], *rungs[:-1]], lambda held_out: held_out, periods).name
    return rungs[-1].name


@dataclass(frozen=True)
class Origin:
    """Forecasts made some steps before the end, for the series that could be tested there."""

    back: int
    series: Ints
    truth: Floats
    forecasts: dict[str, Floats]
    scale: Floats  # of the scaled errors
    unit: Floats  # of the intervals
    floor: Floats

    @property
    def steps_back(self) -> Ints:
        """How far before the end each forecast value lies."""
        return np.broadcast_to(self.back - 1 - np.arange(self.truth.shape[1]), self.truth.shape)

    @property
    def lines(self) -> Ints:
        """The series of each forecast value."""
        return np.broadcast_to(self.series[:, None], self.truth.shape)


class Backtest:
    """The origins, oldest first. The oldest third only informs the choices at later ones."""

    def __init__(self, history: History, settings: Settings, horizon: int) -> None:
        self.history, self.settings, self.horizon = history, settings, horizon
        self.testable = history.counts > horizon + MIN_HISTORY
        # Series on one calendar are cut at one date, or the trees would learn of the test period
        # from those that end later.
        behind = int(np.median(history.ends[self.testable])) - history.ends
        self.one_calendar = bool(np.mean(np.abs(behind[self.testable]) <= 2) >= 0.5)
        self.behind = behind * self.one_calendar
        span = int(np.median(np.isfinite(history.filled).sum(axis=1)[self.testable]))
        count = int(np.clip(400 // (self.testable.sum() * horizon), 4, 12))
        reach = min(span // 2, count * horizon)
        backs = np.linspace(horizon, max(reach, horizon + 1), count).round().astype(int)
        self.backs: list[int] = np.unique(backs)[::-1].tolist()
        self.first_scored = max(1, len(self.backs) // 3)
        self.headline = "smape" if np.nanmin(history.values) > 0 else "rmsse"
        self.names = list(dict.fromkeys([NAIVE, *settings.models]))
        self.origins: list[Origin] = []

    def known_at(self, back: int) -> tuple[History, Floats]:
        """The history as it stood, and the values that followed."""
        return self.history.cut((back - self.behind).clip(min=0), self.horizon)

    def cycles(self, from_times: tuple[int, ...]) -> tuple[int, ...]:
        """The season as set, as the times imply, or as the values before the tests show it."""
        if self.settings.season:
            return (self.settings.season,)
        return from_times or (find_season(self.known_at(self.backs[self.first_scored])[0]),)

    def run(self, cycles: tuple[int, ...]) -> None:
        """Forecast from every origin."""
        jobs = [partial(self._stand_at, back, cycles) for back in self.backs]
        self.origins = run_all(jobs, int(self.history.counts.sum()), "Backtesting")

    def _stand_at(self, back: int, cycles: tuple[int, ...]) -> Origin:
        past, truth = self.known_at(back)
        ladder = Ladder.fit(past, self.names, cycles, self.horizon, self.settings.seed)
        # A forecast from a small part of a series says little about one from all of it.
        enough = np.minimum(self.history.counts // 2, self.history.counts - 2 * self.horizon)
        tested = (past.counts >= np.maximum(enough, MIN_HISTORY)) & np.isfinite(truth).any(axis=1)
        past = past[series := np.flatnonzero(tested & self.testable)]
        scale, unit = past.typical_change(cycles[0])[:, None], unit_of_width(past, cycles[0])
        return Origin(back, series, truth[series], ladder.forecasts(past), scale, unit, floor(past))

    def decide(self, back: int) -> tuple[str, Intervals]:
        """Choose a model and size its intervals, from the errors known `back` steps ago."""
        earlier = [origin for origin in self.origins if origin.back > back]
        truth = np.concatenate([np.where(o.steps_back >= back, o.truth, np.nan) for o in earlier])
        scale, unit = (np.concatenate([getattr(o, k) for o in earlier]) for k in ("scale", "unit"))
        forecasts = {n: np.concatenate([o.forecasts[n] for o in earlier]) for n in self.names}
        known = np.isfinite(truth)
        losses = {n: loss(self.headline, truth, f, scale)[known] for n, f in forecasts.items()}
        series = np.concatenate([origin.lines for origin in earlier])[known]
        steps_back = np.concatenate([origin.steps_back for origin in earlier])[known]
        name = _pick(losses, series, (steps_back - back) // self.horizon)
        errors = np.abs(truth - forecasts[name]) / unit
        return name, Intervals.from_errors(errors, self.settings.coverage)

    @property
    def _block(self) -> int:
        """Errors at neighbouring times go together, so they are resampled in runs."""
        return max(1, min(self.horizon, self.backs[self.first_scored] // 8))

    @cached_property
    def scored(self) -> list[Origin]:
        """The origins that give the score, each with the forecast and the interval it chose."""
        for origin in (scored := self.origins[self.first_scored :]):
            name, intervals = self.decide(origin.back)
            forecast = origin.forecasts[name]
            low, high = intervals.around(forecast, origin.unit, origin.floor)
            origin.forecasts.update({CHOSEN: forecast, "low": low, "high": high})
        return scored

    def gather(self, part: Callable[[Origin], np.ndarray]) -> Floats:
        """Something for every forecast value that was scored."""
        return np.concatenate([part(o)[np.isfinite(o.truth)] for o in self.scored])

    def losses(self, metric: str, name: str = CHOSEN) -> Floats:
        """A model's loss on every scored value."""
        return self.gather(lambda o: loss(metric, o.truth, o.forecasts[name], o.scale))

    @cached_property
    def _cells(self) -> tuple[Ints, Ints, Ints]:
        series = self.gather(lambda o: o.lines).astype(np.int64)
        block = self.gather(lambda o: o.steps_back // self._block).astype(np.int64)
        _, first, cell = np.unique(series * self.backs[0] + block, True, True)
        return series[first], block[first], cell

    def terms(self, values: Floats) -> Floats:
        """Sum values, and count them, for each series and run of times."""
        return np.column_stack([np.bincount(self._cells[2], values), np.bincount(self._cells[2])])

    @cached_property
    def resampler(self) -> Resampler:
        """Resample series, and times too where one event can strike every series at once."""
        series, block, _ = self._cells
        many = len(np.unique(series)) >= 10
        axes = [series] * many + [block] * (self.one_calendar or not many)
        return Resampler(axes, self.settings.seed)
