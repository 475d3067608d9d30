"""Self-training and co-training: learn from guessed labels for as long as true ones benefit."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.selection import Model
from advisor_runtime.supervision.contest import Entry
from advisor_runtime.supervision.refit import Learner, joined
from advisor_runtime.tasks.supervised.models import Adjust, Blend, Linear, TrainingSet, Trees
from advisor_runtime.utils.arrays import Floats, Ints

from .settings import Options, Scheme

MAX_ROUNDS = 10
PROGRESS = 0.995  # a round must bring the inner loss down to this share of the last


@dataclass(frozen=True)
class Lesson:
    """Positions of the true labels to learn from, and of the rows that may be given a guess."""

    labelled: Ints
    unlabelled: Ints


@dataclass(frozen=True)
class Round:
    """A model for each lesson and view, and what the inner test rows made of them."""

    models: list[list[Linear | Trees]]
    inner: Floats
    adjust: Adjust
    loss: float


def learn_from_guesses(
    entry: Entry, extra: Data, views: list[list[str]], options: Options
) -> tuple[Model, Floats]:
    """With one view of the columns a model teaches itself; with two, each teaches the other."""
    t, both = entry.training, joined(entry.training.data, extra)
    learners = [Learner.of(entry, replace(both, features=view)) for view in views]
    lessons = _lessons(t, extra)
    start = [[one.fit(at.labelled, t.y[at.labelled]) for one in learners] for at in lessons]
    first = _judged(t, learners, start)

    def again(last: Round, scheme: Scheme) -> Round:
        models = [
            _taught(learners, teachers, last.adjust, lesson, scheme, options)
            for teachers, lesson in zip(last.models, lessons, strict=True)
        ]
        return _judged(t, learners, models)

    def repeated(scheme: Scheme) -> Round:
        last, best = first, again(first, scheme)
        for _ in range(MAX_ROUNDS - 1):
            # When no new guess qualifies, a round repeats the last one and this stops too.
            if best.loss > PROGRESS * last.loss:
                break
            last, best = best, min(best, again(best, scheme), key=lambda found: found.loss)
        return best

    best = min(map(repeated, options.pseudo_labels), key=lambda found: found.loss)
    model, *other = best.models[-1]
    return Blend(model, other[0], 0.5) if other else model, best.inner


def _lessons(t: TrainingSet, extra: Data) -> list[Lesson]:
    """One for each inner fold, kept apart from its test rows, and a last one with every row."""
    lessons = []
    for fold in t.folds:
        allowed = splits.apart_from(extra, t.data.take(fold.test), t.settings.split)
        places = np.flatnonzero(np.isin(extra.table[ROW], allowed.table[ROW]))
        lessons.append(Lesson(fold.train, len(t.y) + places))
    return [*lessons, Lesson(np.arange(len(t.y)), len(t.y) + np.arange(len(extra)))]


def _judged(t: TrainingSet, learners: list[Learner], models: list[list[Any]]) -> Round:
    parts = [
        np.mean([one.output(m, fold.test) for one, m in zip(learners, views, strict=True)], axis=0)
        for views, fold in zip(models[:-1], t.folds, strict=True)
    ]
    inner = np.concatenate(parts)
    adjust = t.objective.calibration(t.inner_y, inner)
    return Round(models, inner, adjust, t.loss(adjust(inner)))


def _taught(
    learners: list[Learner],
    teachers: list[Linear | Trees],
    adjust: Adjust,
    lesson: Lesson,
    scheme: Scheme,
    options: Options,
) -> list[Linear | Trees]:
    if not len(lesson.unlabelled):
        return teachers
    truth, pupils = learners[0].training.y[lesson.labelled], []
    for at, pupil in enumerate(learners):
        chances = adjust(learners[at - 1].output(teachers[at - 1], lesson.unlabelled))
        guesses, weights = weighed(chances, scheme, options.confident_from)
        used = weights > 0
        rows = np.concatenate([lesson.labelled, lesson.unlabelled[used]])
        y = np.concatenate([truth, guesses[used]], dtype=float)
        pupils.append(pupil.fit(rows, y, np.concatenate([np.ones(len(truth)), weights[used]])))
    return pupils


def weighed(chances: Floats, scheme: Scheme, confident_from: float) -> tuple[Ints, Floats]:
    """Each row's likeliest class, and how much that guess counts beside a true label.

    >>> weighed(np.array([0.05, 0.75]), "confident", 0.9)
    (array([0, 1]), array([1., 0.]))
    """
    if chances.ndim == 1:
        chances = np.column_stack([1 - chances, chances])
    sure = chances.max(axis=1)
    weights = {"all": np.ones(len(sure)), "confident": sure >= confident_from, "weighted": sure}
    return chances.argmax(axis=1), 1.0 * weights[scheme]
