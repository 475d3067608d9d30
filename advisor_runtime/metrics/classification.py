"""How well a score puts the yeses above the noes."""

import numpy as np

from advisor_runtime.utils.arrays import Floats


def _by_chance(y: Floats, chances: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The weight of yeses and of noes at each distinct chance, highest chance first."""
    order = np.argsort(-chances)
    starts = np.flatnonzero(np.diff(chances[order], prepend=np.inf))
    ordered = weights[:, order]
    yes = ordered * y[order]
    if len(starts) < len(y):
        yes, ordered = (
            np.add.reduceat(yes, starts, axis=1),
            np.add.reduceat(ordered, starts, axis=1),
        )
    return yes, ordered - yes


def roc_auc(y: Floats, chances: Floats, weights: Floats) -> Floats:
    """The area under the ROC curve, for many resamples at once."""
    yes, no = _by_chance(y, chances, weights)
    ahead = yes.cumsum(axis=1) - yes / 2
    return np.asarray((ahead * no).sum(axis=1) / (yes.sum(axis=1) * no.sum(axis=1)))


def average_precision(y: Floats, chances: Floats, weights: Floats) -> Floats:
    """The area under the precision-recall curve, for many resamples at once."""
    yes, no = _by_chance(y, chances, weights)
    precision = np.nan_to_num(yes.cumsum(axis=1) / (yes + no).cumsum(axis=1))
    return np.asarray((precision * yes).sum(axis=1) / yes.sum(axis=1))
