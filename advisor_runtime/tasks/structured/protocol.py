"""The protocol: inner folds choose a rung, outer folds score it, and all rows give the model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data
from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.metric import Metric, Score
from advisor_runtime.metrics.ratios import measure
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.selection import CHOSEN, FittedCandidate
from advisor_runtime.reporting.result import OuterFold
from advisor_runtime.settings import Settings
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.parallel import run_all

# The rows of one fold and what a model gave them in; each row's terms of a metric out. Folds are
# judged apart, since the scores of different models are not on one scale.
Judge = Callable[[pl.DataFrame, Floats], Floats]


def as_given(_: pl.DataFrame, terms: Floats) -> Floats:
    """The judge of rows that can each be scored alone, so that their terms are already at hand."""
    return terms


@dataclass(frozen=True)
class Fitted:
    """Every rung fitted on some rows, the guess first, and the one that inner folds chose."""

    rungs: list[FittedCandidate]
    chosen: FittedCandidate

    def model(self, name: str) -> Any:
        """The model of a rung, or of the chosen one."""
        return next((rung for rung in self.rungs if rung.name == name), self.chosen).model


@dataclass
class Evidence:
    """The outer folds, with the ladder that was fitted without each."""

    data: Data
    settings: Settings
    final: Fitted
    folds: list[splits.Fold]
    fits: Sequence[Fitted]

    @cached_property
    def tests(self) -> list[pl.DataFrame]:
        """The test rows of each fold."""
        return [self.data.table[fold.test] for fold in self.folds]

    @cached_property
    def tested(self) -> Data:
        """The test rows, fold after fold."""
        return self.data.take(np.concatenate([fold.test for fold in self.folds]))

    def by_fold(self, values: NDArray[Any]) -> list[NDArray[Any]]:
        """Cut something that has an entry for each test row into its folds."""
        return np.split(values, np.cumsum([len(fold.test) for fold in self.folds])[:-1])

    @cached_property
    def resampler(self) -> Resampler:
        """A bootstrap over the units of the split."""
        axes = splits.resampling_units(self.tested, self.settings.split)
        return Resampler(axes, self.settings.seed)

    def by_rung(self, run: Callable[[Any, pl.DataFrame], Any]) -> dict[str, list[Any]]:
        """Run each rung's model on the test rows of each fold. `CHOSEN` repeats each fold's own."""
        pairs = list(zip(self.fits, self.tests, strict=True))
        names = [rung.name for rung in self.final.rungs]
        found = {name: [run(fit.model(name), test) for fit, test in pairs] for name in names}
        return found | {CHOSEN: [found[fit.chosen.name][at] for at, fit in enumerate(self.fits)]}

    @cached_property
    def given(self) -> dict[str, list[Floats]]:
        """What each rung gave the test rows of each fold."""
        return self.by_rung(lambda model, test: model.predict(test))

    def terms(self, judge: Judge = as_given, name: str = CHOSEN) -> Floats:
        """Judge a rung on every fold."""
        return np.concatenate(list(map(judge, self.tests, self.given[name])))

    def score(self, metric: Metric, judge: Judge = as_given, name: str = CHOSEN) -> Score:
        """A rung's score, with its interval."""
        return measure(self.resampler, metric, self.terms(judge, name))

    @property
    def trials(self) -> list[OuterFold]:
        """The outer folds, for the checks that watch from outside."""
        numbers = self.data.table[ROW].to_numpy()
        return [
            OuterFold(numbers[fold.train], numbers[fold.test], fitted.chosen.model.predict)
            for fold, fitted in zip(self.folds, self.fits, strict=True)
        ]


def evaluate(
    data: Data,
    settings: Settings,
    fit: Callable[[Data], Fitted],
    strata: NDArray[Any] | None = None,
    known_for: Callable[[Data, Data], Data] = lambda train, _: train,
) -> Evidence:
    """Fit on all rows, and without each outer fold. `known_for` may undo hindsight in training."""
    folds = splits.outer_folds(data, settings, strata)
    parts = [known_for(data.take(fold.train), data.take(fold.test)) for fold in folds]
    final, *fits = run_all([partial(fit, part) for part in [data, *parts]], len(data))
    return Evidence(data, settings, final, folds, fits)
