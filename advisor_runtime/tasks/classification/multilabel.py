"""Multilabel classification by binary relevance: a calibrated binary model for each label."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from pydantic import Field

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.made_up import sample_inputs
from advisor_runtime.explanation import explainers
from advisor_runtime.metrics.classification import (
    recall,
    roc_auc,
)
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.selection import Model
from advisor_runtime.model_selection.settings import SupervisedSettings
from advisor_runtime.model_selection.task import Metrics
from advisor_runtime.project.approach import Approach
from advisor_runtime.reporting.result import Evidence, Grid, Section
from advisor_runtime.tasks.supervised.task import CHECKS, SupervisedTask, narrowed
from advisor_runtime.utils.arrays import Floats

from .confusion import probability_columns, rare_classes
from .objectives import BinaryLogLoss


class Settings(SupervisedSettings):
    """The costs apply to every label alike; only their ratio matters."""

    cost_miss: float = Field(1, gt=0)
    cost_false_alarm: float = Field(1, gt=0)


class MultilabelClassification(SupervisedTask):
    """Candidates are tuned for each label, and selected by the log loss over all of them."""

    settings: Settings
    objective = BinaryLogLoss()
    unit = "the log-odds of each label"

    def __init__(self, data: Data, settings: SupervisedSettings, metrics: Metrics) -> None:
        super().__init__(data, costs := narrowed(settings, Settings), metrics)
        self.threshold = costs.cost_false_alarm / (costs.cost_false_alarm + costs.cost_miss)

    def labels(self, y: Floats) -> Any:
        return y.astype(int)

    def decide(self, predicted: Floats) -> Any:
        return (predicted >= self.threshold).astype(int)

    def probabilities(self, predicted: Floats) -> Floats:
        return predicted

    def classifier(self, model: Model) -> "MultilabelClassifier":
        """A model with the threshold that follows from the costs."""
        return MultilabelClassifier(model, self.classes, self.threshold)


@dataclass(frozen=True)
class MultilabelClassifier:
    """The model, its labels, and the probability from which a label is given."""

    model: Model
    classes: list[str]
    threshold: float

    def outputs(self, table: pl.DataFrame) -> pl.DataFrame:
        """Give each row its labels, joined by semicolons, and the probability of each."""
        scores = self.model.predict(table)
        given = [";".join(np.compress(row, self.classes)) for row in scores >= self.threshold]
        return pl.DataFrame(
            [pl.Series("prediction", given), *probability_columns(self.classes, scores)]
        )


def by_label(cv: CrossValidation[MultilabelClassification]) -> Evidence:
    """How each label fares."""
    task, rows = cv.task, []
    for name, y, scores in zip(task.classes, cv.y.T, cv.predictions().T, strict=True):
        given = scores >= task.threshold
        right = f"{cv.mean(y, given):.0%}" if given.any() else "never given"
        found = f"{cv.mean(given, y == 1):.0%}" if y.any() else ""
        rows.append([name, f"{y.sum():,.0f}", cv.resampler.score(roc_auc, y, scores), found, right])
    header = ["Label", "Rows", "AUC", "Found (recall)", "Right when given (precision)"]
    sentence = (
        f"Giving each of {len(task.classes)} labels from a probability of {task.threshold:.0%}, it "
        f"finds {cv.score(recall).value:.0%} of the true ones."
    )
    return Evidence(
        verdict=[sentence, *rare_classes(task.target)],
        sections=[Section("Label by label", [Grid(header, rows)])],
        facts={"classes": task.classes, "threshold": task.threshold},
    )


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows in which some labels rise with the inputs and the others fall."""
    table, signal = sample_inputs(settings)
    several = len(settings.target) > 1
    names = settings.target if several else settings.classes[:4] or ["first", "second", "third"]
    noise = np.random.default_rng(settings.seed + 1).logistic(size=(len(table), len(names)))
    present = 2 * np.outer(signal, (-1) ** np.arange(len(names))) + noise > 0.5
    if several:
        return table.hstack(pl.DataFrame(present.astype(int), names, orient="row"))
    cells = [";".join(np.compress(row, names)) or names[0] for row in present]
    return table.with_columns(pl.Series(settings.target[0], cells))


APPROACH = Approach(
    "multilabel",
    Settings,
    CHECKS,
    sample,
    MultilabelClassifier.outputs,
    weighted=True,
    explain=explainers.multilabel,
)
