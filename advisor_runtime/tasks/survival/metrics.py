"""Harrell's concordance index, and the Brier score under censoring."""

import numpy as np

from advisor_runtime.metrics.metric import Metric
from advisor_runtime.metrics.ratios import ratio
from advisor_runtime.utils.arrays import Floats, Ints

from .outcomes import Outcomes


def _concordance(_: Floats, terms: Floats, weights: Floats) -> Floats:
    # A pair holds two rows, so a resample moves the score twice as far as it moves a mean over
    # rows. To first order this equals resampling the pairs, which would take quadratic time.
    return np.asarray(2 * ratio(terms, terms, weights) - terms[:, 0].sum() / terms[:, 1].sum())


concordance = Metric(
    "concordance",
    "concordance",
    "How often, of two cases, the one whose event came first had the higher risk. Guessing is 0.5.",
    "higher",
    _concordance,
    per_fold=lambda y, risk: pairs(Outcomes.from_matrix(y), risk),
)
# Its terms are each case's weighted squared error at the horizon, and that weight.
ipcw_brier = Metric("brier", "Brier score", "The probabilities' squared error.", "lower", ratio)


def pairs(y: Outcomes, risk: Floats) -> Floats:
    """For each row, its pairs that the risks put in the right order, and all its pairs.

    These are Harrell's: two cases are a pair if one had the event while the other still lasted.

    >>> y = Outcomes(np.array([1.0, 2, 3]), np.array([1.0, 0, 1]))
    >>> pairs(y, np.array([5.0, 1, 9])).tolist()
    [[1.0, 2.0], [1.0, 1.0], [0.0, 1.0]]
    """
    ended, everyone = y.event > 0, np.ones(len(risk), dtype=bool)
    late = 2 * y.step + ~ended  # an open case outlasts an event at the same time
    early = late.max() - late
    high = np.unique(risk, return_inverse=True)[1]
    low = high.max() - high
    count = ended * np.searchsorted(np.sort(early), early)
    count += np.searchsorted(np.sort(late[ended]), late)
    right = ended * _below(early, high, everyone) + _below(late, low, ended)
    wrong = ended * _below(early, low, everyone) + _below(late, high, ended)
    return np.column_stack([(count + right - wrong) / 2, count])


def _below(first: Ints, second: Ints, among: np.ndarray) -> Ints:
    """Count for each row those that are lower in both ranks, one bit of `second` at a time."""
    count, size = np.zeros(len(first), dtype=np.int64), int(first.max()) + 1
    for bit in range(int(second.max()).bit_length()):
        block = second >> bit
        pool = np.sort((block * size + first)[among])
        start = (block - 1) * size
        count += (block & 1) * (np.searchsorted(pool, start + first) - np.searchsorted(pool, start))
    return count


def by_horizon(y: Outcomes, horizon: float) -> tuple[Floats, Floats]:
    """Whether each event came by the horizon, and its inverse probability of censoring weight.

    A case lost from view before then gets no weight, and those still in view stand in for it.
    """
    happened = (y.event > 0) & (y.time <= horizon)
    lost = np.bincount(y.step, (1 - y.event) * (y.time < horizon))
    still_open = y.at_risk() - np.bincount(y.step, y.event)
    in_view = np.append(1, np.cumprod(1 - lost / np.maximum(still_open, 1)))[y.step]
    return happened.astype(float), (happened | (y.time >= horizon)) / in_view
