"""The live score of a classifier or a regression, from the columns that `predict` adds."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import matched
from advisor_runtime.data.labels import Labels, read_labels
from advisor_runtime.metrics.classification import accuracy, balanced_accuracy, roc_auc
from advisor_runtime.metrics.metric import Metric, mean_of
from advisor_runtime.metrics.regression import mae, rmse
from advisor_runtime.settings import Settings
from advisor_runtime.utils.arrays import Floats

from .live_score import MIN_EACH, LiveScoring, compare, require
from .new_data import Labelled
from .verdict import Live

MIN_ROWS = 30
SHARES = {
    "recall": "the share of yeses that it flags",
    "precision": "the share of its flags that are right",
}


def outcome_columns(settings: Settings) -> list[str]:
    """The columns that hold the outcome."""
    return settings.target


def judge(new: Labelled) -> list[Live]:
    """Pair each label with what the metric needs of the prediction."""
    metric, reported = new.reported(_scorable(new))
    labels = read_labels(new.data.table, new.settings.model_copy(update=_as_in_training(new)))
    require(labels.known.sum(), MIN_ROWS, "rows with a label")
    y, known = labels.values, np.flatnonzero(labels.known)
    if metric.name == "roc_auc":
        y, predicted = _probabilities(labels, new.added)
        yeses = y[known].sum(axis=0)
        require(np.minimum(yeses, len(known) - yeses).max(), MIN_EACH, "rows of each outcome")
    elif labels.classes:
        places = {key: at for at, key in enumerate(labels.classes)}
        predicted = (
            matched(new.added["prediction"], places).replace_strict(places, default=-1).to_numpy()
        )
    else:
        predicted = new.added["prediction"].to_numpy()
    live = compare(
        replace(metric, meaning=""), y[known], predicted[known], new.units[known], reported
    )
    return [live, *_at_threshold(new, labels)]


def _scorable(new: Labelled) -> list[Metric]:
    classes, output = new.reference.classes, new.settings.output
    if len(classes) == 1 or output == "categories":
        return [roc_auc]
    if not classes:
        return [rmse, mae]
    return [mae, accuracy] if output == "ordered" else [accuracy, balanced_accuracy]


def _at_threshold(new: Labelled, labels: Labels) -> Iterator[Live]:
    """AUC can hold while the scores slide past the threshold, and the decisions with them."""
    binary = len(new.reference.classes) == 1
    for name in (name for name in SHARES if binary and name in new.reference.reported):
        reported = new.reference.reported[name]
        yes = labels.values == 1
        flagged = (new.added["prediction"] == new.reference.classes[0]).to_numpy()
        rows = yes if name == "recall" else flagged & labels.known
        if len(np.unique(new.units[rows])) >= MIN_EACH:
            metric = Metric(name, name, SHARES[name], "higher", mean_of(lambda y, p: y * p))
            # A few rows that all miss resample to no spread, so allow what chance alone gives.
            noise = np.sqrt(reported.value * (1 - reported.value) / rows.sum())
            sides = 1.0 * yes[rows], 1.0 * flagged[rows]
            yield compare(metric, *sides, new.units[rows], reported, noise)


def _as_in_training(new: Labelled) -> dict[str, object]:
    """What training worked out from its own labels must not be guessed again from these."""
    classes = new.reference.classes
    if not classes:
        return {"output": "number"}
    if len(classes) == 1:
        return {"output": "category", "positive": new.settings.positive or classes}
    return {"output": new.settings.output or "category", "classes": classes}


def _probabilities(labels: Labels, added: pl.DataFrame) -> tuple[Floats, Floats]:
    if labels.output != "categories":
        return labels.values[:, None], added.select("score").to_numpy()
    given = {name.casefold(): name for name in added.columns}
    names = [given.get(f"p_{name}".casefold()) for name in labels.classes]
    require(sum(map(bool, names)), 1, "label that the model knows")
    return labels.values[:, list(map(bool, names))], added.select(filter(None, names)).to_numpy()


PLUGIN = LiveScoring(outcome_columns=outcome_columns, judge=judge)
