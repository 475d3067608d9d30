"""The objectives of regression: squared error, and Poisson deviance for counts."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import xlogy
from sklearn.base import BaseEstimator, is_classifier
from sklearn.linear_model import Ridge

from advisor_runtime.model_selection.objective import Calibrated, Objective
from advisor_runtime.model_selection.selection import Model
from advisor_runtime.model_selection.training_set import TrainingSet
from advisor_runtime.models.linear import PoissonRidge
from advisor_runtime.utils.arrays import Floats


@dataclass(frozen=True)
class AtLeast:
    """A target that has never been negative, or zero, is not predicted to be."""

    floor: float

    def __call__(self, predicted: Floats) -> Floats:
        return np.maximum(predicted, self.floor)


@dataclass(frozen=True)
class Relevelled:
    """An amount is scaled to a new mean, and any other number is shifted to it."""

    factor: float
    shift: float

    def __call__(self, predicted: Floats) -> Floats:
        return self.factor * predicted + self.shift


class _Mean(Objective):
    def recalibrate(
        self, training: TrainingSet, model: Model, predicted: Floats
    ) -> tuple[Model, Floats]:
        true, said = (
            float(np.average(x, weights=training.weights())) for x in (training.y, predicted)
        )
        is_amount = training.y.min() >= 0 and predicted.min() >= 0 and said > 0
        adjust = Relevelled(true / said, 0) if is_amount else Relevelled(1, true - said)
        return Calibrated(model, adjust), adjust(predicted)

    def guess(self, y: Floats) -> Floats:
        return np.asarray(y.mean())

    def fit(self, estimator: Any, x: Any, y: Floats, weights: Floats | None = None) -> Any:
        if isinstance(estimator, BaseEstimator) and is_classifier(estimator):
            raise TypeError("It is a classifier, and the target is a number. Use a regressor.")
        return super().fit(estimator, x, y, weights)

    def output(self, estimator: Any, x: Any) -> Floats:
        return super().output(estimator, x).ravel()


class SquaredError(_Mean):
    """For a number."""

    kind = "regression"

    def linear(self, alpha: float) -> Ridge:
        return Ridge(alpha)

    def loss(self, y: Floats, predicted: Floats) -> Floats:
        return (y - predicted) ** 2

    def calibration(self, y: Floats, predicted: Floats) -> AtLeast:
        return AtLeast(min(y.min(), y.mean() / 100) if y.min() >= 0 else -np.inf)


class PoissonDeviance(_Mean):
    """For a count."""

    kind = "poisson"

    @property
    def boosting(self) -> dict[str, Any]:
        return {"objective": self.kind, "poisson_max_delta_step": 0.2}

    def linear(self, alpha: float) -> PoissonRidge:
        return PoissonRidge(alpha)

    def loss(self, y: Floats, predicted: Floats) -> Floats:
        predicted = predicted.clip(1e-9)
        return np.asarray(2 * (xlogy(y, y / predicted) - y + predicted))

    def calibration(self, y: Floats, predicted: Floats) -> AtLeast:
        return AtLeast(0)
