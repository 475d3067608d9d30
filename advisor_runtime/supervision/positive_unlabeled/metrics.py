"""Metrics corrected for the yeses among the unmarked rows, by scoring against soft labels."""

from dataclasses import replace

import numpy as np

from advisor_runtime.metrics import classification
from advisor_runtime.metrics.classification import precision, recall, roc_auc
from advisor_runtime.metrics.metric import Metric
from advisor_runtime.utils.arrays import Floats

# Their formulas take a soft label as it is.
LINEAR = [roc_auc, classification.average_precision, precision, recall, classification.f1]
# Noise in the soft labels can carry an estimate past what is possible.
SHARES = [*LINEAR, classification.brier, classification.accuracy]


def corrected(metric: Metric, prefix: str = "Corrected") -> Metric:
    """Count each row as a yes by its soft label, and as a no by what that leaves."""

    def formula(y: Floats, predicted: Floats, weights: Floats) -> Floats:
        if metric not in LINEAR:
            weights = np.hstack([weights * y, weights * (1 - y)])
            y, predicted = np.repeat([1.0, 0.0], len(y)), np.concatenate([predicted, predicted])
        values = metric.formula(y, predicted, weights)
        return values.clip(0, 1) if metric in SHARES else values

    return replace(metric, label=_prefixed(prefix, metric.label), formula=formula)


def uncorrected(metric: Metric) -> Metric:
    """A metric of marked rows against unmarked ones."""
    meaning = f"{metric.meaning} Here, a yes that is not marked counts as a no."
    return replace(metric, label=_prefixed("Uncorrected", metric.label), meaning=meaning)


def _prefixed(prefix: str, label: str) -> str:
    """Put a word before a label, which keeps its capital only if it is a name.

    >>> _prefixed("Corrected", "Log loss"), _prefixed("Corrected", "AUC")
    ('Corrected log loss', 'Corrected AUC')
    """
    name = label.startswith("Brier") or not label[1:2].islower()
    return f"{prefix} {label if name else label[0].lower() + label[1:]}"


AUC = corrected(roc_auc)
ESTIMATED = [corrected(precision, "Estimated"), corrected(recall, "Estimated")]
_RECALL = ESTIMATED[1]
VERIFIED = [
    replace(ESTIMATED[0], label="Precision"),
    replace(_RECALL, name="sensitivity", label="Sensitivity"),
    replace(
        _RECALL,
        name="specificity",
        label="Specificity",
        meaning="The share of noes that are not flagged.",
        formula=lambda y, flagged, weights: _RECALL.formula(1 - y, 1 - flagged, weights),
    ),
]
