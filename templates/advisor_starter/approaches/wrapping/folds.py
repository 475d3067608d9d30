"""Questions that every method asks of its inner folds."""

from dataclasses import replace
from functools import partial

import numpy as np

from ...core import splits
from ...core.dataset import Floats, Ints
from ...core.ladder import Model, Rung, choose
from ..supervised.models import Calibrated, Training, fit_rungs


def inner_rows(t: Training) -> Ints:
    """The positions of the inner test rows, fold after fold."""
    return np.concatenate([fold.test for fold in t.folds])


def inner_units(t: Training) -> Ints:
    """The independent units among the inner test rows."""
    return splits.resampling_units(t.data.take(inner_rows(t)), t.settings.split)[0]


def winner(t: Training, rungs: list[Rung]) -> Rung:
    """The rung that would ship if these were all."""
    return choose(rungs, partial(t.objective.loss, t.inner_y), inner_units(t))


def can_learn(t: Training) -> bool:
    """False if the target never varies in some fold, as happens to a very rare label."""
    return all(np.ptp(t.y[fold.train]) for fold in t.folds)


def linear_ladder(t: Training) -> list[Rung]:
    """The trivial guess and the linear model, whatever `models` lists."""
    return fit_rungs(replace(t, settings=t.settings.model_copy(update={"models": ["linear"]})))


def calibrated(t: Training, name: str, model: Model, inner: Floats, about: str) -> Rung:
    """A rung whose model is corrected by what it predicted for the inner test rows."""
    adjust = t.objective.calibration(t.inner_y, inner)
    return Rung(name, Calibrated(model, adjust), adjust(inner), about=about)
