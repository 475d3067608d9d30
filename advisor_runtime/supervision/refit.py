"""The plain ladder's winner with its tuning, ready to learn from other rows or other weights."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl
from sklearn.base import clone, is_classifier

from advisor_runtime.data.dataset import Data, Encoder, Style
from advisor_runtime.models.boosting import lightgbm, tree_parameters
from advisor_runtime.models.linear import penalty_of
from advisor_runtime.tasks.supervised.models import Blend, Linear, TrainingSet, Trees
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.parallel import threads

from .contest import Entry


@dataclass(frozen=True)
class Learner:
    """`x` is the encoded table; `fit` and `output` take positions in it."""

    training: TrainingSet
    tuned: Linear | Trees
    encoder: Encoder
    x: Any

    @classmethod
    def of(cls, entry: Entry, data: Data) -> "Learner":
        """Encode `data` for the winner, the larger part of a blend, or else a linear model."""
        t, name = entry.training, entry.plain.name
        if isinstance(blend := t.rung(name).model, Blend):
            name = "curves" if blend.weight >= 0.5 else "trees"
        if name not in ("curves", "trees", "recent"):
            name = "linear"
        tuned = t.rung(name).model
        assert isinstance(tuned, Linear | Trees), "test `can_learn` first"
        styles: dict[str, Style] = {"curves": "curves", "trees": "trees"}
        encoder = tuned.encoder if data is t.data else data.encoder(styles.get(name, "linear"))
        return cls(t, tuned, encoder, encoder.transform(data.table))

    def fit(self, rows: Any, y: Floats, weights: Floats | None = None) -> Linear | Trees:
        """Learn `y` for some rows."""
        t, x = self.training, self.x[rows]
        if isinstance(self.tuned, Trees):
            params = t.objective.boosting | tree_parameters(
                t.settings.trees, x.shape[0], x.shape[1], t.settings.seed
            )
            dataset = lightgbm.Dataset(
                x, y, weight=weights, categorical_feature=self.encoder.categorical, params=params
            )
            rounds = self.tuned.booster.current_iteration()
            return Trees(self.encoder, lightgbm.train(params, dataset, rounds))
        if is_classifier(old := self.tuned.estimator):  # its solver depends on the width of x
            return Linear(
                self.encoder, t.objective.linear(x, y, penalty_of(old), weights), t.objective
            )
        return Linear(self.encoder, clone(old).fit(x, y, weights), t.objective)

    def output(self, model: Linear | Trees, rows: Any) -> Floats:
        """Predict for some rows, without encoding them again."""
        x = self.x[rows]
        if isinstance(model, Trees):
            return np.asarray(model.booster.predict(x, num_threads=threads(len(x))))
        return model.objective.output(model.estimator, x)


def kind_of(t: TrainingSet) -> str:
    """What is predicted: "binary", "multiclass", "regression" or "poisson"."""
    return str(t.objective.boosting["objective"])


def joined(first: Data, second: Data) -> Data:
    """The rows of one table, then those of another."""
    return replace(first, table=pl.concat([first.table, second.table]))
