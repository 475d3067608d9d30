"""What depends on the kind of target, when an estimator is fitted and judged."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import has_fit_parameter

from advisor_runtime.data.dataset import Encoder, Style
from advisor_runtime.utils.arrays import Floats

from .selection import Model

if TYPE_CHECKING:
    from .training_set import TrainingSet

Adjust = Callable[[Floats], Floats]


class Objective(ABC):
    """The bridge between a task's `y` and scikit-learn's interface."""

    kind: str  # LightGBM's name for it, such as "binary" or "poisson"

    @property
    def boosting(self) -> dict[str, Any]:
        """LightGBM's parameters for it."""
        return {"objective": self.kind}

    @abstractmethod
    def guess(self, y: Floats) -> Floats:
        """The best constant prediction."""

    @abstractmethod
    def loss(self, y: Floats, predicted: Floats) -> Floats:
        """How wrong each prediction is. Tuning and selection go by it."""

    @abstractmethod
    def linear(self, alpha: float) -> Any:
        """An unfitted linear model for it, with a ridge penalty."""

    def as_columns(self, y: Floats) -> Floats:
        """The target as the inputs of a regression, such as one that imputes a blank."""
        return y.reshape(len(y), -1)

    def can_learn(self, y: Floats) -> bool:
        """False where an estimator has nothing to go on, as with one class."""
        return bool(np.ptp(y))

    def fit(self, estimator: Any, x: Any, y: Floats, weights: Floats | None = None) -> Any:
        """Fit an estimator in place, and return it. One that takes no weights goes without."""
        last, path, key = estimator, "", "sample_weight"
        while isinstance(last, Pipeline):
            path, last = f"{path}{last.steps[-1][0]}__", last[-1]
        weighs = weights is not None and has_fit_parameter(last, key)
        estimator.fit(x, y, **({path + key: weights} if weighs else {}))
        return estimator

    def output(self, estimator: Any, x: Any) -> Floats:
        """A fitted estimator's predictions, in the form that `loss` takes."""
        return np.asarray(estimator.predict(x), dtype=float)

    def calibration(self, y: Floats, predicted: Floats) -> Adjust:
        """Learn a correction from out-of-fold predictions."""
        return np.asarray

    def calibrate(
        self, training: "TrainingSet", model: Model, out_of_fold: Floats
    ) -> tuple[Model, Floats]:
        """Apply that correction to a model, and to those predictions."""
        rows = training.representative
        adjust = self.calibration(training.inner_y[rows], out_of_fold[rows])
        return Calibrated(model, adjust), adjust(out_of_fold)

    def recalibrate(
        self, training: "TrainingSet", model: Model, predicted: Floats
    ) -> tuple[Model, Floats]:
        """Correct a finished model on rows from elsewhere, whose level may be far from its own."""
        return self.calibrate(training, model, predicted)


@dataclass(frozen=True)
class EncodedModel:
    """A fitted estimator behind its encoder."""

    encoder: Encoder
    estimator: Any
    objective: Objective
    style: Style | None = None  # of the encoder, if the estimator can be refitted behind another

    def predict(self, table: pl.DataFrame) -> Floats:
        return self.objective.output(self.estimator, self.encoder.transform(table))


@dataclass(frozen=True)
class Calibrated:
    """A model with its correction."""

    model: Model
    adjust: Adjust

    def predict(self, table: pl.DataFrame) -> Floats:
        return self.adjust(self.model.predict(table))


@dataclass(frozen=True)
class Constant:
    """The same prediction for every row."""

    value: Floats

    def predict(self, table: pl.DataFrame) -> Floats:
        return np.full((len(table), *np.shape(self.value)), self.value)
