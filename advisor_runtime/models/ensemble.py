"""Ensembles: extremely randomised trees, and a weighted blend of other candidates."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, Self

import numpy as np
import polars as pl
from sklearn.base import BaseEstimator
from sklearn.tree import ExtraTreeRegressor

from advisor_runtime.data.dataset import Style
from advisor_runtime.model_selection.candidate import Candidate, CVEstimator
from advisor_runtime.model_selection.objective import EncodedModel
from advisor_runtime.model_selection.selection import FittedCandidate, Model
from advisor_runtime.model_selection.training_set import TrainingSet
from advisor_runtime.utils.arrays import Floats

SHARES = [0, 0.15, 0.3, 0.5, 0.7]  # the weights that a blend tries for each further member
MAX_MEMBERS = 6


class Forest(BaseEstimator):  # type: ignore[misc]
    """A plain list of trees, as scikit-learn's forests are slow on one row."""

    def __init__(self, trees: int, classes: int, random_state: Any) -> None:
        self.trees, self.classes, self.random_state = trees, classes, random_state

    def fit(self, x: Floats, y: Floats, sample_weight: Floats | None = None) -> Self:
        x = _single(x)
        wanted = np.eye(self.classes)[y.astype(int)] if self.classes > 1 else y[:, None] * 1.0
        options = {
            "max_features": min(math.ceil(0.4 * x.shape[1]), 30),
            "min_samples_split": max(4, len(x) // 1_000),  # bounds the size of the saved model
            "random_state": np.random.RandomState(self.random_state),
        }
        blanks = np.isnan(x).any()  # the slow check of the input is what finds them
        self.trees_ = [
            ExtraTreeRegressor(**options).fit(x, wanted, sample_weight, check_input=blanks)
            for _ in range(self.trees)
        ]
        return self

    def predict(self, x: Floats) -> Floats:
        x = _single(x)
        mean = np.asarray(sum(tree.tree_.predict(x) for tree in self.trees_) / len(self.trees_))
        return mean.reshape(len(x), -1) if self.classes > 1 else mean.ravel()

    def predict_proba(self, x: Floats) -> Floats:
        given = self.predict(x)
        return given if given.ndim == 2 else np.column_stack([1 - given, given])


def _single(x: Floats) -> Any:
    """scikit-learn's trees take single precision, and refuse a value that overflows it."""
    return x.clip(-1e30, 1e30).astype(np.float32)


class ExtraTrees(CVEstimator):
    """Seldom the best alone, but it remembers close neighbours, which boosting smooths over."""

    default_style = "ordinal"

    def __init__(self, trees: int = 40, trees_in_folds: int = 12) -> None:
        self.trees, self.trees_in_folds = trees, trees_in_folds

    def fit_cv(self, training: TrainingSet, style: Style) -> FittedCandidate:
        (encoder, x), y, seed = training.encoded(style), training.y, training.settings.seed
        classes = training.objective.guess(y).size
        parts = [
            Forest(self.trees_in_folds, classes, seed + at)
            .fit(x[f.train], y[f.train], training.weights(f.train))
            .predict(x[f.test])
            for at, f in enumerate(training.folds, start=1)
        ]
        forest = Forest(self.trees, classes, seed).fit(x, y, training.weights())
        model = EncodedModel(encoder, forest, training.objective, style)
        return training.calibrated(model, np.concatenate(parts))


@dataclass(frozen=True)
class WeightedAverage:
    """The weighted mean of some models' predictions."""

    models: Sequence[Model]
    weights: Sequence[float]

    def predict(self, table: pl.DataFrame) -> Floats:
        pairs = zip(self.models, self.weights, strict=True)
        return np.asarray(sum(weight * model.predict(table) for model, weight in pairs if weight))


class Blend(CVEstimator):
    """An average of candidates, each given by name or in full.

    Without `weights` the inner folds set them. The first then takes the weight that the others
    leave, so put the likely best there.
    """

    def __init__(
        self, of: Sequence[Candidate | str], weights: Sequence[float] | None = None
    ) -> None:
        self.of, self.weights = of, weights

    @property
    def main_part(self) -> str | None:
        return self.of[0] if isinstance(self.of[0], str) else None

    def __sklearn_clone__(self) -> Self:
        return type(self)(self.of, self.weights)

    def fit_cv(self, training: TrainingSet, style: Style) -> FittedCandidate:
        if not 2 <= len(self.of) <= MAX_MEMBERS:
            raise ValueError(f"A blend takes from 2 to {MAX_MEMBERS} candidates.")
        members = [training.part(each).raw for each in self.of]
        stacked = np.stack([member.out_of_fold for member in members], axis=-1)
        choices = [_weights(shares) for shares in product(SHARES, repeat=len(members) - 1)]
        if self.weights is not None:
            choices = [np.divide(self.weights, sum(self.weights))]
        weights = min(choices, key=lambda weights: training.loss(stacked @ weights))
        model = WeightedAverage([member.model for member in members], weights.tolist())
        return training.calibrated(model, stacked @ weights)


def _weights(shares: Sequence[float]) -> Floats:
    """Each member takes its share from all those before it.

    >>> _weights([0.5, 0.2]).tolist()
    [0.4, 0.4, 0.2]
    """
    weights = np.ones(1)
    for share in shares:
        weights = np.append((1 - share) * weights, share)
    return weights
