"""Harrell's concordance index, and the Brier score under censoring."""

import numpy as np

from advisor_runtime.metrics.metric import Metric
from advisor_runtime.metrics.ratios import ratio
from advisor_runtime.utils.arrays import Floats, Ints, Mask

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
    That other must have come into view by then. After a competing event it lasts for ever, as in
    Wolbers's concordance.

    >>> y = Outcomes(np.array([1.0, 2, 3]), np.array([1.0, 0, 1]))
    >>> pairs(y, np.array([5.0, 1, 9])).tolist()
    [[1.0, 2.0], [1.0, 1.0], [0.0, 1.0]]
    """
    ended, rank = y.event > 0, np.unique(risk, return_inverse=True)[1]
    end = 2 * y.step + 1
    # An open case outlasts an event at the same time.
    lasts = np.where(y.competing > 0, end.max() + 1, end + ~ended)
    found = _outlasting(ended, end, lasts, rank)
    if y.entry.any():
        found -= _outlasting(ended, end, 2 * y.first_step, rank)
    return found


def _outlasting(ended: Mask, end: Ints, later: Ints, rank: Ints) -> Floats:
    """The terms of the pairs in which one row's event has an `end` below the other's `later`."""
    top, low = max(end.max(), later.max()), rank.max() - rank
    count = ended * (len(end) - np.searchsorted(np.sort(later), end, side="right"))
    count += np.searchsorted(np.sort(end[ended]), later)

    def ordered(high: Ints, low: Ints) -> Ints:
        as_event = ended * _below(top - end, high, top - later, high)
        return as_event + _below(later, low, end[ended], low[ended])

    return np.column_stack([(count + ordered(rank, low) - ordered(low, rank)) / 2, count])


def _below(first: Ints, second: Ints, pool_first: Ints, pool_second: Ints) -> Ints:
    """Count for each row those of a pool that are lower in both, one bit of `second` at a time."""
    count = np.zeros(len(first), dtype=np.int64)
    size = int(max(first.max(), pool_first.max(initial=0))) + 1
    for bit in range(int(second.max()).bit_length()):
        block = second >> bit
        pool = np.sort((pool_second >> bit) * size + pool_first)
        start = (block - 1) * size
        count += (block & 1) * (np.searchsorted(pool, start + first) - np.searchsorted(pool, start))
    return count


def open_at(y: Outcomes, horizon: float) -> Mask:
    """The rows that are in view at the horizon, with no event of any kind by then."""
    lasting = (y.time > horizon) | ((y.time == horizon) & (y.event + y.competing == 0))
    return np.asarray(lasting & (y.entry < horizon))


def by_horizon(y: Outcomes, horizon: float) -> tuple[Floats, Floats]:
    """Whether each event came by the horizon, and the inverse of its probability of being seen.

    A case lost from view before then gets no weight, and those still in view stand in for it, as
    they do for cases yet to enter. After a competing event, the answer is known to be no.
    """
    ended, lasting = (y.event + y.competing) * (y.time <= horizon), open_at(y, horizon)
    drop = -np.diff(y.event_free) / np.maximum(np.bincount(y.step, ended), 1)
    left = y.event_free[np.searchsorted(y.times, horizon, side="right")]
    shares = ended * drop[y.step] + lasting * left / max(lasting.sum(), 1)
    return y.event * (y.time <= horizon), len(y.time) * shares
