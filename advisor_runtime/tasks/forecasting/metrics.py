"""Metrics of forecasting: sMAPE, MASE, RMSSE and MAE."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from advisor_runtime.metrics import regression
from advisor_runtime.metrics.metric import Metric
from advisor_runtime.metrics.ratios import ratio
from advisor_runtime.utils.arrays import Floats


@dataclass(frozen=True)
class ForecastMetric(Metric):
    """An average of losses. Its formula takes their totals and counts, as `ratio` does."""

    # Of the truth, the forecast, and each series' usual change in a season.
    loss: Callable[[Floats, Floats, Floats], Floats] = field(kw_only=True)
    unit: str = field(default="", kw_only=True)  # for the verdict


def _symmetric_percent(truth: Floats, forecast: Floats, _: Floats) -> Floats:
    size = np.maximum(np.abs(truth) + np.abs(forecast), 1e-300)
    return np.asarray(200 * np.abs(truth - forecast) / size)


smape = ForecastMetric(
    "smape",
    "sMAPE",
    "The error as a percentage of the value, 0 to 200.",
    "lower",
    ratio,
    loss=_symmetric_percent,
    unit="percent of the value",
)
mase = ForecastMetric(
    "mase",
    "MASE",
    "The error, over the usual change in a season.",
    "lower",
    ratio,
    loss=lambda truth, forecast, scale: np.abs(truth - forecast) / scale,
    unit="times the usual change",
)
rmsse = ForecastMetric(
    "rmsse",
    "scaled RMSE",
    "Like MASE, with large errors counting more. It stays fair when values reach 0.",
    "lower",
    lambda y, terms, weights: ratio(y, terms, weights) ** 0.5,
    loss=lambda truth, forecast, scale: ((truth - forecast) / scale) ** 2,
    unit="times the usual change",
)
# The same score as a regression's, from totals, which is far quicker on many series.
mae = ForecastMetric(
    regression.mae.name,
    regression.mae.label,
    "The average error, in the series' own unit.",
    "lower",
    ratio,
    loss=lambda truth, forecast, _: np.abs(truth - forecast),
    unit="in the series' own unit",
)
