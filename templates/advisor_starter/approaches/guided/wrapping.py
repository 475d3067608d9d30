"""Putting a method around a supervised task, and holding it to its plain alternative."""

from dataclasses import dataclass, field
from functools import partial

import numpy as np
import polars as pl

from ...core import splits
from ...core.dataset import Floats, Ints
from ...core.header import ROW
from ...core.ladder import Model, Rung
from ...core.result import Check, Result
from ...core.scores import Metric, Resampler, Score
from ..supervised.models import Method, Training
from ..wrapped import NO_WORSE

TOLERATED = 0.02  # choosing among near-equal rungs adds about this share of error by itself


def error_saved(t: Training, rows: Ints, predicted: Floats, other: Floats) -> Score:
    """The share of the loss of `other` that `predicted` avoids, on some of the rows."""
    resampler = Resampler(
        splits.resampling_units(t.data.take(rows), t.settings.split), t.settings.seed
    )
    saved = Metric("", "", "", "higher", lambda theirs, ours, w: 1 - (w @ ours) / (w @ theirs))
    loss = partial(t.objective.loss, t.y[rows])
    return resampler.score(saved, loss(other), loss(predicted))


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


@dataclass
class Watched:
    """A method that remembers its rungs, so that any two can be compared on the outer folds."""

    method: Method
    fits: dict[frozenset[int], tuple[Training, list[Rung]]] = field(default_factory=dict)

    def __call__(self, training: Training) -> list[Rung]:
        rungs = self.method(training)
        self.fits[frozenset(training.data.table[ROW])] = training, rungs
        return rungs

    @property
    def final(self) -> Training:
        """The fit on all rows."""
        return self.fits[max(self.fits, key=len)][0]

    def model(self, name: str, rows: Ints | None = None) -> Model:
        """A rung's model, as fitted on these file rows or else on all."""
        key = max(self.fits, key=len) if rows is None else frozenset(rows.tolist())
        return next(rung.model for rung in self.fits[key][1] if rung.name == name)

    def compare(self, result: Result, name: str | None, other: str) -> Score:
        """The error that a rung saves over another. None is the rung that each fold chose."""
        table = self.final.data.table
        rows, ours, theirs = [], [], []
        for trial in result.trials:
            rows.append(np.flatnonzero(np.isin(table[ROW].to_numpy(), trial.test_rows)))
            test: pl.DataFrame = table[rows[-1]]
            predict = self.model(name, trial.train_rows).predict if name else trial.predict
            ours.append(predict(test))
            theirs.append(self.model(other, trial.train_rows).predict(test))
        tested = np.concatenate(rows)
        return error_saved(self.final, tested, np.concatenate(ours), np.concatenate(theirs))

    def against_plain(self, result: Result, plain: str, about: str) -> Check:
        """Fail if what was chosen is worse than the plain rung beyond noise."""
        saved = self.compare(result, None, plain)
        evidence = f"Against {about}, what ships is {in_words(saved)}."
        return Check.of(NO_WORSE, (saved.high or 0) >= -TOLERATED, evidence)


def skip_enough_rows(checks: list[Check], why: str) -> list[Check]:
    """The task counts only the rows that it tests on, and these methods learn from others too."""
    return [Check(each.id, "skip", why) if each.id == "enough-rows" else each for each in checks]
