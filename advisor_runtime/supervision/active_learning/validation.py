"""Nested cross-validation in which picked rows are learned from, and only random ones judge."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.candidate import Candidate
from advisor_runtime.model_selection.cross_validation import CrossValidation, nested_cv
from advisor_runtime.model_selection.selection import Selection
from advisor_runtime.model_selection.splits import Fold
from advisor_runtime.model_selection.task import Search, Task
from advisor_runtime.model_selection.training_set import TrainingSet
from advisor_runtime.supervision.refit import joined
from advisor_runtime.tasks.supervised.task import SupervisedTask
from advisor_runtime.utils.arrays import Floats, Ints

RANDOM_ONLY = "random_only"
T = TypeVar("T", bound=SupervisedTask)


@dataclass(frozen=True)
class TrainOnly:
    """The labelled rows outside the test set, by file row: the file's own, and those picked."""

    y: dict[int, float]
    picked: Ints  # in the order in which they were asked for

    def labels_of(self, rows: Data) -> Floats:
        """The labels of some of them, which the task has as unlabelled."""
        return rows.table[ROW].replace_strict(self.y, return_dtype=pl.Float64).to_numpy()


def nested_cv_on_random_rows(
    task: T, candidates: Sequence[Candidate], train_only: TrainOnly
) -> CrossValidation[T]:
    """Picked rows are the hard ones: they join every fit, but nothing is judged on them.

    The simplest candidate also runs without them, as "random_only".
    """
    simplest = [each for each in task.shortlist(candidates) if each.deployable][:1]
    plain = [
        replace(each, name=RANDOM_ONLY, description=f"{each.about} of the random rows alone")
        for each in simplest
    ]
    cv = nested_cv(_WithTrainOnly(task, train_only), candidates, plain)
    return CrossValidation(task, cv.search, cv.folds, cv.fits, cv.final)


class _WithTrainOnly(Task):
    def __init__(self, task: SupervisedTask, train_only: TrainOnly) -> None:
        super().__init__(task.data, task.y, task.settings, task.metrics)
        self.task, self.train_only = task, train_only
        self.baseline, self.strata = task.baseline, task.strata

    def shortlist(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        return self.task.shortlist(candidates)

    def loss(self, y: Floats, predicted: Floats) -> Floats:
        return self.task.loss(y, predicted)

    def fit(self, search: Search, fold: Fold | None) -> Selection:
        random = self.task.training_set(search, fold)
        both = self._extended(random)
        fitted = [
            *both.compare([each for each in search.candidates if each.name != RANDOM_ONLY]),
            *random.compare([each for each in search.candidates if each.name == RANDOM_ONLY]),
        ]
        chosen = search.select(fitted, random.losses, random.inner_units)
        return Selection(fitted, chosen, [random if chosen.name == RANDOM_ONLY else both])

    def _extended(self, random: TrainingSet) -> TrainingSet:
        others, folds = random.unlabelled, []
        for fold in random.folds:
            safe = splits.apart_from(others, random.data.take(fold.test), self.settings.split)
            added = len(random.y) + np.flatnonzero(np.isin(others.table[ROW], safe.table[ROW]))
            folds.append(Fold(np.r_[fold.train, added], fold.test))
        return replace(
            random,
            data=joined(random.data, others),
            y=np.r_[random.y, self.train_only.labels_of(others)],
            folds=folds,
            unlabelled=others.take(np.arange(0)),
        )
