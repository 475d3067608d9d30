"""Classification where any number of labels can apply: a calibrated yes/no model for each."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from pydantic import Field

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.made_up import sample_inputs
from advisor_runtime.metrics.classification import average_precision, roc_auc
from advisor_runtime.metrics.metric import Formula, Metric, mean_of
from advisor_runtime.model_selection.selection import Model
from advisor_runtime.reporting.result import Grid, Result, Section
from advisor_runtime.tasks.supervised import settings as supervised
from advisor_runtime.tasks.supervised.classes import chance_columns, rare_classes
from advisor_runtime.tasks.supervised.evaluation import Evidence, Task, evaluate, usable_labels
from advisor_runtime.tasks.supervised.importance import written_out
from advisor_runtime.tasks.supervised.models import Method, fit_rungs
from advisor_runtime.tasks.supervised.per_column import fit_each
from advisor_runtime.tasks.supervised.probabilities import YesNo, calibration, enough_rows
from advisor_runtime.tasks.supervised.summary import CHECKS, summarise
from advisor_runtime.utils.arrays import Floats

__all__ = ["CHECKS", "Settings", "predict", "sample", "train"]


class Settings(supervised.Settings):
    """The costs apply to every label alike; only their ratio matters."""

    cost_miss: float = Field(1, gt=0)
    cost_false_alarm: float = Field(1, gt=0)


def _over_labels(formula: Formula) -> Formula:
    def mean(y: Floats, chances: Floats, weights: Floats) -> Floats:
        each = [formula(a, b, weights) for a, b in zip(y.T, chances.T, strict=True)]
        return np.asarray(np.nanmean(each, axis=0))

    return mean


def _task(threshold: float, method: Method) -> Task:
    def micro_f1(y: Floats, chances: Floats, weights: Floats) -> Floats:
        given = chances >= threshold
        return np.asarray(
            2 * weights @ (y * given).sum(axis=1) / (weights @ (y + given).sum(axis=1))
        )

    exact = mean_of(lambda y, p: 1.0 * (y == (p >= threshold)).all(axis=1))
    metrics = [
        Metric(
            "roc_auc",
            "Mean AUC",
            "How often a row with a label is ranked above one without.",
            "higher",
            _over_labels(roc_auc),
            ranks=True,
        ),
        Metric(
            "average_precision",
            "Mean average precision",
            "The share of given labels that are right, averaged over thresholds.",
            "higher",
            _over_labels(average_precision),
            ranks=True,
        ),
        Metric(
            "f1",
            "Micro F1",
            "A balance of precision and recall at the threshold.",
            "higher",
            micro_f1,
        ),
        Metric(
            "exact_match",
            "Exact match",
            "The share of rows with every label right.",
            "higher",
            exact,
        ),
    ]
    return Task(YesNo(), metrics, method=method, ladder=fit_each)


@dataclass(frozen=True)
class Predictor:
    """The model, its labels, and the chance from which a label is given."""

    model: Model
    classes: list[str]
    threshold: float


def train(data: Data, settings: Settings, method: Method = fit_rungs) -> Result:
    """Climb the ladder by the log loss over all labels."""
    labels = usable_labels(data, settings)
    threshold = settings.cost_false_alarm / (settings.cost_false_alarm + settings.cost_miss)
    evidence = evaluate(data, labels, _task(threshold, method), settings)
    y, chances = evidence.y, evidence.predicted
    model = Predictor(evidence.final.chosen.model, labels.classes, threshold)
    meaning = (
        f"Giving each of {len(labels.classes)} labels from a chance of {threshold:.0%}, it finds "
        f"{(chances[y == 1] >= threshold).mean():.0%} of the true ones."
    )
    plot, calibrated = calibration(evidence, settings, y, chances)
    sections = [Section("Can the chances be believed?", [plot]), _by_label(evidence, model)]
    if evidence.final.chosen.name == "linear":
        sections.append(written_out(model.model, labels.classes, "the log-odds of each label"))
    checks = [calibrated, enough_rows(evidence, y, chances)]
    facts = {"classes": labels.classes, "threshold": threshold}
    return summarise(
        evidence, settings, model, [meaning, *rare_classes(labels)], {}, sections, checks, facts
    )


def _by_label(evidence: Evidence, model: Predictor) -> Section:
    auc, rows = Metric("", "", "", "higher", roc_auc, ranks=True), []
    for name, y, chances in zip(model.classes, evidence.y.T, evidence.predicted.T, strict=True):
        given = chances >= model.threshold
        precision = f"{y[given].mean():.0%}" if given.any() else "never given"
        recall = f"{given[y == 1].mean():.0%}" if y.any() else ""
        rows.append(
            [name, f"{y.sum():,.0f}", evidence.resampler.score(auc, y, chances), recall, precision]
        )
    header = ["Label", "Rows", "AUC", "Found (recall)", "Right when given (precision)"]
    return Section("Label by label", [Grid(header, rows)])


def predict(predictor: Predictor, table: pl.DataFrame) -> pl.DataFrame:
    """Give each row its labels, joined by semicolons, and the chance of each."""
    chances = predictor.model.predict(table)
    given = [
        ";".join(np.compress(row, predictor.classes)) for row in chances >= predictor.threshold
    ]
    return pl.DataFrame(
        [pl.Series("prediction", given), *chance_columns(predictor.classes, chances)]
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
