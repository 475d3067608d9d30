"""Supervised domain adaptation, from a few labels of the new place: recalibration and pooling."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from advisor_runtime.data.random_subsets import at_most
from advisor_runtime.metrics.classification import EPSILON
from advisor_runtime.model_selection.objective import Calibrated
from advisor_runtime.model_selection.selection import FittedCandidate, Model
from advisor_runtime.model_selection.training_set import TrainingSet
from advisor_runtime.supervision.plain import PLAIN
from advisor_runtime.supervision.refit import joined
from advisor_runtime.utils.arrays import Floats, Ints

from .unsupervised import Adapter, Source

SCALINGS = 20


class SupervisedAdapter(Adapter):
    """It learns from labels of the new place, so it runs only where there are some."""

    @abstractmethod
    def adapt(
        self, source: Source, destination: TrainingSet, label_free: Sequence[Model]
    ) -> FittedCandidate:
        """`label_free` are the models that saw no label from there: unadapted, and adapted."""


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


class InterceptUpdate(SupervisedAdapter):
    """Recalibration in the large, for label shift, of whichever model is best once corrected.

    The old level counts as much as `prior_rows` rows from the new place.
    """

    def __init__(self, prior_rows: float = 4) -> None:
        self.prior_rows = prior_rows

    def adapt(
        self, source: Source, destination: TrainingSet, label_free: Sequence[Model]
    ) -> FittedCandidate:
        return destination.best([self._corrected(model, destination) for model in label_free])

    def _corrected(self, model: Model, training: TrainingSet) -> FittedCandidate:
        kind, y, said = training.objective.kind, training.y, model.predict(training.data.table)
        parts = [self._shift(kind, y[f.train], said[f.train])(said[f.test]) for f in training.folds]
        shifted = Calibrated(model, self._shift(kind, y, said))
        return FittedCandidate("", shifted, np.concatenate(parts))

    def _shift(self, kind: str, y: Floats, predicted: Floats) -> Shift:
        """Move a model's level until its mean is about the one that is seen."""
        said = predicted.mean(axis=0)
        seen = np.eye(np.size(said))[y.astype(int)] if kind == "multiclass" else y
        wanted = (seen.sum(axis=0) + self.prior_rows * said) / (len(y) + self.prior_rows)
        if kind == "regression":
            return Shift(kind, wanted - said)
        by = np.ones_like(said)
        for _ in range(SCALINGS):
            now = Shift(kind, by)(predicted).mean(axis=0).clip(EPSILON)
            by = by * wanted / now
            if kind == "binary":
                by = by * max(1 - now, EPSILON) / max(1 - wanted, EPSILON)
        return Shift(kind, by)


class WeightedPooling(SupervisedAdapter):
    """For concept shift: one model of all the labels, in which the new place's count for more.

    Together they weigh at least `local_share` times as much as those of the source.
    """

    def __init__(
        self, base: str = PLAIN, local_share: float = 0.5, max_source_rows: int = 20_000
    ) -> None:
        self.base, self.local_share, self.max_source_rows = base, local_share, max_source_rows

    def adapt(
        self, source: Source, destination: TrainingSet, label_free: Sequence[Model]
    ) -> FittedCandidate:
        home, count = source.training, len(destination.y)
        kept = at_most(source.rows, self.max_source_rows, destination.settings.seed)
        refitter = source.refitter_for(joined(destination.data, home.data.take(kept)))
        y, others = np.concatenate([destination.y, home.y[kept]]), count + np.arange(len(kept))

        def fit(local: Ints) -> Model:
            weight = max(1, self.local_share * len(others) / len(local))
            rows = np.concatenate([local, others])
            return refitter.fit(rows, y[rows], np.where(rows < count, weight, 1.0))

        parts = [fit(f.train).predict(destination.data.table[f.test]) for f in destination.folds]
        return destination.calibrated(fit(np.arange(count)), np.concatenate(parts))
