"""Regression on a count: a Poisson model never predicts below zero, and expects spread to grow."""

from typing import Any

import numpy as np
import polars as pl
from scipy.special import xlogy
from sklearn.linear_model import PoissonRegressor

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.made_up import sample_inputs
from advisor_runtime.reporting.result import Result
from advisor_runtime.tasks.supervised.evaluation import Task
from advisor_runtime.tasks.supervised.models import Adjust, Method, fit_rungs
from advisor_runtime.tasks.supervised.quantities import METRICS, Settings, predict, train_quantity
from advisor_runtime.tasks.supervised.summary import CHECKS
from advisor_runtime.utils.arrays import Floats

__all__ = ["CHECKS", "Settings", "predict", "sample", "train"]


class Poisson:
    """The objective for a count."""

    @property
    def boosting(self) -> dict[str, Any]:
        return {"objective": "poisson", "poisson_max_delta_step": 0.2}

    def guess(self, y: Floats) -> Floats:
        return np.asarray(y.mean())

    def linear(self, x: Any, y: Floats, penalty: float, weights: Floats | None) -> Any:
        total = len(y) if weights is None else weights.sum()
        solver = "newton-cholesky" if x.shape[1] <= 300 else "lbfgs"
        alpha = penalty * max(1, y.mean()) / total
        return PoissonRegressor(alpha=alpha, solver=solver, max_iter=500).fit(x, y, weights)

    def output(self, estimator: Any, x: Any) -> Floats:
        # The log link would turn one extreme input into an astronomical count.
        return np.asarray(np.exp(estimator.intercept_ + np.minimum(x @ estimator.coef_, 8)))

    def loss(self, y: Floats, predicted: Floats) -> Floats:
        return np.asarray(2 * (xlogy(y, y / predicted.clip(1e-9)) - y + predicted))

    def calibration(self, y: Floats, predicted: Floats) -> Adjust:
        return np.asarray


def train(data: Data, settings: Settings, method: Method = fit_rungs) -> Result:
    """Climb the ladder by Poisson deviance. Intervals widen with the square root of the count."""
    return train_quantity(
        data,
        settings,
        Task(Poisson(), METRICS, method=method),
        growth=0.5,
        unit="the logarithm of the count",
    )


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows whose rate rises with the inputs."""
    table, signal = sample_inputs(settings)
    counts = np.random.default_rng(settings.seed + 1).poisson(np.exp(1 + 0.7 * signal))
    return table.with_columns(pl.Series(settings.target[0], counts))
