"""Adapting to a place from which a few labels are known. They choose the model, and score it."""

from dataclasses import dataclass, replace

import numpy as np

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.random_subsets import at_most
from advisor_runtime.model_selection.selection import FittedCandidate, Model
from advisor_runtime.supervision.contest import Entry
from advisor_runtime.supervision.folds import calibrated, can_learn, inner_rows, winner
from advisor_runtime.supervision.refit import Learner, joined, kind_of
from advisor_runtime.tasks.supervised import models
from advisor_runtime.tasks.supervised.models import Calibrated, TrainingSet
from advisor_runtime.tasks.supervised.probabilities import EDGE
from advisor_runtime.utils.arrays import Floats, Ints

from . import unsupervised
from .unsupervised import ADAPTERS, everyone

ABOUT = unsupervised.ABOUT | {
    "source_only": "the unadapted model",
    "recalibrated": "a model from elsewhere, with its level corrected on the new place's labels",
    "pooled": "a model of all the labels, in which the new place's count for more",
}
TRUST = 4  # the old level counts as much as this many rows from the new place
SCALINGS = 20
LOCAL_SHARE = 0.5  # the least weight of the new place's rows, against that of all the others
MAX_POOLED = 20_000  # source rows
PLENTY = 1_000  # unlabelled rows, beside which the inputs of the labelled ones add nothing


class AtDestination:
    """`sources` holds the plain fit on the source for each column of the target."""

    def __init__(self, methods: list[str], sources: list[Entry], spare: Data) -> None:
        """`spare` holds rows of the new place that every fold may see."""
        self.methods, self.sources = methods, sources
        self.shared = [self._adapted(each, spare) for each in sources if len(spare) >= PLENTY]

    def _adapted(self, source: Entry, there: Data) -> dict[str, Model]:
        names = [n for n in ADAPTERS if n in self.methods and can_learn(source.training)]
        return {name: ADAPTERS[name](source, everyone(source.training), there) for name in names}

    def plain(self, t: TrainingSet, column: int) -> list[FittedCandidate]:
        """The trivial guess, and the source's model as it is."""
        guess = replace(t.rung("guess"), ships=False, about=models.ABOUT["guess"])
        return [guess, _fixed(t, "source_only", self.sources[column].plain.model)]

    def __call__(self, entry: Entry) -> list[FittedCandidate]:
        t, source = entry.training, self.sources[entry.column]
        if not can_learn(source.training):
            return [replace(entry.plain, name=name, about=ABOUT[name]) for name in self.methods]
        there = joined(t.data, t.unlabelled)
        adapted = self.shared[entry.column] if self.shared else self._adapted(source, there)
        rungs = {name: _fixed(t, name, model) for name, model in adapted.items()}
        if "recalibrated" in self.methods:
            rungs["recalibrated"] = _recalibrated(t, [entry.plain, *rungs.values()])
        if "pooled" in self.methods:
            rungs["pooled"] = _pooled(t, source)
        return [rungs[name] for name in self.methods]


def _fixed(t: TrainingSet, name: str, model: Model) -> FittedCandidate:
    """A model that saw no label from here needs no folds."""
    return FittedCandidate(
        name, model, model.predict(t.data.table[inner_rows(t)]), about=ABOUT[name]
    )


@dataclass(frozen=True)
class Shift:
    """Moves numbers by a constant, and counts or the odds of each class by a factor."""

    kind: str
    by: Floats

    def __call__(self, predicted: Floats) -> Floats:
        if self.kind == "regression":
            return predicted + self.by
        scaled = predicted * self.by
        if self.kind == "binary":
            return scaled / (scaled + 1 - predicted)
        return scaled / scaled.sum(axis=1, keepdims=True) if self.kind == "multiclass" else scaled


def correction(t: TrainingSet, y: Floats, predicted: Floats) -> Shift:
    """Move a model's level until its mean is about the one that is seen here."""
    kind, said = kind_of(t), predicted.mean(axis=0)
    seen = np.eye(np.size(said))[y.astype(int)] if kind == "multiclass" else y
    wanted = (seen.sum(axis=0) + TRUST * said) / (len(y) + TRUST)
    if kind == "regression":
        return Shift(kind, wanted - said)
    by = np.ones_like(said)
    for _ in range(SCALINGS):
        now = Shift(kind, by)(predicted).mean(axis=0).clip(EDGE)
        by = by * wanted / now
        if kind == "binary":
            by = by * max(1 - now, EDGE) / max(1 - wanted, EDGE)
    return Shift(kind, by)


def _recalibrated(t: TrainingSet, bases: list[FittedCandidate]) -> FittedCandidate:
    """Correct whichever model is best once corrected."""

    def corrected(model: Model) -> FittedCandidate:
        said = model.predict(t.data.table)
        inner = [correction(t, t.y[f.train], said[f.train])(said[f.test]) for f in t.folds]
        shipped = Calibrated(model, correction(t, t.y, said))
        return FittedCandidate(
            "recalibrated", shipped, np.concatenate(inner), about=ABOUT["recalibrated"]
        )

    return winner(t, [corrected(base.model) for base in bases])


def _pooled(t: TrainingSet, source: Entry) -> FittedCandidate:
    old = source.training
    kept = at_most(everyone(old), MAX_POOLED, t.settings.seed)
    learner = Learner.of(source, joined(t.data, old.data.take(kept)))
    y, others = np.concatenate([t.y, old.y[kept]]), len(t.y) + np.arange(len(kept))

    def fit(local: Ints) -> Model:
        weight = max(1, LOCAL_SHARE * len(others) / len(local))
        rows = np.concatenate([local, others])
        return learner.fit(rows, y[rows], np.where(rows < len(t.y), weight, 1.0))

    inner = np.concatenate([fit(fold.train).predict(t.data.table[fold.test]) for fold in t.folds])
    return calibrated(t, "pooled", fit(everyone(t)), inner, ABOUT["pooled"])
