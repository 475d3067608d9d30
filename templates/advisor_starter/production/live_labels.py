"""The live score of a classifier or a regression, from the columns that `predict` adds."""

import numpy as np
import polars as pl

from ..core.cells import as_keys
from ..core.dataset import Floats
from ..core.errors import InputError
from ..core.labels import Labels, read_labels
from ..core.ranking_scores import roc_auc
from ..core.scores import Metric, mean_of
from ..core.settings import Settings
from .live import MIN_EACH, MIN_ROWS, Judged, Labelled, require


def _mean_auc(y: Floats, chances: Floats, weights: Floats) -> Floats:
    each = np.array([roc_auc(*pair, weights) for pair in zip(y.T, chances.T, strict=True)])
    return np.asarray(np.nansum(each, axis=0) / np.isfinite(each).sum(axis=0))


_SQUARED = mean_of(lambda y, p: (y - p) ** 2)
METRICS = [
    Metric("roc_auc", "AUC", "", "higher", _mean_auc),
    Metric("accuracy", "Accuracy", "", "higher", mean_of(lambda y, p: 1.0 * (y == p))),
    Metric("mae", "Mean steps off", "", "lower", mean_of(lambda y, p: np.abs(y - p))),
    Metric("rmse", "RMSE", "", "lower", lambda y, p, w: _SQUARED(y, p, w) ** 0.5),
]


def outcome_columns(settings: Settings) -> list[str]:
    """The columns that hold the outcome."""
    return settings.target


def judge(new: Labelled) -> Judged:
    """Pair each label with what the headline metric needs of the prediction."""
    metric = next((metric for metric in METRICS if metric.name == new.headline), None)
    if metric is None:
        raise InputError(f"The reported score, {new.headline}, cannot be had from labels alone.")
    labels = read_labels(new.data.table, new.settings.model_copy(update=_as_in_training(new)))
    require(labels.known.sum(), MIN_ROWS, "rows with a label")
    y, known = labels.values, np.flatnonzero(labels.known)
    if metric.name == "roc_auc":
        y, predicted = _chances(labels, new.added)
        yeses = y[known].sum(axis=0)
        require(np.minimum(yeses, len(known) - yeses).max(), MIN_EACH, "rows of each outcome")
    elif labels.classes:
        places = {key: at for at, key in enumerate(as_keys(pl.Series(labels.classes)))}
        predicted = as_keys(new.added["prediction"]).replace_strict(places, default=-1).to_numpy()
    else:
        predicted = new.added["prediction"].to_numpy()
    return Judged(metric, known, y[known], predicted[known])


def _as_in_training(new: Labelled) -> dict[str, object]:
    """What training worked out from its own labels must not be guessed again from these."""
    if new.headline == "rmse":
        return {"output": "number"}
    if len(new.classes) == 1:
        return {"output": "category", "positive": new.settings.positive or new.classes}
    return {"output": new.settings.output or "category", "classes": new.classes}


def _chances(labels: Labels, added: pl.DataFrame) -> tuple[Floats, Floats]:
    if labels.output != "categories":
        return labels.values[:, None], added.select("score").to_numpy()
    given = {name.casefold(): name for name in added.columns}
    names = [given.get(f"p_{name}".casefold()) for name in labels.classes]
    require(sum(map(bool, names)), 1, "label that the model knows")
    return labels.values[:, list(map(bool, names))], added.select(filter(None, names)).to_numpy()
