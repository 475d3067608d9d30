"""Learning a quantity: its scores, prediction intervals and report."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from pydantic import Field

from advisor_runtime.data.dataset import Data
from advisor_runtime.data_checks import sample_size
from advisor_runtime.metrics.metric import Metric, Score, figure, mean_of
from advisor_runtime.model_selection.selection import Model
from advisor_runtime.reporting.result import Check, Plot, Result, Section
from advisor_runtime.utils.arrays import Floats

from . import settings as supervised
from .evaluation import Evidence, Fitted, Task, evaluate, usable_labels
from .importance import written_out
from .summary import summarise


class Settings(supervised.Settings):
    """`coverage` is the share of true values that the prediction intervals should hold."""

    coverage: float = Field(0.9, gt=0, lt=1)


def _mse(y: Floats, predicted: Floats, weights: Floats) -> Floats:
    return np.asarray(weights @ (y - predicted) ** 2 / weights.sum(axis=1))


def _r2(y: Floats, predicted: Floats, weights: Floats) -> Floats:
    centred = y - y.mean()
    variance = _mse(centred, 0 * y, weights) - (weights @ centred / weights.sum(axis=1)) ** 2
    return np.asarray(1 - _mse(y, predicted, weights) / variance)


METRICS = [
    Metric(
        "rmse",
        "RMSE",
        "The size of an error, with large ones counting more.",
        "lower",
        lambda y, p, w: _mse(y, p, w) ** 0.5,
    ),
    Metric(
        "mae", "MAE", "The average size of an error.", "lower", mean_of(lambda y, p: np.abs(y - p))
    ),
    Metric("r2", "R²", "The share of the variation that the model explains.", "higher", _r2),
]


@dataclass(frozen=True)
class Predictor:
    """A model with split-conformal intervals: as wide as its held-out errors turned out to be."""

    model: Model
    margin: float
    growth: float  # intervals widen as the prediction to this power
    floor: float

    @classmethod
    def around(cls, fitted: Fitted, coverage: float, growth: float) -> "Predictor":
        """Size the intervals from the inner folds."""
        y, inner = fitted.inner_y, fitted.chosen.inner
        errors = np.sort(np.abs(y - inner) / (np.abs(inner) + 1) ** growth)
        rank = min(int(np.ceil((len(y) + 1) * coverage)), len(y))
        return cls(fitted.chosen.model, errors[rank - 1], growth, 0 if y.min() >= 0 else -np.inf)

    def bounds(self, predicted: Floats) -> tuple[Floats, Floats]:
        """The low and high ends of each interval."""
        reach = self.margin * (np.abs(predicted) + 1) ** self.growth
        return np.minimum(predicted, np.maximum(predicted - reach, self.floor)), predicted + reach


def train_quantity(data: Data, settings: Settings, task: Task, growth: float, unit: str) -> Result:
    """Evaluate the ladder and its intervals; `unit` is what the linear model's weights move."""
    evidence = evaluate(data, usable_labels(data, settings), task, settings)
    parts = np.split(
        evidence.predicted, np.cumsum([len(fold.test) for fold in evidence.folds])[:-1]
    )
    ends = [
        Predictor.around(fitted, settings.coverage, growth).bounds(predicted)
        for fitted, predicted in zip(evidence.fits, parts, strict=True)
    ]
    low, high = np.concatenate(ends, axis=1)
    inside = ((low <= evidence.y) & (evidence.y <= high)).astype(float)
    covered = evidence.resampler.mean(inside)
    target, model = settings.target[0], Predictor.around(evidence.final, settings.coverage, growth)
    width, held = float(np.mean(high - low)), f"{settings.coverage:.0%} intervals"
    error = figure(METRICS[1](evidence.y, evidence.predicted))
    meaning = (
        f"Predictions of {target} are off by {error} on average. The {held} are about "
        f"{figure(width)} wide, and held {covered.value:.0%} of true values."
    )
    enough = (
        covered.high or covered.value
    ) >= settings.coverage - settings.limits.calibration_error
    r2 = float(np.clip(METRICS[2](evidence.y, evidence.predicted), 0.15, 0.85))
    sections = [_errors(evidence, target)]
    if evidence.final.chosen.name == "linear":
        sections.append(written_out(model.model, [target], unit))
    return summarise(
        evidence,
        settings,
        model,
        [meaning],
        {"interval_coverage": covered, "interval_width": Score(width)},
        sections,
        [
            Check.of("calibration", enough, f"The {held} held {covered} of true values."),
            evidence.rows_against(lambda size: sample_size.rows_for_number(size, r2)),
        ],
        {},
    )


def _errors(evidence: Evidence, target: str) -> Section:
    shown = np.random.default_rng(0).permutation(len(evidence.y))[:1_000]
    predicted, y = evidence.predicted[shown], evidence.y[shown]

    def draw(axes: Any) -> None:
        axes.axhline(0, linestyle=":", color="grey")
        axes.plot(predicted, y - predicted, ".", alpha=0.4, markeredgewidth=0)
        axes.set(xlabel=f"Predicted {target}", ylabel="Actual minus predicted")

    caption = "Held-out errors. A slope is a bias; a fan means that some predictions are less sure."
    return Section("Where it goes wrong", [Plot(caption, draw)])


def predict(predictor: Predictor, table: pl.DataFrame) -> pl.DataFrame:
    """Give each row a prediction and the interval around it."""
    predicted = predictor.model.predict(table)
    low, high = predictor.bounds(predicted)
    return pl.DataFrame({"prediction": predicted, "prediction_low": low, "prediction_high": high})
