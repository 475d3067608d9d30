"""The confusion matrix, class by class."""

import numpy as np
import polars as pl

from advisor_runtime.data.labels import Labels
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.reporting.result import Evidence, Grid, Section
from advisor_runtime.tasks.supervised.task import SupervisedTask
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import listed

FEW = 5


def rare_classes(labels: Labels) -> list[str]:
    """Name the classes with too few rows to learn or to test, and say what was done."""
    known = labels.values[labels.known]
    counts = known.sum(axis=0) if known.ndim == 2 else np.bincount(known.astype(int))
    rare = [
        f"{name} ({count:.0f} row{'s' * int(count > 1)})"
        for name, count in zip(labels.classes, counts, strict=False)
        if 0 < count < FEW
    ]
    kept = "These stay in the model and count in the score, but expect them to be missed."
    return [f"Too few rows to learn from: {listed(rare)}. {kept}"] if rare else []


def confusion_matrix(cv: CrossValidation[SupervisedTask]) -> Evidence:
    """Show how each class fares, and what it is mistaken for."""
    classes = cv.task.classes
    actual, predicted = cv.task.labels(cv.y), cv.task.decide(cv.predictions())
    counts = np.zeros((len(classes), len(classes)))
    np.add.at(counts, (actual.astype(int), predicted.astype(int)), cv.resampler.sampling)
    rows = []
    for at, name in enumerate(classes):
        total, called, right = counts[at].sum(), counts[:, at].sum(), counts[at, at]
        wrong = np.where(np.arange(len(classes)) == at, 0, counts[at])
        rows.append(
            [
                name,
                f"{total:,.0f}",
                f"{right / total:.0%}" if total else "",
                f"{right / called:.0%}" if called else "never given",
                f"{classes[wrong.argmax()]} ({wrong.max():,.0f})" if wrong.any() else "",
            ]
        )
    header = [
        "Class",
        "Rows",
        "Found (recall)",
        "Right when given (precision)",
        "Most mistaken for",
    ]
    return Evidence(
        verdict=rare_classes(cv.task.target),
        sections=[Section("Where it goes wrong", [Grid(header, rows)])],
        facts={"classes": classes},
    )


def probability_columns(classes: list[str], probabilities: Floats) -> list[pl.Series]:
    """A `p_CLASS` column for each class."""
    return [pl.Series(f"p_{name}", p) for name, p in zip(classes, probabilities.T, strict=True)]
