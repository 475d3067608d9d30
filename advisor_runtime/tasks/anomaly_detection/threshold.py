"""The alert threshold: set by a budget of alerts, or by labels."""

from dataclasses import dataclass

import numpy as np

from advisor_runtime.utils.arrays import Floats

DEFAULT_BUDGET = 0.01
MIN_LABELS = 10  # of each kind, to set the threshold by


@dataclass(frozen=True)
class Threshold:
    """Rows that score above `value` are flagged."""

    value: float
    because: str
    budget: float | None = None  # if that is what set it


def by_budget(ordinary: Floats, budget: float) -> Threshold:
    """Flag no more than a share of the ordinary rows, given the scores of held-out ones."""
    value = float(np.quantile(ordinary, min(1, (1 - budget) * (1 + 1 / len(ordinary)))))
    return Threshold(value, f"to flag {100 * budget:g}% of ordinary rows", budget)


def by_labels(y: Floats, scores: Floats, min_recall: float | None) -> Threshold:
    """The best balance of precision and recall (F1), or the best precision at some recall."""
    values, place = np.unique(-scores, return_inverse=True)
    caught, flagged = np.bincount(place, y).cumsum(), np.bincount(place).cumsum()
    if min_recall:
        at = np.where(caught >= min_recall * y.sum(), caught / flagged, 0).argmax()
        because = f"to catch at least {min_recall:.0%} of the labelled anomalies"
    else:
        at = (caught / (flagged + y.sum())).argmax()
        because = "to balance misses and false alarms among the labelled rows"
    following = values[at + 1] if at + 1 < len(values) else values[at] + 1
    return Threshold(float(-(values[at] + following) / 2), because)
