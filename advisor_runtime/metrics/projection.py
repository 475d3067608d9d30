"""A structural time-series model of a score: from a few past periods to the one that follows."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, softmax

from advisor_runtime.utils.arrays import Floats

# The size that each kind of change may have, in standard errors of one period's score. Most that
# occur are small, and a few are far beyond noise.
SIZES = np.array([0, 1, 2, 4, 10, 30, 100])
SHARES = np.array([0.6, 0.27, 0.1, 0.024, 0.005, 0.001])  # of those that are not 0
GRID = np.array(list(itertools.product(range(len(SIZES)), repeat=4)))


@dataclass(frozen=True)
class Projection:
    """The score to expect, its 95% interval, and the probability that the score moves at all."""

    value: float
    low: float
    high: float
    moving: float


def project(
    scores: Floats, noise: Floats, edges: Floats, ages: Floats, ahead: float, prior: Sequence[float]
) -> Projection:
    """The mean score from the last of the `edges`, which bound the periods, to `ahead` later.

    `noise` is each score's sampling variance, and `ages` how stale its model was. A score is a
    level, plus a trend in time, a trend in age, a random walk and a shock of its own period. Five
    scores cannot tell those apart, so every mix of them counts by how well it explains the scores.
    `prior` has the probability of each of the four, before the scores are seen.
    """
    count, span = len(scores), edges[-1] - edges[0]
    widths = np.append(np.diff(edges), ahead) / span
    middles = (edges - edges[0]) / span + widths / 2
    stale = np.append(ages - ages.mean(), 0) / span  # the next model is used for as long as these
    kernels = [  # each is scaled to spread the tested periods by about 1
        np.outer(middles, middles) * 9,
        np.outer(stale, stale) * 9,
        (np.minimum.outer(middles, middles) - np.diag(widths) / 6) * 3,
        np.diag(1 / (count * widths)),
    ]
    unit = float(np.sqrt(noise.mean()))
    joint = np.tensordot(SIZES[GRID] ** 2, kernels, 1) + np.diag(np.append(noise / unit**2, 0))
    # Differences from the first score are free of the level, about which nothing is assumed.
    differences = np.column_stack([-np.ones(count), np.eye(count)])
    joint, seen = differences @ joint @ differences.T, (scores[1:] - scores[0]) / unit
    past, across = joint[:, :-1, :-1], joint[:, -1, :-1]
    inverse = np.linalg.inv(past)
    fit = -(inverse @ seen @ seen + np.linalg.slogdet(past)[1]) / 2
    by_size = np.column_stack([np.subtract(1, prior), np.outer(prior, SHARES)])
    weights = softmax(fit + np.log(by_size[np.arange(len(kernels)), GRID]).sum(axis=1))
    gains = np.einsum("hij,hj->hi", inverse, across)
    means = scores[0] + unit * gains @ seen
    spreads = unit * np.sqrt(joint[:, -1, -1] - (gains * across).sum(axis=1))
    low, high = (_quantile(weights, means, spreads, share) for share in (0.025, 0.975))
    shown = [0, 2, 3] if np.ptp(stale) < 0.1 else [0, 1, 2, 3]  # models of one age show no ageing
    still = ~GRID[:, shown].any(axis=1)
    return Projection(float(weights @ means), low, high, float(weights[~still].sum()))


def _quantile(weights: Floats, means: Floats, spreads: Floats, share: float) -> float:
    """Of a mixture of normal distributions, by bisection."""
    low, high = (means - 3 * spreads).min(), (means + 3 * spreads).max()
    for _ in range(30):
        middle = (low + high) / 2
        below = weights @ ndtr((middle - means) / spreads) < share
        low, high = (middle, high) if below else (low, middle)
    return float(low)
