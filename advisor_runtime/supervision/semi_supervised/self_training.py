"""Self-training and co-training: learn from pseudo-labels for as long as true ones benefit."""

from dataclasses import dataclass, replace

import numpy as np

from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.objective import Adjust, EncodedModel
from advisor_runtime.model_selection.selection import FittedCandidate
from advisor_runtime.model_selection.training_set import TrainingSet
from advisor_runtime.models.ensemble import WeightedAverage
from advisor_runtime.settings import find_columns
from advisor_runtime.supervision.plain import PLAIN
from advisor_runtime.supervision.refit import Refitter, joined
from advisor_runtime.tasks.supervised.task import SupervisedTask, narrowed
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import InputError, listed

from .challenger import UsesUnlabelled
from .settings import Scheme, Settings

PROGRESS = 0.995  # a round must bring the inner loss down to this share of the last


class SelfTraining(UsesUnlabelled):
    """The candidate named `base` teaches itself, with the pseudo-labels that the spec allows."""

    def __init__(self, base: str = PLAIN, max_rounds: int = 10) -> None:
        self.base, self.max_rounds = base, max_rounds

    def why_not(self, task: SupervisedTask) -> str | None:
        if task.classes:
            return None
        return "A number has no confident guesses to learn from, so only spreading suits it."

    def views(self, data: Data, settings: Settings) -> list[list[str]]:
        """The columns that each model sees."""
        return [data.features]

    def fit_with(self, training: TrainingSet, unlabelled: Data) -> FittedCandidate:
        settings, base = narrowed(training.settings, Settings), training.fitted(self.base)
        both = joined(training.data, unlabelled)
        views = [replace(both, features=view) for view in self.views(training.data, settings)]
        models = [Refitter.of(training, base, view) for view in views]
        loop = _Loop(training, models, _pools(training, unlabelled), settings.confident_from)
        first = loop.first()
        ends = (loop.repeated(first, scheme, self.max_rounds) for scheme in settings.pseudo_labels)
        best = min(ends, key=lambda found: found.loss)
        last = best.models[-1]
        return training.calibrated(
            WeightedAverage(last, [1 / len(last)] * len(last)), best.out_of_fold
        )


class CoTraining(SelfTraining):
    """Two models teach each other: one on the columns in `second_view`, and one on the rest."""

    def why_not(self, task: SupervisedTask) -> str | None:
        settings = narrowed(task.settings, Settings)
        if settings.second_view:
            self.views(task.data, settings)
            return super().why_not(task)
        return super().why_not(task) or "Co-training needs two views; name one in `second_view`."

    def views(self, data: Data, settings: Settings) -> list[list[str]]:
        named = find_columns(settings.second_view, data.columns, "`second_view`")
        views = [[n for n in data.features if (n in named) == side] for side in (False, True)]
        if not all(views):
            raise InputError(
                "`second_view` must name some of the inputs and leave the rest for the first view. "
                f"Inputs: {listed(data.features, 40)}"
            )
        return views


@dataclass(frozen=True)
class _Pool:
    """Positions of the true labels to learn from, and of the rows that may get a pseudo-label."""

    labelled: Ints
    unlabelled: Ints


def _pools(training: TrainingSet, extra: Data) -> list[_Pool]:
    """One for each inner fold, kept apart from its test rows, and a last one with every row."""
    pools, count = [], len(training.y)
    for fold in training.folds:
        allowed = splits.apart_from(extra, training.data.take(fold.test), training.settings.split)
        places = np.flatnonzero(np.isin(extra.table[ROW], allowed.table[ROW]))
        pools.append(_Pool(fold.train, count + places))
    return [*pools, _Pool(np.arange(count), count + np.arange(len(extra)))]


@dataclass(frozen=True)
class _Round:
    """A model for each pool and view, and what the inner test rows made of them."""

    models: list[list[EncodedModel]]
    out_of_fold: Floats
    adjust: Adjust
    loss: float


@dataclass(frozen=True)
class _Loop:
    training: TrainingSet
    views: list[Refitter]
    pools: list[_Pool]
    confident_from: float

    def first(self) -> _Round:
        y = self.training.y
        return self._scored(
            [[v.fit(p.labelled, y[p.labelled]) for v in self.views] for p in self.pools]
        )

    def repeated(self, first: _Round, scheme: Scheme, rounds: int) -> _Round:
        last, best = first, self._next(first, scheme)
        for _ in range(rounds - 1):
            # When no new guess qualifies, a round repeats the last one and this stops too.
            if best.loss > PROGRESS * last.loss:
                break
            last, best = best, min(best, self._next(best, scheme), key=lambda found: found.loss)
        return best

    def _next(self, last: _Round, scheme: Scheme) -> _Round:
        pairs = zip(last.models, self.pools, strict=True)
        return self._scored([self._taught(m, last.adjust, pool, scheme) for m, pool in pairs])

    def _scored(self, models: list[list[EncodedModel]]) -> _Round:
        training = self.training
        parts = [
            np.mean([v.output(m, fold.test) for v, m in zip(self.views, own, strict=True)], axis=0)
            for own, fold in zip(models[:-1], training.folds, strict=True)
        ]
        out_of_fold = np.concatenate(parts)
        adjust = training.objective.calibration(training.inner_y, out_of_fold)
        return _Round(models, out_of_fold, adjust, training.loss(adjust(out_of_fold)))

    def _taught(
        self, teachers: list[EncodedModel], adjust: Adjust, pool: _Pool, scheme: Scheme
    ) -> list[EncodedModel]:
        if not len(pool.unlabelled):
            return teachers
        truth, students = self.training.y[pool.labelled], []
        for at, student in enumerate(self.views):
            probabilities = adjust(self.views[at - 1].output(teachers[at - 1], pool.unlabelled))
            guesses, weights = weighed(probabilities, scheme, self.confident_from)
            used = weights > 0
            rows = np.concatenate([pool.labelled, pool.unlabelled[used]])
            y = np.concatenate([truth, guesses[used]], dtype=float)
            students.append(student.fit(rows, y, np.append(np.ones(len(truth)), weights[used])))
        return students


def weighed(probabilities: Floats, scheme: Scheme, confident_from: float) -> tuple[Ints, Floats]:
    """Each row's likeliest class, and how much that guess counts beside a true label.

    >>> weighed(np.array([0.05, 0.75]), "confident", 0.9)
    (array([0, 1]), array([1., 0.]))
    """
    if probabilities.ndim == 1:
        probabilities = np.column_stack([1 - probabilities, probabilities])
    sure = probabilities.max(axis=1)
    weights = {"all": np.ones(len(sure)), "confident": sure >= confident_from, "weighted": sure}
    return probabilities.argmax(axis=1), 1.0 * weights[scheme]
