"""Regression: predict a number, with an interval."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from sklearn.linear_model import Ridge

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.made_up import sample_inputs
from advisor_runtime.reporting.result import Result
from advisor_runtime.tasks.supervised.evaluation import Task
from advisor_runtime.tasks.supervised.models import Method, fit_rungs
from advisor_runtime.tasks.supervised.quantities import METRICS, Settings, predict, train_quantity
from advisor_runtime.tasks.supervised.summary import CHECKS
from advisor_runtime.utils.arrays import Floats

__all__ = ["CHECKS", "Settings", "predict", "sample", "train"]


@dataclass(frozen=True)
class AtLeast:
    """A target that has never been negative is not predicted to be."""

    floor: float

    def __call__(self, predicted: Floats) -> Floats:
        return np.maximum(predicted, self.floor)


class SquaredError:
    """The objective for a number."""

    @property
    def boosting(self) -> dict[str, Any]:
        return {"objective": "regression"}

    def guess(self, y: Floats) -> Floats:
        return np.asarray(y.mean())

    def linear(self, x: Any, y: Floats, penalty: float, weights: Floats | None) -> Any:
        return Ridge(alpha=penalty).fit(x, y, weights)

    def output(self, estimator: Any, x: Any) -> Floats:
        return np.asarray(estimator.predict(x))

    def loss(self, y: Floats, predicted: Floats) -> Floats:
        return (y - predicted) ** 2

    def calibration(self, y: Floats, predicted: Floats) -> AtLeast:
        return AtLeast(0 if min(y.min(), y.mean() - y.std()) >= 0 or y.min() == 0 else -np.inf)


def train(data: Data, settings: Settings, method: Method = fit_rungs) -> Result:
    """Climb the ladder by squared error."""
    return train_quantity(
        data,
        settings,
        Task(SquaredError(), METRICS, method=method),
        growth=0,
        unit="the prediction",
    )


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows in which the inputs explain about two thirds of the target."""
    table, signal = sample_inputs(settings)
    noise = np.random.default_rng(settings.seed + 1).normal(0, 0.7, len(table))
    return table.with_columns(pl.Series(settings.target[0], (100 + 15 * (signal + noise)).round(1)))
