"""Classification into one of several classes, with a calibrated chance for each."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import polars as pl
from pydantic import Field
from scipy.optimize import minimize_scalar
from scipy.special import softmax

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.made_up import sample_inputs
from advisor_runtime.metrics.metric import Metric, mean_of
from advisor_runtime.model_selection.selection import Model
from advisor_runtime.reporting.result import Result, Section
from advisor_runtime.tasks.supervised import settings as supervised
from advisor_runtime.tasks.supervised.classes import chance_columns, confusion, rare_classes
from advisor_runtime.tasks.supervised.evaluation import Task, evaluate, usable_labels
from advisor_runtime.tasks.supervised.importance import written_out
from advisor_runtime.tasks.supervised.models import Method, fit_rungs
from advisor_runtime.tasks.supervised.probabilities import (
    EDGE,
    TRUST,
    calibration,
    enough_rows,
    logistic,
)
from advisor_runtime.tasks.supervised.summary import CHECKS, summarise
from advisor_runtime.utils.arrays import Floats

__all__ = ["CHECKS", "Settings", "predict", "sample", "train"]


class Settings(supervised.Settings):
    """A row goes to review when its likeliest class has less than `review_below` of a chance."""

    when_unsure: Literal["review", "decide"] = "review"
    review_below: float = Field(0.6, ge=0, le=1)


@dataclass(frozen=True)
class Temperature:
    """Sharpen or soften the chances, which never changes the likeliest class."""

    power: float

    def __call__(self, chances: Floats) -> Floats:
        return np.asarray(softmax(self.power * np.log(chances.clip(EDGE)), axis=1))


@dataclass(frozen=True)
class OneOf:
    """The objective for one of `count` classes."""

    count: int

    @property
    def boosting(self) -> dict[str, Any]:
        return {"objective": "multiclass", "num_class": self.count}

    def guess(self, y: Floats) -> Floats:
        return (np.bincount(y.astype(int), minlength=self.count) + 1 / self.count) / (len(y) + 1)

    def linear(self, x: Any, y: Floats, penalty: float, weights: Floats | None) -> Any:
        return logistic(x, y, penalty, weights)

    def output(self, estimator: Any, x: Any) -> Floats:
        chances = np.zeros((x.shape[0], self.count))  # a rare class may be absent from a fold
        chances[:, estimator.classes_.astype(int)] = estimator.predict_proba(x)
        return chances

    def loss(self, y: Floats, predicted: Floats) -> Floats:
        return np.asarray(-np.log(predicted[np.arange(len(y)), y.astype(int)].clip(1e-4)))

    def calibration(self, y: Floats, predicted: Floats) -> Temperature:
        def cost(power: float) -> float:
            return float(
                self.loss(y, Temperature(power)(predicted)).sum() + TRUST * (power - 1) ** 2 / 2
            )

        return Temperature(float(minimize_scalar(cost, bounds=(0.2, 4), options={"xatol": 0.01}).x))


def _tallies(y: Floats, chances: Floats, weights: Floats) -> tuple[Floats, Floats, Floats]:
    """For each class that occurs: its rows, the rows it was given to, and those that were right."""
    classes = np.unique(y)
    actual, given = np.equal.outer(y, classes), np.equal.outer(chances.argmax(axis=1), classes)
    return weights @ actual, weights @ given, weights @ (actual & given)


def _balanced_accuracy(y: Floats, chances: Floats, weights: Floats) -> Floats:
    actual, _, right = _tallies(y, chances, weights)
    return np.asarray(np.nanmean(right / actual, axis=1))


def _macro_f1(y: Floats, chances: Floats, weights: Floats) -> Floats:
    actual, given, right = _tallies(y, chances, weights)
    return np.asarray(np.nanmean(2 * right / (actual + given), axis=1))


METRICS = [
    Metric(
        "accuracy",
        "Accuracy",
        "The share of rows given the right class.",
        "higher",
        mean_of(lambda y, p: 1.0 * (p.argmax(axis=1) == y)),
    ),
    Metric(
        "balanced_accuracy",
        "Balanced accuracy",
        "The same, with rare classes counting as much as common ones.",
        "higher",
        _balanced_accuracy,
    ),
    Metric(
        "macro_f1",
        "Macro F1",
        "A balance of precision and recall, averaged over classes.",
        "higher",
        _macro_f1,
    ),
]


@dataclass(frozen=True)
class Predictor:
    """The model, its classes, and when to ask a person."""

    model: Model
    classes: list[str]
    review_below: float


def train(data: Data, settings: Settings, method: Method = fit_rungs) -> Result:
    """Climb the ladder by log loss."""
    labels = usable_labels(data, settings)
    objective = OneOf(len(labels.classes))
    log_loss = Metric(
        "log_loss",
        "Log loss",
        "The error of the chances; 0 is perfect.",
        "lower",
        mean_of(objective.loss),
    )
    lopsided = objective.guess(labels.values[labels.known]).max() > 0.8  # accuracy would flatter
    metrics = [METRICS[1], METRICS[0], METRICS[2]] if lopsided else METRICS
    evidence = evaluate(
        data, labels, Task(objective, [*metrics, log_loss], stratify=True, method=method), settings
    )

    y, chances = evidence.y.astype(int), evidence.predicted
    given, right = chances.argmax(axis=1), chances.argmax(axis=1) == y
    review_below = settings.review_below if settings.when_unsure == "review" else 0
    model = Predictor(evidence.final.chosen.model, labels.classes, review_below)
    meaning = (
        f"It picks the right one of {len(labels.classes)} classes for {right.mean():.0%} of rows."
    )
    if 0 < (sure := chances.max(axis=1) >= review_below).mean() < 1:
        meaning += f" With {1 - sure.mean():.0%} sent to review, "
        meaning += f"{right[sure].mean():.0%} of the rest are right."
    plot, calibrated = calibration(evidence, settings, 1.0 * right, chances.max(axis=1))
    sections = [
        Section("Can the chances be believed?", [plot]),
        confusion(labels.classes, y, given),
    ]
    if evidence.final.chosen.name == "linear" and (settings.explainable or objective.count <= 6):
        sections.append(written_out(model.model, labels.classes, "the log-odds of each class"))
    checks = [calibrated, enough_rows(evidence, np.eye(objective.count)[y], chances)]
    meanings = [meaning, *rare_classes(labels)]
    return summarise(
        evidence, settings, model, meanings, {}, sections, checks, {"classes": labels.classes}
    )


def predict(predictor: Predictor, table: pl.DataFrame) -> pl.DataFrame:
    """Give each row its likeliest class, that class's chance, every chance, and what to do."""
    chances = predictor.model.predict(table)
    best = chances.max(axis=1)
    return pl.DataFrame(
        [
            pl.Series("prediction", predictor.classes).gather(chances.argmax(axis=1)),
            pl.Series("score", best),
            *chance_columns(predictor.classes, chances),
            pl.Series("action", np.where(best < predictor.review_below, "review", "act")),
        ]
    )


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows whose class follows the inputs, with some noise."""
    table, signal = sample_inputs(settings)
    noisy = signal + np.random.default_rng(settings.seed + 1).normal(0, 0.5, len(table))
    classes = np.array(settings.classes[:5] or ["first", "second", "third"])
    places = noisy.argsort().argsort() * len(classes) // len(table)
    return table.with_columns(pl.Series(settings.target[0], classes[places]))
