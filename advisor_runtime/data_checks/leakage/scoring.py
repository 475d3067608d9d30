"""What the leak detectors share: quick models of the target, from one column or from several."""

from collections.abc import Container
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from advisor_runtime.data_checks.view import Floats, View, numbers, ranks, standard

KINDS = ("number", "category", "date", "text")
PAIR_ROWS = 2_000  # for what tries every pair of columns
DAY = 86_400e6


@dataclass(frozen=True)
class Leak:
    """Some columns, and why they are suspected."""

    columns: list[str]
    evidence: str
    survival: list[str] = field(default_factory=list)  # a follow-up time and its event


def has_classes(view: View) -> bool:
    """Whether the target is one or more classes, and no amount."""
    return bool(view.labels and view.labels.classes)


def is_text(view: View, name: str) -> bool:
    """Whether a column holds words."""
    return view.table[name].dtype == pl.String


def values(view: View, name: str) -> Floats:
    """The labelled rows of a column of numbers, or of dates as days. A blank is NaN."""
    days = view.table[name].dtype == pl.Datetime
    return numbers(view.table[name])[view.known] / (DAY if days else 1)


def amount(view: View) -> Floats | None:
    """The target as it stands in the file, if it is a quantity."""
    if not view.labels or view.labels.output in ("category", "categories"):
        return None
    name = view.settings.target[0]
    return values(view, name) if view.table[name].dtype.is_numeric() else None


def spread_out(rows: int, most: int = PAIR_ROWS) -> slice:
    """Picks no more than `most` rows, from all over a table that may be sorted."""
    return slice(None, None, -(-rows // most))


def correlation(a: Floats, b: Floats) -> float:
    """Spearman's, over the rows that have both."""
    both = np.flatnonzero(np.isfinite(a) & np.isfinite(b))
    if len(both) < 15:
        return 0.0
    both = both[spread_out(len(both))]
    return float(np.mean(standard(ranks(a[both])) * standard(ranks(b[both]))))


def auc(scores: Floats, y: Floats) -> float:
    """The area under the ROC curve, over the rows that have a score."""
    given = np.isfinite(scores)
    yes = y[given] == 1
    if yes.all() or not yes.any():
        return 0.5
    return float((ranks(scores[given])[yes].mean() - (yes.sum() + 1) / 2) / (~yes).sum())


def ranked(view: View, name: str) -> Floats:
    """The labelled rows of a column, on a common scale."""
    return view.ranks(name)[view.known]


def out_of_fold(view: View, name: str, y: Floats) -> Floats:
    """Predict each row from the others in its bin, never from rows of its own unit."""
    groups = view.bins(name)[view.known]
    folds = np.random.default_rng(0).integers(5, size=view.units.max() + 1)[view.units[view.known]]
    cells, size = groups * 5 + folds, (groups.max() + 1) * 5

    def elsewhere(weights: Floats) -> Floats:
        sums = np.bincount(cells, weights, size).reshape(-1, 5)
        return np.asarray((sums.sum(axis=1, keepdims=True) - sums).ravel()[cells])

    counts = elsewhere(np.ones(len(y))) + 0.1
    return np.column_stack([(elsewhere(column) + 0.1 * column.mean()) / counts for column in y.T])


def error(view: View, predicted: Floats) -> float:
    """1 - AUC for classes, and 1 - R² on ranks for numbers."""
    y = view.outcome
    if not has_classes(view):
        return float(np.mean((y - predicted) ** 2))
    positives = y.sum(axis=0)
    aucs = [auc(p, column) for p, column in zip(predicted.T, y.T, strict=True)]
    return 1 - float(np.average(aucs, weights=positives)) if positives.max() >= 10 else 1.0


def error_alone(view: View, name: str) -> float:
    """The error of the better of a step function and a line."""
    binned = error(view, out_of_fold(view, name, view.outcome))
    if is_text(view, name) or view.outcome.shape[1] > 1:
        return binned
    return min(binned, error_together(view, [name]))


def error_together(view: View, names: list[str]) -> float:
    """The error of an additive model."""
    if not names:
        return 1.0
    x = _design(view, names, view.outcome)
    return error(view, x @ np.linalg.lstsq(x, view.outcome, rcond=None)[0])


def is_designed(view: View, name: str) -> bool:
    """Whether a column's few levels are all of one size, as when an experiment has set them."""
    sizes = np.bincount(view.bins(name))
    sizes = sizes[sizes > 0]
    return view.table[name].n_unique() <= 12 and bool(np.ptp(sizes) <= 0.01 * sizes.mean())


def is_easy(view: View, without: Container[str], limit: float = 0.03) -> bool:
    """Whether the other columns all but give the target too, so that these are no surprise."""
    return error_together(view, [name for name in view.leading(30) if name not in without]) < limit


def main_classes(view: View) -> list[Floats]:
    """Each class as ones and zeros. Among many, some small one always has a trait of its own."""
    return [y for y in view.outcome.T if view.outcome.shape[1] <= 4 or y.mean() >= 0.1]


def probabilities(view: View, names: list[str], y: Floats) -> Floats:
    """Each row's probability of a yes, by a logistic regression with a light penalty."""
    x = _design(view, names, y[:, None])
    weights, penalty = np.zeros(x.shape[1]), np.diag([*[0.3] * (x.shape[1] - 1), 1e-6])
    for _ in range(8):
        p = 1 / (1 + np.exp(-(x @ weights).clip(-20, 20)))
        weights += np.linalg.solve(
            (x.T * p * (1 - p)) @ x + penalty, x.T @ (y - p) - penalty @ weights
        )
    return np.asarray(p)


def _design(view: View, names: list[str], y: Floats) -> Floats:
    parts = [out_of_fold(view, n, y).T if is_text(view, n) else [ranked(view, n)] for n in names]
    return np.column_stack([*(standard(each) for part in parts for each in part), np.ones(len(y))])
