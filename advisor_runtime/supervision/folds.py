"""Questions that every method asks of its inner folds."""

from dataclasses import replace
from functools import partial

import numpy as np

from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.selection import FittedCandidate, Model, choose
from advisor_runtime.tasks.supervised.models import Calibrated, TrainingSet, fit_rungs
from advisor_runtime.utils.arrays import Floats, Ints


def inner_rows(t: TrainingSet) -> Ints:
    """The positions of the inner test rows, fold after fold."""
    return np.concatenate([fold.test for fold in t.folds])


def inner_units(t: TrainingSet) -> Ints:
    """The independent units among the inner test rows."""
    return splits.resampling_units(t.data.take(inner_rows(t)), t.settings.split)[0]


def winner(t: TrainingSet, rungs: list[FittedCandidate]) -> FittedCandidate:
    """The rung that would ship if these were all."""
    return choose(rungs, partial(t.objective.loss, t.inner_y), inner_units(t))


def can_learn(t: TrainingSet) -> bool:
    """False if the target never varies in some fold, as happens to a very rare label."""
    return all(np.ptp(t.y[fold.train]) for fold in t.folds)


def linear_ladder(t: TrainingSet) -> list[FittedCandidate]:
    """The trivial guess and the linear model, whatever `models` lists."""
    return fit_rungs(replace(t, settings=t.settings.model_copy(update={"models": ["linear"]})))


def calibrated(
    t: TrainingSet, name: str, model: Model, inner: Floats, about: str
) -> FittedCandidate:
    """A rung whose model is corrected by what it predicted for the inner test rows."""
    adjust = t.objective.calibration(t.inner_y, inner)
    return FittedCandidate(name, Calibrated(model, adjust), adjust(inner), about=about)
