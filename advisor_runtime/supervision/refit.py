"""A tuned candidate, ready to learn from other rows or with other weights."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl
from sklearn.base import clone
from sklearn.utils.validation import has_fit_parameter

from advisor_runtime.data.dataset import Data, Style
from advisor_runtime.model_selection.objective import EncodedModel
from advisor_runtime.model_selection.selection import FittedCandidate, Model
from advisor_runtime.model_selection.training_set import TrainingSet
from advisor_runtime.models.boosting import Booster
from advisor_runtime.models.ensemble import WeightedAverage
from advisor_runtime.utils.arrays import Floats

ALPHA = 3  # of the linear model that stands in, if no candidate takes weights


@dataclass(frozen=True)
class Refitter:
    """`x` is the encoded table; `fit` and `output` take positions in it."""

    tuned: EncodedModel
    x: Any

    @classmethod
    def of(cls, training: TrainingSet, base: FittedCandidate, data: Data) -> "Refitter":
        """Encode `data` for `base`, the largest part of a blend, or else the first that can."""
        models = (_largest(each.raw.model) for each in [base, *training.compared])
        usable = (
            (model.estimator, model.style)
            for model in models
            if isinstance(model, EncodedModel) and model.style
            if has_fit_parameter(model.estimator, "sample_weight")
        )
        linear: tuple[Any, Style] = training.objective.linear(ALPHA), "onehot"
        estimator, style = next(usable, linear)
        encoder = data.encoder(style)
        if isinstance(estimator, Booster):
            estimator = clone(estimator).set_params(categorical=encoder.categorical)
        tuned = EncodedModel(encoder, estimator, training.objective, style)
        return cls(tuned, encoder.transform(data.table))

    def fit(self, rows: Any, y: Floats, weights: Floats | None = None) -> EncodedModel:
        """Learn `y` for some rows."""
        fitted = self.tuned.objective.fit(clone(self.tuned.estimator), self.x[rows], y, weights)
        return replace(self.tuned, estimator=fitted)

    def output(self, model: EncodedModel, rows: Any) -> Floats:
        """Predict for some rows, without encoding them again."""
        return model.objective.output(model.estimator, self.x[rows])


def _largest(model: Model) -> Model:
    if isinstance(model, WeightedAverage):
        return _largest(model.models[int(np.argmax(model.weights))])
    return model


def joined(first: Data, second: Data) -> Data:
    """The rows of one table, then those of another."""
    return replace(first, table=pl.concat([first.table, second.table]))
