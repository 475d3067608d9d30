"""Multiclass classification, with a calibrated probability for each class."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import polars as pl
from pydantic import Field

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.made_up import sample_inputs
from advisor_runtime.explanation import explainers
from advisor_runtime.metrics.classification import (
    accuracy,
    balanced_accuracy,
)
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.selection import Model
from advisor_runtime.model_selection.settings import SupervisedSettings
from advisor_runtime.model_selection.task import Metrics
from advisor_runtime.project.approach import Approach
from advisor_runtime.reporting.result import Evidence
from advisor_runtime.tasks.supervised.task import CHECKS, SupervisedTask, narrowed
from advisor_runtime.utils.arrays import Floats

from .confusion import probability_columns
from .objectives import MulticlassLogLoss


class Settings(SupervisedSettings):
    """A row goes to review when its likeliest class has a probability under `review_below`."""

    when_unsure: Literal["review", "decide"] = "review"
    review_below: float = Field(0.6, ge=0, le=1)


class MulticlassClassification(SupervisedTask):
    """Candidates are tuned and selected by log loss, and calibrated by temperature scaling."""

    settings: Settings
    unit = "the log-odds of each class"

    def __init__(self, data: Data, settings: SupervisedSettings, metrics: Metrics) -> None:
        super().__init__(data, narrowed(settings, Settings), metrics)
        self.objective, self.strata = MulticlassLogLoss(len(self.classes)), self.y
        lopsided = np.bincount(self.y.astype(int), self.data.weights).max() > 0.8 * len(self.y)
        # Accuracy would flatter a model of such a target.
        if lopsided and self.metrics[0] == accuracy and balanced_accuracy in self.metrics:
            self.metrics = list(dict.fromkeys([balanced_accuracy, *self.metrics]))

    def labels(self, y: Floats) -> Any:
        return y.astype(int)

    def decide(self, predicted: Floats) -> Any:
        return predicted.argmax(axis=1)

    def probabilities(self, predicted: Floats) -> Floats:
        return predicted

    def classifier(self, model: Model) -> "RejectOptionClassifier":
        """A model that sends a row to review when its likeliest class is in doubt."""
        review = self.settings.when_unsure == "review"
        return RejectOptionClassifier(model, self.classes, self.settings.review_below * review)


@dataclass(frozen=True)
class RejectOptionClassifier:
    """The model, its classes, and when to ask a person."""

    model: Model
    classes: list[str]
    review_below: float

    def outputs(self, table: pl.DataFrame) -> pl.DataFrame:
        """Give each row its likeliest class, its probability, every class's, and what to do."""
        probabilities = self.model.predict(table)
        best = probabilities.max(axis=1)
        return pl.DataFrame(
            [
                pl.Series("prediction", self.classes).gather(probabilities.argmax(axis=1)),
                pl.Series("score", best),
                *probability_columns(self.classes, probabilities),
                pl.Series("action", np.where(best < self.review_below, "review", "act")),
            ]
        )


def accuracy_after_review(cv: CrossValidation[MulticlassClassification]) -> Evidence:
    """How often it is right, on all rows and on those that it does not send to review."""
    probabilities, count = cv.predictions(), len(cv.task.classes)
    right = probabilities.argmax(axis=1) == cv.y
    sure = probabilities.max(axis=1) >= cv.task.classifier(cv.model).review_below
    sentence = f"It picks the right one of {count} classes for {cv.mean(right):.0%} of rows."
    if 0 < sure.mean() < 1:
        sentence += f" With {1 - cv.mean(sure):.0%} sent to review, "
        sentence += f"{cv.mean(right, sure):.0%} of the rest are right."
    return Evidence(verdict=[sentence])


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows whose class follows the inputs, with some noise."""
    table, signal = sample_inputs(settings)
    noisy = signal + np.random.default_rng(settings.seed + 1).normal(0, 0.5, len(table))
    classes = np.array(settings.classes[:5] or ["first", "second", "third"])
    places = noisy.argsort().argsort() * len(classes) // len(table)
    return table.with_columns(pl.Series(settings.target[0], classes[places]))


APPROACH = Approach(
    "multiclass",
    Settings,
    CHECKS,
    sample,
    RejectOptionClassifier.outputs,
    weighted=True,
    explain=explainers.multiclass,
)
