"""Ordinal classification (Frank and Hall): a binary model for "above this step?" at each step."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.made_up import sample_inputs
from advisor_runtime.explanation import explainers
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.selection import Model
from advisor_runtime.model_selection.settings import SupervisedSettings
from advisor_runtime.model_selection.task import Metrics
from advisor_runtime.project.approach import Approach
from advisor_runtime.reporting.result import Evidence
from advisor_runtime.tasks.supervised.task import CHECKS, SupervisedTask
from advisor_runtime.utils.arrays import Floats

from .confusion import probability_columns
from .objectives import BinaryLogLoss


def _median(above: Floats) -> Any:
    """The step with half the probability on each side, which keeps the expected distance least."""
    return (above > 0.5).sum(axis=1)


def _by_step(above: Floats) -> Floats:
    above = -np.sort(-above, axis=1)  # separate models can cross
    return np.asarray(-np.diff(above, axis=1, prepend=1, append=0))


class OrdinalClassification(SupervisedTask):
    """Candidates are tuned for each step, and selected by the log loss over all of them."""

    objective = BinaryLogLoss()
    unit = "the log-odds"

    def __init__(self, data: Data, settings: SupervisedSettings, metrics: Metrics) -> None:
        super().__init__(data, settings, metrics)
        self.y = 1.0 * np.greater.outer(self.y, np.arange(len(self.classes) - 1))

    @property
    def outcomes(self) -> list[str]:
        return [f"Above {name}" for name in self.classes[:-1]]

    def labels(self, y: Floats) -> Any:
        return _median(y)

    def decide(self, predicted: Floats) -> Any:
        return _median(predicted)

    def probabilities(self, predicted: Floats) -> Floats:
        return _by_step(predicted)

    def classifier(self, model: Model) -> "OrdinalClassifier":
        """A model that gives each row its median step."""
        return OrdinalClassifier(model, self.classes)


@dataclass(frozen=True)
class OrdinalClassifier:
    """The model, and its classes from lowest to highest."""

    model: Model
    classes: list[str]

    def outputs(self, table: pl.DataFrame) -> pl.DataFrame:
        """Give each row its median class, and the probability of each."""
        above = self.model.predict(table)
        prediction = pl.Series("prediction", self.classes).gather(_median(above))
        return pl.DataFrame([prediction, *probability_columns(self.classes, _by_step(above))])


def steps_off(cv: CrossValidation[OrdinalClassification]) -> Evidence:
    """How often it is right, or nearly."""
    classes, distance = cv.task.classes, np.abs(_median(cv.y) - _median(cv.predictions()))
    sentence = (
        f"On the scale from {classes[0]} to {classes[-1]}, it is exactly right for "
        f"{cv.mean(distance == 0):.0%} of rows, within one step for {cv.mean(distance <= 1):.0%}."
    )
    return Evidence(verdict=[sentence])


def sample(settings: SupervisedSettings) -> pl.DataFrame:
    """Made-up rows whose step rises with the inputs."""
    table, signal = sample_inputs(settings)
    noisy = signal + np.random.default_rng(settings.seed + 1).normal(0, 0.5, len(table))
    classes = np.array(settings.classes or ["1", "2", "3", "4"])
    places = noisy.argsort().argsort() * len(classes) // len(table)
    return table.with_columns(pl.Series(settings.target[0], classes[places]))


APPROACH = Approach(
    "ordinal",
    SupervisedSettings,
    CHECKS,
    sample,
    OrdinalClassifier.outputs,
    weighted=True,
    explain=explainers.ordinal,
)
