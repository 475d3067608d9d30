"""Metrics of clustering: the silhouette, and the adjusted Rand index."""

import numpy as np
from scipy import sparse
from sklearn.metrics import silhouette_samples

from advisor_runtime.metrics.metric import Metric, mean_of
from advisor_runtime.utils.arrays import Floats, Ints

QUICK_ROWS = 1_500  # for the gap statistic and the silhouette


def silhouettes(x: Floats, labels: Floats | Ints) -> Floats:
    """How much nearer each point is to its own cluster than to the next, from -1 to 1."""
    if len(np.unique(labels)) < 2:
        return np.full(len(x), np.nan)
    return np.asarray(silhouette_samples(x, labels))


def _adjusted_rand(kinds: Floats, clusters: Floats, weights: Floats) -> Floats:
    def pairs(codes: Floats) -> Floats:
        """The weight of pairs of different rows that share a code."""
        place = np.unique(codes, return_inverse=True)[1]
        member = sparse.csr_array((np.ones(len(place)), (np.arange(len(place)), place)))
        return np.asarray(((weights @ member) ** 2).sum(axis=1) - (weights**2).sum(axis=1))

    by_kind, by_cluster = pairs(kinds), pairs(clusters)
    expected = by_kind * by_cluster / pairs(0 * kinds)
    both = pairs(kinds * (clusters.max() + 1) + clusters)
    return (both - expected) / ((by_kind + by_cluster) / 2 - expected)


silhouette = Metric(
    "silhouette",
    "Silhouette",
    "How much nearer a row is to its own group than to the next, from -1 to 1.",
    "higher",
    mean_of(lambda _, widths: widths),
    per_fold=silhouettes,
)
ari = Metric(
    "ari",
    "Adjusted Rand index",
    "Agreement with an outcome; 0 is what random groups get, and 1 is perfect.",
    "higher",
    _adjusted_rand,
)
