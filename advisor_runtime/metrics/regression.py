"""Metrics of regression. Each formula scores many resamples at once."""

import numpy as np

from advisor_runtime.utils.arrays import Floats

from .metric import Metric, mean_of

_mse = mean_of(lambda y, predicted: (y - predicted) ** 2)


def _r2(y: Floats, predicted: Floats, weights: Floats) -> Floats:
    centred = y - y.mean()
    variance = _mse(centred, 0 * y, weights) - (weights @ centred / weights.sum(axis=1)) ** 2
    return np.asarray(1 - _mse(y, predicted, weights) / variance)


rmse = Metric(
    "rmse",
    "RMSE",
    "The size of an error, with large ones counting more.",
    "lower",
    lambda y, predicted, weights: _mse(y, predicted, weights) ** 0.5,
    on_decisions=True,
)
mae = Metric(
    "mae",
    "MAE",
    "The average size of an error.",
    "lower",
    mean_of(lambda y, predicted: np.abs(y - predicted)),
    on_decisions=True,
)
r2 = Metric(
    "r2",
    "R²",
    "The share of the variation that the model explains.",
    "higher",
    _r2,
    on_decisions=True,
)
