"""Keeping every fold's rungs, so that any two can be compared on the held-out rows."""

from dataclasses import dataclass, replace

import numpy as np

from advisor_runtime.columns.cells import ROW
from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.metric import Metric, Score
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.selection import FittedCandidate, Model
from advisor_runtime.reporting.result import Check, OuterFold, Result
from advisor_runtime.tasks.supervised.models import Method, TrainingSet
from advisor_runtime.utils.arrays import Floats, Ints

from .wrapped import NO_WORSE

TOLERATED = 0.01  # choosing among near-equal rungs adds about this share of error by itself
SAVED = Metric("", "", "", "higher", lambda theirs, ours, w: 1 - (w @ ours) / (w @ theirs))


def error_saved(t: TrainingSet, rows: Ints, ours: Floats, theirs: Floats) -> Score:
    """The share of their loss that ours avoids, from each one's loss on some of the rows."""
    units = splits.resampling_units(t.data.take(rows), t.settings.split)
    return Resampler(units, t.settings.seed).score(SAVED, theirs, ours)


def in_words(saved: Score) -> str:
    """Describe a result of `error_saved`, and claim no more than its interval allows.

    >>> in_words(Score(0.2, "higher", 0.1, 0.3))
    'clearly better (20% less error, from 10% to 30%)'
    """
    low, high = saved.low or 0, saved.high or 0
    if low > 0:
        return f"clearly better ({saved.value:.0%} less error, from {low:.0%} to {high:.0%})"
    if high < 0:
        return f"clearly worse ({-saved.value:.0%} more error, from {-high:.0%} to {-low:.0%})"
    if low == high:
        return "the same"
    return f"not clearly different (from {-low:.0%} more error to {high:.0%} less)"


@dataclass(frozen=True)
class Fit:
    """The rungs for some rows, and for one column of the target."""

    training: TrainingSet
    rungs: list[FittedCandidate]

    def model(self, name: str) -> Model:
        """A rung's model."""
        return next(rung.model for rung in self.rungs if rung.name == name)


class Watched:
    """A method that remembers its fits. A target of several columns calls it once for each."""

    def __init__(self, method: Method) -> None:
        self.method = method
        self._fits: dict[int, list[Fit]] = {}

    def __call__(self, t: TrainingSet) -> list[FittedCandidate]:
        rungs = self.method(t)
        self._fits.setdefault(id(t.data), []).append(Fit(t, rungs))
        return rungs

    def column_of(self, t: TrainingSet) -> int:
        """Which column of the target is being fitted."""
        return len(self._fits.get(id(t.data), []))

    @property
    def final(self) -> list[Fit]:
        """The fits on all the labelled rows."""
        return max(self._fits.values(), key=lambda fits: len(fits[0].training.data))

    def without(self, trial: OuterFold) -> list[Fit]:
        """The fits on a trial's training rows."""
        return next(
            fits
            for fits in self._fits.values()
            if np.array_equal(fits[0].training.data.table[ROW], trial.train_rows)
        )

    def tests(self, result: Result) -> list[Ints]:
        """Where each trial's test rows are among the labelled rows."""
        rows = self.final[0].training.data.table[ROW]
        return [np.flatnonzero(np.isin(rows, trial.test_rows)) for trial in result.outer_folds]

    def compare(
        self, result: Result, name: str | None, other: str, weights: Floats | None = None
    ) -> Score:
        """The error that a rung saves over another. None is the rung that each fold chose."""
        t = self.final[0].training
        tests = self.tests(result)
        rows, pairs = np.concatenate(tests), list(zip(result.outer_folds, tests, strict=True))
        ours, theirs = (
            np.concatenate([self._losses(trial, test, rung) for trial, test in pairs])
            * (1 if weights is None else weights[rows])
            for rung in (name, other)
        )
        return error_saved(t, rows, ours, theirs)

    def _losses(self, trial: OuterFold, test: Ints, name: str | None) -> Floats:
        table, fits = self.final[0].training.data.table[test], self.without(trial)
        if name:
            columns = [fit.model(name).predict(table) for fit in fits]
        else:
            predicted = trial.predict(table)
            stacked = predicted.ndim > np.ndim(fits[0].rungs[0].inner)
            columns = list(predicted.T) if stacked else [predicted]
        wholes = (fit.training for fit in self.final)
        losses = [t.objective.loss(t.y[test], p) for t, p in zip(wholes, columns, strict=True)]
        return np.asarray(np.sum(losses, axis=0))


def no_worse(saved: Score, about: str, tolerated: float = TOLERATED) -> Check:
    """Fail if what was chosen is worse than the plain model beyond noise."""
    evidence = f"Against {about}, the models that the tests chose are {in_words(saved)}."
    if (saved.high or 0) < 0:
        evidence += f" That fails if the whole range is above {tolerated:.0%}."
    return Check.of(NO_WORSE, (saved.high or 0) >= -tolerated, evidence)


def saying(result: Result, *sentences: str) -> Result:
    """Add sentences to the verdict, right after its answer."""
    return replace(result, verdict=[result.verdict[0], *sentences, *result.verdict[1:]])


def skip_enough_rows(checks: list[Check], why: str) -> list[Check]:
    """The task counts only the rows that it tests on, and these methods learn from others too."""
    return [Check(each.id, "skip", why) if each.id == "enough-rows" else each for each in checks]
