"""A special method against its plain alternative: same rows, same folds, same tuning."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from ...core import splits
from ...core.dataset import Data, Floats, Ints
from ...core.header import ROW
from ...core.ladder import Rung, choose
from ...core.result import Check, Result, Trial
from ...core.scores import Metric, Resampler, Score
from ..supervised.models import Training
from ..wrapped import NO_WORSE

PLAIN = "plain"
TOLERANCE = 1  # per cent of the plain model's error
LOSSES = {
    "binary": "log loss",
    "multiclass": "log loss",
    "regression": "squared",
    "poisson": "deviance",
}
ERROR_CUT = Metric("", "", "", "higher", lambda old, new, w: 100 * (1 - (w @ new) / (w @ old)))


def inner_units(t: Training) -> Ints:
    """The independent units among the inner test rows."""
    held_out = t.data.take(np.concatenate([fold.test for fold in t.folds]))
    return splits.resampling_units(held_out, t.settings.split)[0]


def winner(t: Training, rungs: list[Rung]) -> Rung:
    """The rung that would ship if these were all."""
    return choose(rungs, partial(t.objective.loss, t.inner_y), inner_units(t))


@dataclass(frozen=True)
class Entry:
    """One fit of the plain ladder, to one column of the target."""

    training: Training
    plain: Rung
    column: int


@dataclass
class Contest:
    """A method for a task's `train`: the plain rungs, then challengers that must clearly win."""

    plain: Callable[[Training, int], list[Rung]]
    challengers: Callable[[Entry], list[Rung]]
    about: str  # the plain alternative, in the report
    prejudged: bool = False  # a challenger that may ship has won already, by a test of its own
    _fits: dict[int, list[Entry]] = field(default_factory=dict, init=False)

    def __call__(self, t: Training) -> list[Rung]:
        # A target of several columns calls this once for each, with the same rows.
        columns = self._fits.setdefault(id(t.data), [])
        rungs = self.plain(t, len(columns))
        entry = Entry(t, winner(t, rungs), len(columns))
        columns.append(entry)
        shown = replace(entry.plain, name=PLAIN, ships=False, about=self.about)
        others = self.challengers(entry)
        if t.settings.explainable:
            others = [replace(rung, ships=False) for rung in others]
        if self.prejudged and any(rung.ships for rung in others):
            rungs = [replace(rung, ships=False) for rung in rungs]
        return [*rungs, shown, *others]

    @property
    def final(self) -> list[Entry]:
        """The fits on all the labelled rows, one for each column of the target."""
        return max(self._fits.values(), key=lambda columns: len(columns[0].training.data))

    def error_cut(self, result: Result, weights: Floats | None = None) -> Score:
        """By how many per cent the whole procedure's loss is below the plain one's, held out."""
        t = self.final[0].training
        tests = [_positions(t.data, trial.test_rows) for trial in result.trials]
        losses = np.hstack([*map(self._losses, result.trials, tests)])
        rows = np.concatenate(tests)
        losses *= 1 if weights is None else weights[rows]
        units = splits.resampling_units(t.data.take(rows), t.settings.split)
        return Resampler(units, t.settings.seed).score(ERROR_CUT, *losses)

    def _losses(self, trial: Trial, test: Ints) -> Floats:
        fold = next(
            columns
            for columns in self._fits.values()
            if np.array_equal(columns[0].training.data.table[ROW], trial.train_rows)
        )
        rows = self.final[0].training.data.table[test]
        predicted, total = trial.predict(rows), np.zeros((2, len(test)))
        for entry, whole in zip(fold, self.final, strict=True):
            old = entry.plain.model.predict(rows)
            new = predicted if predicted.ndim == old.ndim else predicted[:, entry.column]
            total += [whole.training.objective.loss(whole.training.y[test], p) for p in (old, new)]
        return total


def _positions(data: Data, file_rows: Ints) -> Ints:
    return np.flatnonzero(np.isin(data.table[ROW].to_numpy(), file_rows))


def judged(
    result: Result, contest: Contest, what: str, special: bool, weights: Floats | None = None
) -> Result:
    """Say whether `what` helped. `special` tells whether a challenger ships."""
    cut = contest.error_cut(result, weights)
    error = f"error ({LOSSES[contest.final[0].training.objective.boosting['objective']]})"
    low, high = cut.low or 0, cut.high or 0
    change = f"{cut.value:.1f}% (95% interval {low:.1f}% to {high:.1f}%)"
    if not special:
        sentence = f"{what} did not clearly help, so the plain model ships."
    elif low > 0:
        sentence = f"{what} helped. It cut the {error} by {change}, against {contest.about}."
    else:
        sentence = (
            f"{what} won on the training rows and ships, but the test rows do not confirm a gain: "
            f"it cut the {error} by {change}, against {contest.about}."
        )
    evidence = f"Against {contest.about}, the {error} on held-out rows is cut by {change}."
    return replace(
        result,
        verdict=[result.verdict[0], sentence, *result.verdict[1:]],
        metrics=result.metrics | {"error_cut_percent": cut},
        checks=[*result.checks, Check.of(NO_WORSE, high > -TOLERANCE, evidence)],
    )
