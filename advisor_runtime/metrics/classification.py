"""Metrics of classification. Each formula scores many resamples at once."""

from dataclasses import replace

import numpy as np

from advisor_runtime.utils.arrays import Floats

from .metric import Formula, Metric, mean_of

EPSILON = 1e-6


def _by_score(y: Floats, scores: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The weight of yeses and of noes at each distinct score, highest first."""
    order = np.argsort(-scores)
    starts = np.flatnonzero(np.diff(scores[order], prepend=np.inf))
    ordered = weights[:, order]
    yes = ordered * y[order]
    if len(starts) < len(y):
        yes, ordered = (
            np.add.reduceat(yes, starts, axis=1),
            np.add.reduceat(ordered, starts, axis=1),
        )
    return yes, ordered - yes


def _roc_auc(y: Floats, scores: Floats, weights: Floats) -> Floats:
    """The area under the ROC curve, for many resamples at once."""
    yes, no = _by_score(y, scores, weights)
    ahead = yes.cumsum(axis=1) - yes / 2
    return np.asarray((ahead * no).sum(axis=1) / (yes.sum(axis=1) * no.sum(axis=1)))


def _average_precision(y: Floats, scores: Floats, weights: Floats) -> Floats:
    """The area under the precision-recall curve, for many resamples at once."""
    yes, no = _by_score(y, scores, weights)
    precision = np.nan_to_num(yes.cumsum(axis=1) / (yes + no).cumsum(axis=1))
    return np.asarray((precision * yes).sum(axis=1) / yes.sum(axis=1))


def _macro(formula: Formula) -> Formula:
    """Extend a binary formula to several labels or classes, each against the rest."""

    def mean(y: Floats, scores: Floats, weights: Floats) -> Floats:
        if scores.ndim == 1:
            return formula(y, scores, weights)
        columns = y if y.ndim == 2 else np.eye(scores.shape[1])[y.astype(int)]
        each = np.array([formula(*pair, weights) for pair in zip(columns.T, scores.T, strict=True)])
        return np.asarray(np.nansum(each, axis=0) / np.isfinite(each).sum(axis=0))

    return mean


def cross_entropy(y: Floats, probabilities: Floats) -> Floats:
    """Each row's log loss, for a binary target, a matrix of them, or one of several classes."""
    if y.ndim < probabilities.ndim:
        return np.asarray(-np.log(probabilities[np.arange(len(y)), y.astype(int)].clip(1e-4)))
    losses = -np.log(np.where(y == 1, probabilities, 1 - probabilities).clip(EPSILON))
    return np.asarray(losses.reshape(len(y), -1).mean(axis=1))


def _squared_error(y: Floats, probabilities: Floats) -> Floats:
    if y.ndim < probabilities.ndim:
        errors = probabilities - np.eye(probabilities.shape[1])[y.astype(int)]
        return np.asarray((errors**2).sum(axis=1))
    return np.asarray(((y - probabilities) ** 2).reshape(len(y), -1).mean(axis=1))


def _total(values: Floats, weights: Floats) -> Floats:
    """Summing over labels too makes a multilabel score a micro average."""
    return np.asarray(weights @ values.reshape(len(values), -1).sum(axis=1))


def _by_class(y: Floats, given: Floats, weights: Floats) -> tuple[Floats, Floats, Floats]:
    """For each class that occurs: its rows, the rows it was given to, and those that were right."""
    actual, called = (np.equal.outer(side, np.unique(y)) for side in (y, given))
    return weights @ actual, weights @ called, weights @ (actual & called)


def _balanced_accuracy(y: Floats, given: Floats, weights: Floats) -> Floats:
    actual, _, right = _by_class(y, given, weights)
    return np.asarray(np.nanmean(right / actual, axis=1))


def _macro_f1(y: Floats, given: Floats, weights: Floats) -> Floats:
    actual, called, right = _by_class(y, given, weights)
    return np.asarray(np.nanmean(2 * right / (actual + called), axis=1))


def _on_decisions(name: str, label: str, meaning: str, formula: Formula) -> Metric:
    return Metric(name, label, meaning, "higher", formula, on_decisions=True)


roc_auc = Metric(
    "roc_auc",
    "AUC",
    "How often a yes is ranked above a no; 0.5 is a coin toss.",
    "higher",
    _macro(_roc_auc),
    ranks=True,
)
average_precision = Metric(
    "average_precision",
    "Average precision",
    "The share of flagged rows that are right, averaged over thresholds.",
    "higher",
    _macro(_average_precision),
    ranks=True,
)
brier = Metric(
    "brier",
    "Brier score",
    "The squared error of the probabilities; 0 is perfect.",
    "lower",
    mean_of(_squared_error),
)
log_loss = Metric(
    "log_loss",
    "Log loss",
    "The error of the probabilities, hardest on confident mistakes; 0 is perfect.",
    "lower",
    mean_of(cross_entropy),
)
precision = _on_decisions(
    "precision",
    "Precision",
    "The share of flagged rows that are right.",
    lambda y, given, w: _total(y * given, w) / _total(given, w).clip(1e-9),
)
recall = _on_decisions(
    "recall",
    "Recall",
    "The share of yeses that are flagged.",
    lambda y, given, w: _total(y * given, w) / _total(y, w),
)
specificity = _on_decisions(
    "specificity",
    "Specificity",
    "The share of noes that are not flagged.",
    lambda y, given, w: recall.formula(1 - y, 1 - given, w),
)
npv = _on_decisions(
    "npv",
    "NPV",
    "The share of unflagged rows that are truly a no.",
    lambda y, given, w: recall.formula(1 - given, 1 - y, w),
)
f1 = _on_decisions(
    "f1",
    "F1",
    "A balance of precision and recall.",
    lambda y, given, w: 2 * _total(y * given, w) / _total(y + given, w),
)
accuracy = _on_decisions(
    "accuracy",
    "Accuracy",
    "The share of rows given the right class.",
    mean_of(lambda y, given: 1.0 * (y == given).reshape(len(y), -1).all(axis=1)),
)
exact_match = replace(
    accuracy,
    name="exact_match",
    label="Exact match",
    meaning="The share of rows with every label right.",
)
balanced_accuracy = _on_decisions(
    "balanced_accuracy",
    "Balanced accuracy",
    "Accuracy, with rare classes counting as much as common ones.",
    _balanced_accuracy,
)
macro_f1 = _on_decisions(
    "macro_f1", "Macro F1", "A balance of precision and recall, averaged over classes.", _macro_f1
)
within_one = _on_decisions(
    "within_one",
    "Within one step",
    "The share of rows at most one step off.",
    mean_of(lambda y, given: (np.abs(y - given) <= 1).astype(float)),
)
