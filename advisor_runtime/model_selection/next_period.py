"""Under a time split, the score that the shipped model can expect in the period that comes next.

The outer folds refit at rolling origins, so each shows how a fresh model did in the period after
it. Their pooled score describes the next period only if nothing moves.
"""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.stats import rankdata

from advisor_runtime.columns.reader import as_times
from advisor_runtime.metrics.bootstrap import Resampler, interval, within_parts
from advisor_runtime.metrics.metric import Metric, Score
from advisor_runtime.metrics.projection import project
from advisor_runtime.utils.arrays import Floats, Ints

from .splits import Fold
from .task import Task

AHEAD = 0.2  # the length of the next period, as a share of all the rows
PERIODS = 5
MIN_ROWS = 30  # in a period
RESAMPLES = 80  # they only size the noise, which the periods share
# Beforehand, the probability of a trend, ageing, a random walk and shocks in a score: if the rows
# show drift, and if not. Five noisy scores say much less about that than the rows do.
WITH_DRIFT, WITHOUT_DRIFT = (0.85, 0.95, 0.3, 0.3), (0.04,) * 4
MOVING = 0.75  # the probability from which a score counts as changing over time


@dataclass(frozen=True)
class Outlook:
    """A metric in the next period, on all the test rows, and in each of their periods."""

    expected: Score
    pooled: Score
    by_period: Sequence[Score] = ()
    moving: bool = False


@dataclass(frozen=True)
class Periods:
    """The test rows in order of time, which is measured by the share of rows that came before."""

    rows: list[Ints]  # positions among the test rows
    edges: Floats
    ages: Floats  # the time since the model of those rows was first used
    resampler: Resampler  # over what else the split keeps apart
    prior: Sequence[float]

    @classmethod
    def of(cls, task: Task, folds: Sequence[Fold]) -> "Periods | None":
        """None unless the split runs forward, through enough rows and times for two periods."""
        split = task.settings.split
        if not split.time or split.given or task.data.fixed_split:
            return None
        times = np.nan_to_num(as_times(task.data.table[split.time]).to_numpy(), nan=-np.inf)
        before = (rankdata(times, "min") - 1) / len(times)
        if any(before[f.train].max() >= before[f.test].min() for f in folds):
            return None  # a task may deal folds of its own
        at = np.concatenate([before[fold.test] for fold in folds])
        origins = np.concatenate([np.full(len(f.test), before[f.test].min()) for f in folds])
        count = min(PERIODS, len(at) // MIN_ROWS)
        if count < 2:
            return None
        starts = np.unique(np.quantile(at, np.arange(count) / count, method="higher"))
        period = np.searchsorted(starts, at, side="right") - 1
        rows = [np.flatnonzero(period == each) for each in range(len(starts))]
        if len(rows) < 2:
            return None
        timeless, without = copy(task), split.model_copy(update={"time": None})
        timeless.settings = task.settings.model_copy(update={"split": without})
        ages = np.array([(at - origins)[each].mean() for each in rows])
        drifts = any(finding.id == "time_drift" for finding in task.data.findings)
        prior = WITH_DRIFT if drifts else WITHOUT_DRIFT
        return cls(rows, np.append(starts, 1), ages, timeless.resampler(folds), prior)

    def outlook(self, metric: Metric, y: Floats, terms: Floats, pooled: Score) -> Outlook:
        """Carry a score forward. Its value stays the pooled one unless it clearly moves."""
        if pooled.low is None or pooled.high is None or metric.direction == "none":
            return Outlook(pooled, pooled)
        draws = self._draws(metric, y, terms)
        # An error cannot reach 0, and grows by factors.
        logs = metric.direction == "lower" and not (draws <= 0).any()
        scaled = np.log(draws) if logs else draws
        resamples = scaled[1:][np.isfinite(scaled[1:]).all(axis=1)]
        if len(resamples) < 20 or not np.isfinite(scaled[0]).all():
            return Outlook(pooled, pooled)
        # What moves all periods alike, as the draw of sites does, is in the pooled interval.
        noise = (resamples - resamples.mean(axis=0)).var(axis=1, ddof=1).mean()
        if noise < 1e-20:
            return Outlook(pooled, pooled)
        sizes = np.array([len(each) for each in self.rows])
        noises = noise / sizes / (1 / sizes).mean()
        found = project(scaled[0], noises, self.edges, self.ages, AHEAD, self.prior)
        ends = np.array([found.value, found.low, found.high])
        value, low, high = np.exp(ends) if logs else ends
        # Ranking rows of different periods and models together can give a score that none had.
        typical = draws[0].min() <= pooled.value <= draws[0].max()
        moving = found.moving > MOVING or not typical
        if not moving:
            value = pooled.value
        elif metric.direction == "higher":  # it is never said to beat its best period
            value = min(value, draws[0].max())
        else:
            value = max(value, draws[0].min())
        low = min(low, value - (pooled.value - pooled.low))
        high = max(high, value + (pooled.high - pooled.value))
        value, low, high = np.clip([value, low, high], *_bounds(metric, draws)).tolist()
        by_period = [interval(each, metric.direction) for each in draws.T]
        return Outlook(Score(value, metric.direction, low, high), pooled, by_period, moving)

    def _draws(self, metric: Metric, y: Floats, terms: Floats) -> Floats:
        """A column for each period: its score, then its resamples."""
        within = self.resampler.within if metric.ranks else None
        formulas = [
            metric.formula if within is None else partial(within_parts, metric.formula, within[at])
            for at in self.rows
        ]

        def by_period(y: Floats, terms: Floats, weights: Floats) -> Floats:
            periods = zip(formulas, self.rows, strict=True)
            return np.column_stack([f(y[at], terms[at], weights[:, at]) for f, at in periods])

        each = Metric("", "", "", "none", by_period, max_resamples=RESAMPLES)
        return self.resampler.draws(each, y, terms)


def _bounds(metric: Metric, draws: Floats) -> tuple[float, float]:
    """A metric does not declare its range, so 0 and 1 bound it if no resample crossed them."""
    least, most = np.nanmin(draws), np.nanmax(draws)
    top = 0 if most <= 0 else 1 if most <= 1 + 1e-9 and metric.direction == "higher" else np.inf
    return 0 if least >= 0 else -np.inf, top
