"""The backtest: stand at past times, forecast from what was known, and compare.

At each origin, the model and its intervals are chosen by errors that had come in by then.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.metric import Metric, Score
from advisor_runtime.metrics.ratios import measure
from advisor_runtime.model_selection.candidate import Candidate
from advisor_runtime.model_selection.comparison import Comparison
from advisor_runtime.model_selection.objective import Constant
from advisor_runtime.model_selection.selection import CHOSEN, FittedCandidate, one_standard_error
from advisor_runtime.model_selection.task import shortlist
from advisor_runtime.tasks.unsupervised.candidates import untuned
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.blame import OwnerError, caller
from advisor_runtime.utils.errors import InputError, listed
from advisor_runtime.utils.parallel import run_all

from .intervals import Intervals, stretch, unit_of_width
from .known_ahead import Coding
from .metrics import ForecastMetric
from .models import Forecasters, floor
from .origins import MIN_HISTORY, RollingOrigins
from .panel import History, Settings
from .statistical import SeasonalNaive
from .working_week import WorkingWeek

NAIVE = "seasonal_naive"  # the name of the candidate to beat
MANY_SERIES = 20
MANY_PERIODS = 10  # each as long as the horizon
MAX_VALUES = 500_000  # forecast at once, on the way to the end of the file
Forecast = tuple[Floats, Floats, Floats]  # the values, then the ends of their intervals


@dataclass(frozen=True)
class ForecastModel:
    """The chosen model and its intervals. It holds no history: that comes with each request."""

    forecasters: Forecasters
    intervals: Intervals
    season: int
    horizon: int
    frequency: str
    settings: Settings
    week: WorkingWeek | None
    codings: Sequence[Coding] = ()

    def __call__(self, history: History, waits: Ints | None = None) -> Forecast:
        """Forecast `horizon` steps, after passing over `waits` steps of each series."""
        waits = np.zeros_like(history.ends) if waits is None else waits
        (values,) = self.forecasters.forecasts(history, self.horizon).values()
        ahead = waits[:, None] + np.arange(self.horizon)
        if len(late := np.flatnonzero(waits)):
            cells = len(late) * (int(waits.max()) + self.horizon)
            for some in np.array_split(late, min(len(late), cells // MAX_VALUES + 1)):
                steps = int(waits[some].max()) + self.horizon
                (further,) = self.forecasters.forecasts(history[some], steps).values()
                values[some] = np.take_along_axis(further, ahead[some], axis=1)
        unit = unit_of_width(history, self.season) * self.intervals.widening(waits)
        unit = unit * stretch(history, values, self.season)
        return values, *self.intervals.around(values, unit, floor(history))


def _select(losses: dict[str, Floats], default: str, series: Ints, periods: Ints) -> str:
    """With many series, the one-standard-error rule. With few, the default unless clearly beaten.

    A few periods of one series cannot tell models apart, and their winner does worse than a blend.
    """
    # The rule compares held-out losses, and never calls a model.
    fitted = {n: FittedCandidate(n, Constant(np.zeros(())), each) for n, each in losses.items()}
    if len(np.unique(series)) >= MANY_SERIES:
        return one_standard_error([*fitted.values()], np.asarray, series).name
    if len(np.unique(periods)) >= MANY_PERIODS:
        return one_standard_error([fitted.pop(default), *fitted.values()], np.asarray, periods).name
    return default


@dataclass(frozen=True)
class Origin:
    """Forecasts made some steps before the end, for the series that could be tested there."""

    back: int
    series: Ints
    truth: Floats
    forecasts: dict[str, Floats]
    scale: Floats  # of the scaled errors
    units: dict[str, Floats]  # of each candidate's intervals
    floor: Floats
    only_zeros: np.ndarray  # these have no unit, so their errors cannot size intervals
    interval: tuple[Floats, Floats] | None = None  # once a forecast has been chosen

    @property
    def covered(self) -> Floats:
        """1 for each true value that lies in its interval."""
        assert self.interval
        return ((self.interval[0] <= self.truth) & (self.truth <= self.interval[1])).astype(float)

    @property
    def steps_back(self) -> Ints:
        """How far before the end each forecast value lies."""
        return np.broadcast_to(self.back - 1 - np.arange(self.truth.shape[1]), self.truth.shape)

    @property
    def lines(self) -> Ints:
        """The series of each forecast value."""
        return np.broadcast_to(self.series[:, None], self.truth.shape)


class Backtest:
    """Every candidate's forecasts from every origin.

    `default` ships where there is too little history to choose by. If `setup.models` is set, the
    last that it names does.
    """

    def __init__(
        self,
        origins: RollingOrigins,
        candidates: Sequence[Candidate],
        select_by: ForecastMetric,
        default: str,
    ) -> None:
        self.origins, self.headline, settings = origins, select_by, origins.settings
        self.settings, self.horizon, self.season = settings, origins.horizon, origins.cycles[0]
        naive = Candidate(NAIVE, SeasonalNaive(self.season))
        self.library = {NAIVE: naive} | untuned(candidates)
        self.names = [each.name for each in shortlist([*self.library.values()], settings, [NAIVE])]
        self._deployable = [name for name in self.names if self.library[name].deployable]
        self.default = self._deployable[-1] if settings.models else default
        if self.default not in self._deployable:
            raise OwnerError(
                f'{caller()}: the default "{default}" is no candidate that may ship. Name one of '
                f"{listed(self._deployable)}."
            )
        if not isinstance(select_by, ForecastMetric):
            raise OwnerError(f"{caller()}: select by smape, mase, rmsse, mae or a ForecastMetric.")
        jobs = [partial(self._stand_at, back) for back in origins.backs]
        self._made = run_all(jobs, int(origins.history.counts.sum()), "Backtesting")
        if not len(self.gather(lambda origin: origin.truth)):
            raise InputError(
                f"{settings.value} has too many gaps to test a forecast of {self.horizon} "
                "steps. Check `frequency`; if a missing step means 0, set missing_steps: zero."
            )

    def _stand_at(self, back: int) -> Origin:
        (past, truth), counts = self.origins.known_at(back), self.origins.history.counts
        fitted = Forecasters(past, self.library, self.names, self.settings.seed)
        # A forecast from a small part of a series says little about one from all of it.
        enough = np.minimum(counts // 2, counts - 2 * self.horizon)
        tested = (past.counts >= np.maximum(enough, MIN_HISTORY)) & np.isfinite(truth).any(axis=1)
        past = past[series := np.flatnonzero(tested & self.origins.testable)]
        scale, unit = past.typical_change(self.season)[:, None], unit_of_width(past, self.season)
        forecasts = dict.fromkeys(self.names, truth[series])  # empty, if no series can be tested
        if len(series):
            forecasts = fitted.forecasts(past, self.horizon)
        units = {name: unit * stretch(past, each, self.season) for name, each in forecasts.items()}
        return Origin(
            back, series, truth[series], forecasts, scale, units, floor(past), past.only_zeros
        )

    def decide(self, back: int) -> tuple[str, Intervals]:
        """Choose a model and size its intervals, from the errors known `back` steps ago."""
        earlier = [origin for origin in self._made if origin.back > back]
        truth = np.concatenate([np.where(o.steps_back >= back, o.truth, np.nan) for o in earlier])
        scale, known = np.concatenate([o.scale for o in earlier]), np.isfinite(truth)
        forecasts = {n: np.concatenate([o.forecasts[n] for o in earlier]) for n in self._deployable}
        losses = {n: self.headline.loss(truth, f, scale)[known] for n, f in forecasts.items()}
        series = np.concatenate([origin.lines for origin in earlier])[known]
        steps_back = np.concatenate([origin.steps_back for origin in earlier])[known]
        name = _select(losses, self.default, series, (steps_back - back) // self.horizon)
        errors = np.abs(truth - forecasts[name]) / np.concatenate([o.units[name] for o in earlier])
        errors = errors[~np.concatenate([o.only_zeros for o in earlier])]
        return name, Intervals.from_errors(errors, self.settings.coverage)

    @cached_property
    def model(self) -> ForecastModel:
        """The candidate that all the errors select, fitted on the whole history."""
        (name, intervals), panel = self.decide(back=0), self.origins.panel
        fitted = Forecasters(panel.history, self.library, [name], self.settings.seed)
        name, week = panel.clock.name, panel.clock.week
        return ForecastModel(
            fitted, intervals, self.season, self.horizon, name, self.settings, week, panel.codings
        )

    @cached_property
    def scored(self) -> list[Origin]:
        """The origins that give the score, each with the forecast and the interval it chose."""
        scored = []
        for origin in self._made[self.origins.first_scored :]:
            name, intervals = self.decide(origin.back)
            forecasts = origin.forecasts | {CHOSEN: origin.forecasts[name]}
            interval = intervals.around(forecasts[CHOSEN], origin.units[name], origin.floor)
            scored.append(replace(origin, forecasts=forecasts, interval=interval))
        return scored

    def gather(self, part: Callable[[Origin], np.ndarray]) -> Floats:
        """Something for every forecast value that was scored."""
        return np.concatenate([part(o)[np.isfinite(o.truth)] for o in self.scored])

    def losses(self, metric: ForecastMetric, name: str = CHOSEN) -> Floats:
        """A candidate's loss on every scored value."""
        return self.gather(lambda o: metric.loss(o.truth, o.forecasts[name], o.scale))

    def score(self, metric: Metric, name: str = CHOSEN) -> Score:
        """Any metric of true and forecast values, with its 95% interval."""
        if isinstance(metric, ForecastMetric):
            return measure(self.resampler, metric, self.terms(self.losses(metric, name)))

        def by_value(truth: Floats, forecast: Floats, weights: Floats) -> Floats:
            return metric.formula(truth, forecast, weights[:, self._cells[2]])

        values = self.gather(lambda o: o.truth), self.gather(lambda o: o.forecasts[name])
        return self.resampler.score(replace(metric, formula=by_value), *values)

    def compare(self, rival: str, about: str) -> Comparison:
        """The forecasts that were chosen against one candidate's, by the headline."""
        ours, theirs = (self.terms(self.losses(self.headline, name)) for name in (CHOSEN, rival))
        return Comparison.by_metric(self.resampler, self.headline, ours, ours, theirs, about)

    @cached_property
    def _cells(self) -> tuple[Ints, Ints, Ints]:
        series = self.gather(lambda o: o.lines).astype(np.int64)
        # Errors at neighbouring times go together, so they are resampled in runs.
        backs = self.origins.backs
        run = max(1, min(self.horizon, backs[self.origins.first_scored] // 8))
        block = self.gather(lambda o: o.steps_back // run).astype(np.int64)
        _, first, cell = np.unique(series * backs[0] + block, True, True)
        return series[first], block[first], cell

    def terms(self, values: Floats) -> Floats:
        """Sum values, and count them, for each series and run of times."""
        return np.column_stack([np.bincount(self._cells[2], values), np.bincount(self._cells[2])])

    @cached_property
    def resampler(self) -> Resampler:
        """Resample series, and times too where one event can strike every series at once."""
        series, block, _ = self._cells
        axes = [block]
        if len(np.unique(series)) >= 10:
            axes = [series, block] if self.origins.one_calendar else [series]
        return Resampler(axes, self.settings.seed)
