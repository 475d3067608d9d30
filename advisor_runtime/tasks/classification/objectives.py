"""The log loss objectives, with Platt scaling for two classes and temperature scaling for more."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.optimize import minimize, minimize_scalar
from scipy.special import expit, logit, softmax
from sklearn.base import BaseEstimator, is_regressor

from advisor_runtime.metrics.classification import EPSILON, cross_entropy
from advisor_runtime.model_selection.objective import Objective
from advisor_runtime.model_selection.selection import Model
from advisor_runtime.model_selection.training_set import TrainingSet
from advisor_runtime.models.linear import LogisticRidge
from advisor_runtime.utils.arrays import Floats

TRUST = 10  # calibration is held near "no change" with about the weight of this many rows
ROUNDS = 3


@dataclass(frozen=True)
class PlattScaling:
    """Stretch and shift the log-odds, which never changes the order of rows."""

    slope: float
    shift: float

    def __call__(self, probabilities: Floats) -> Floats:
        odds = logit(probabilities.clip(EPSILON, 1 - EPSILON))
        return np.asarray(expit(self.slope * odds + self.shift))


@dataclass(frozen=True)
class TemperatureScaling:
    """Sharpen or soften the probabilities, which never changes the likeliest class."""

    power: float

    def __call__(self, probabilities: Floats) -> Floats:
        return np.asarray(softmax(self.power * np.log(probabilities.clip(EPSILON)), axis=1))


class _LogLoss(Objective):
    def loss(self, y: Floats, predicted: Floats) -> Floats:
        return cross_entropy(y, predicted)

    def recalibrate(
        self, training: TrainingSet, model: Model, predicted: Floats
    ) -> tuple[Model, Floats]:
        """Each round is held near "no change", so a few bring a rare risk to its true level."""
        for _ in range(ROUNDS):
            model, predicted = self.calibrate(training, model, predicted)
        return model, predicted

    def linear(self, alpha: float) -> LogisticRidge:
        return LogisticRidge(alpha)

    def fit(self, estimator: Any, x: Any, y: Floats, weights: Floats | None = None) -> Any:
        if isinstance(estimator, BaseEstimator) and is_regressor(estimator):
            raise TypeError("It is a regressor, and the target has classes. Use a classifier.")
        return super().fit(estimator, x, y.astype(int), weights)


def _probabilities(estimator: Any, x: Any) -> Floats:
    """A column for each class seen. A margin will do, since calibration follows."""
    if hasattr(estimator, "predict_proba"):
        return np.asarray(estimator.predict_proba(x), dtype=float)
    margins = np.asarray(estimator.decision_function(x), dtype=float)
    if margins.ndim == 1:
        margins = np.column_stack([np.zeros(len(margins)), margins])
    return np.asarray(softmax(margins, axis=1))


class BinaryLogLoss(_LogLoss):
    """For a binary target, or for a matrix of them. A prediction is the probability of a yes."""

    kind = "binary"

    def guess(self, y: Floats) -> Floats:
        return np.asarray((y.sum() + 0.5) / (len(y) + 1))

    def output(self, estimator: Any, x: Any) -> Floats:
        return _probabilities(estimator, x)[:, 1]

    def calibration(self, y: Floats, predicted: Floats) -> PlattScaling:
        y, odds = y.ravel(), logit(predicted.clip(EPSILON, 1 - EPSILON)).ravel()
        centre = odds.mean()

        def cost(change: Floats) -> tuple[float, Floats]:
            z = odds + change[0] * (odds - centre) + change[1]
            misses = expit(z) - y
            slope = np.array([misses @ (odds - centre), misses.sum()]) + TRUST * change
            return (np.logaddexp(0, z) - y * z).sum() + TRUST / 2 * change @ change, slope

        stretch, shift = minimize(cost, np.zeros(2), jac=True, bounds=[(-0.8, 3), (-5, 5)]).x
        return PlattScaling(1 + stretch, shift - stretch * centre)


@dataclass
class MulticlassLogLoss(_LogLoss):
    """For one of `count` classes. A prediction is a probability for each."""

    count: int
    kind = "multiclass"

    @property
    def boosting(self) -> dict[str, Any]:
        return {"objective": self.kind, "num_class": self.count}

    def guess(self, y: Floats) -> Floats:
        return (np.bincount(y.astype(int), minlength=self.count) + 1 / self.count) / (len(y) + 1)

    def as_columns(self, y: Floats) -> Floats:
        return np.asarray(np.eye(self.count)[y.astype(int)])

    def output(self, estimator: Any, x: Any) -> Floats:
        given = _probabilities(estimator, x)
        if given.shape[1] == self.count:
            return given
        full = np.zeros((len(given), self.count))  # a rare class may be absent from a fold
        full[:, estimator.classes_.astype(int)] = given
        return full

    def calibration(self, y: Floats, predicted: Floats) -> TemperatureScaling:
        def cost(power: float) -> float:
            scaled = TemperatureScaling(power)(predicted)
            return float(self.loss(y, scaled).sum() + TRUST * (power - 1) ** 2 / 2)

        best = minimize_scalar(cost, bounds=(0.2, 4), options={"xatol": 0.01})
        return TemperatureScaling(float(best.x))
