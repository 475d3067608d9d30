"""Classes in an order, such as ratings: a yes/no model for "above this step?" at every step."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.made_up import sample_inputs
from advisor_runtime.metrics.metric import Metric, mean_of
from advisor_runtime.model_selection.selection import Model
from advisor_runtime.reporting.result import Result, Section
from advisor_runtime.tasks.supervised.classes import chance_columns, confusion, rare_classes
from advisor_runtime.tasks.supervised.evaluation import Task, evaluate, usable_labels
from advisor_runtime.tasks.supervised.importance import written_out
from advisor_runtime.tasks.supervised.models import Method, fit_rungs
from advisor_runtime.tasks.supervised.per_column import fit_each
from advisor_runtime.tasks.supervised.probabilities import YesNo, calibration, enough_rows
from advisor_runtime.tasks.supervised.settings import Settings
from advisor_runtime.tasks.supervised.summary import CHECKS, summarise
from advisor_runtime.utils.arrays import Floats

__all__ = ["CHECKS", "Settings", "predict", "sample", "train"]


def _median(above: Floats) -> Floats:
    """The step with half the chance on each side, which keeps the expected distance least."""
    return np.asarray((above > 0.5).sum(axis=1), dtype=float)


def _distance(y: Floats, above: Floats) -> Floats:
    return np.abs(_median(y) - _median(above))


TASK = Task(
    YesNo(),
    [
        Metric(
            "mae",
            "Mean steps off",
            "How many steps a prediction is from the truth.",
            "lower",
            mean_of(_distance),
        ),
        Metric(
            "accuracy",
            "Accuracy",
            "The share of rows given exactly the right step.",
            "higher",
            mean_of(lambda y, p: (_distance(y, p) == 0).astype(float)),
        ),
        Metric(
            "within_one",
            "Within one step",
            "The share of rows at most one step off.",
            "higher",
            mean_of(lambda y, p: (_distance(y, p) <= 1).astype(float)),
        ),
    ],
    ladder=fit_each,
)


@dataclass(frozen=True)
class Predictor:
    """The model, and its classes from lowest to highest."""

    model: Model
    classes: list[str]


def train(data: Data, settings: Settings, method: Method = fit_rungs) -> Result:
    """Climb the ladder by the log loss over all steps."""
    labels = usable_labels(data, settings)
    above = np.greater.outer(labels.values, np.arange(len(labels.classes) - 1))
    steps = replace(labels, values=np.where(labels.known[:, None], above, np.nan))
    evidence = evaluate(data, steps, replace(TASK, method=method), settings)

    y, chances = evidence.y, evidence.predicted
    model = Predictor(evidence.final.chosen.model, labels.classes)
    distance = _distance(y, chances)
    meaning = (
        f"On the scale from {labels.classes[0]} to {labels.classes[-1]}, it is exactly right for "
        f"{np.mean(distance == 0):.0%} of rows, within one step for {np.mean(distance <= 1):.0%}."
    )
    plot, calibrated = calibration(evidence, settings, y, chances)
    sections = [
        Section("Can the chances be believed?", [plot]),
        confusion(labels.classes, _median(y).astype(int), _median(chances).astype(int)),
    ]
    if evidence.final.chosen.name == "linear":
        outcomes = [f"Above {name}" for name in labels.classes[:-1]]
        sections.append(written_out(model.model, outcomes, "the log-odds"))
    checks = [calibrated, enough_rows(evidence, y, chances)]
    meanings = [meaning, *rare_classes(labels)]
    return summarise(
        evidence, settings, model, meanings, {}, sections, checks, {"classes": labels.classes}
    )


def predict(predictor: Predictor, table: pl.DataFrame) -> pl.DataFrame:
    """Give each row its median class, and the chance of each."""
    above = -np.sort(-predictor.model.predict(table), axis=1)  # separate models can cross
    chances = -np.diff(above, axis=1, prepend=1, append=0)
    prediction = pl.Series("prediction", predictor.classes).gather(_median(above).astype(int))
    return pl.DataFrame([prediction, *chance_columns(predictor.classes, chances)])


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows whose step rises with the inputs."""
    table, signal = sample_inputs(settings)
    noisy = signal + np.random.default_rng(settings.seed + 1).normal(0, 0.5, len(table))
    classes = np.array(settings.classes or ["1", "2", "3", "4"])
    places = noisy.argsort().argsort() * len(classes) // len(table)
    return table.with_columns(pl.Series(settings.target[0], classes[places]))
