"""How many clusters there may be: BIC, the elbow, the silhouette and the gap statistic."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from advisor_runtime.utils.arrays import Floats

from .estimators import Assigner, Mixture, kmeans
from .metrics import QUICK_ROWS, silhouettes
from .representation import Points

# Each cluster has its own shape; its own spread in each column; or all share one shape.
COVARIANCE_TYPES = ("full", "diag", "tied")
REFERENCES = 8
PATIENCE = 2  # further numbers of clusters to try once BIC stops improving


@dataclass(frozen=True)
class Curves:
    """Four views of each number of clusters. Every array starts at one cluster."""

    bic: Floats
    covariance_types: list[str]  # those with the best BIC
    spread_left: Floats  # by k-means: the elbow plot
    silhouette: Floats
    gap: Floats  # over that of one cluster
    gap_noise: Floats
    models: list[Any]  # as fitted here, so that none is fitted again

    @property
    def k_by_bic(self) -> int:
        """The number of components that a Gaussian mixture prefers."""
        return int(self.bic.argmin()) + 1

    @property
    def most_likely(self) -> int:
        """The most clusters worth testing. With few rows to each column, BIC asks for too few."""
        return max(self.k_by_bic, int(np.nan_to_num(self.silhouette).argmax()) + 1, 2)

    @property
    def gap_finds_clusters(self) -> bool:
        """Whether some split tightens these rows more than it does evenly spread noise."""
        return bool((self.gap > 2 * self.gap_noise)[1:].any())

    def covariance_type(self, k: int) -> str:
        """The one that BIC prefers for a mixture of this many components."""
        return self.covariance_types[:k][-1]

    def fitted(self, estimator: Any) -> Assigner | None:
        """The fit of an estimator with these very parameters, if the curves needed one."""
        alike = (model for model in self.models if type(model) is type(estimator))
        return next((model for model in alike if repr(model) == repr(estimator)), None)


def selection_curves(points: Points) -> Curves:
    """Fit k-means and mixtures with 1, 2, 3 and more clusters, for as long as BIC improves."""
    x, seed = points.x, points.settings.seed
    blurred = points.blurred(np.random.default_rng(seed))
    bic: list[float] = []
    types, models, inertia, widths = [], [], [], []
    few = np.random.default_rng(seed).permutation(len(x))[:QUICK_ROWS]
    for k in range(1, points.max_clusters + 1):
        start = kmeans(blurred, k, seed)
        mixtures = [Mixture(k, kind, seed).fit_from(blurred, start) for kind in COVARIANCE_TYPES]
        models += [start, *mixtures]
        scores = [each.mixture_.bic(blurred) for each in mixtures]
        types.append(COVARIANCE_TYPES[int(np.argmin(scores))])
        bic.append(min(scores))
        inertia.append(start.inertia_)
        labels = start.predict(x[few])
        # A centre that holds only blur gets no rows, and would show a smaller number's width.
        widths.append(silhouettes(x[few], labels).mean() if len(set(labels)) == k else np.nan)
        if k > max(3, int(np.argmin(bic)) + PATIENCE):
            break
    gap, noise = gap_statistic(blurred[few], len(bic), seed)
    spread = np.array(inertia) / inertia[0]
    return Curves(np.array(bic), types, spread, np.array(widths), gap, noise, models)


def gap_statistic(x: Floats, most: int, seed: int) -> tuple[Floats, Floats]:
    """Tibshirani's gap statistic, against uniform noise in a box along the principal axes."""

    def tightening(points: Floats) -> Floats:
        inertia = [kmeans(points, k, seed, starts=1).inertia_ for k in range(1, most + 1)]
        return np.asarray(np.log(inertia[0] / np.maximum(inertia, 1e-9)))

    rng = np.random.default_rng(seed)
    sides = np.ptp(x @ np.linalg.eigh(np.atleast_2d(np.cov(x, rowvar=False)))[1], axis=0)
    null = np.array([tightening(sides * rng.random(x.shape)) for _ in range(REFERENCES)])
    noise = null.std(axis=0, ddof=1) * np.sqrt(1 + 1 / REFERENCES)
    return tightening(x) - null.mean(axis=0), noise
