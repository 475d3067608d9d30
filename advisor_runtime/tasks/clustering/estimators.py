"""Clusterers on scikit-learn's interface: Gaussian mixtures, HDBSCAN, and a `predict` for any."""

import warnings
from typing import Any, Protocol, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.cluster import HDBSCAN, KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.mixture import GaussianMixture
from sklearn.neighbors import KNeighborsClassifier

from advisor_runtime.utils.arrays import Floats, Ints

from .density_gap import join_components

TRANSDUCTIVE_ROWS = 2_000  # such methods take time that grows with the square of this


class Assigner(Protocol):
    """A fitted clusterer that can place new points."""

    def predict(self, x: Floats) -> Ints: ...


class Mixture(BaseEstimator):  # type: ignore[misc]
    """A Gaussian mixture, grown from k-means. Its clusters may be stretched and tilted."""

    def __init__(
        self, n_components: int, covariance_type: str = "full", random_state: int | None = None
    ) -> None:
        self.n_components, self.covariance_type = n_components, covariance_type
        self.random_state = random_state

    def fit(self, x: Floats, y: object = None) -> Self:
        return self.fit_from(x, kmeans(x, self.n_components, self.random_state))

    def fit_from(self, x: Floats, start: KMeans) -> Self:
        """Fit, given the k-means to start from."""
        k, columns = start.cluster_centers_.shape
        unit = {
            "full": np.tile(np.eye(columns), (k, 1, 1)),
            "diag": np.ones((k, columns)),
            "spherical": np.ones(k),
        }
        self.mixture_ = GaussianMixture(
            k,
            covariance_type=self.covariance_type,
            reg_covar=1e-3,
            weights_init=np.full(k, 1 / k),
            means_init=start.cluster_centers_,
            precisions_init=100 * unit.get(self.covariance_type, np.eye(columns)),
        )
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            self.mixture_.fit(x)  # a fit that has not settled is judged like any other
        return self

    def predict(self, x: Floats) -> Ints:
        return np.asarray(self.mixture_.predict(x))


class JoinedMixture(Mixture):
    """A mixture whose components are merged unless a density gap divides them.

    So a large or lopsided cluster can be made of several.
    """

    def fit_from(self, x: Floats, start: KMeans) -> Self:
        super().fit_from(x, start)
        self.cluster_of_ = join_components(x, super().predict(x), self.n_components)
        return self

    def predict(self, x: Floats) -> Ints:
        return np.asarray(self.cluster_of_[super().predict(x)])


class RelativeHDBSCAN(BaseEstimator):  # type: ignore[misc]
    """HDBSCAN whose smallest cluster is a share of the rows, so that refits on fewer agree."""

    def __init__(self, min_share: float = 0.05, min_samples: int = 10) -> None:
        self.min_share, self.min_samples = min_share, min_samples

    def fit_predict(self, x: Floats, y: object = None) -> Ints:
        smallest = max(5, int(len(x) * self.min_share))
        model = HDBSCAN(smallest, min_samples=min(smallest, self.min_samples), copy=True)
        return np.asarray(model.fit_predict(x))


def kmeans(x: Floats, k: int, seed: int | None, starts: int = 4) -> KMeans:
    """Round clusters of about equal spread."""
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return KMeans(k, n_init=starts, random_state=seed).fit(x)


def is_transductive(estimator: Any) -> bool:
    """Whether it labels only the points that it is fitted on. scikit-learn has no tag for that."""
    return not hasattr(estimator, "predict")


def fit_clusterer(estimator: Any, x: Floats, seed: int) -> Assigner:
    """Fit any clusterer. If it cannot predict, a point joins its nearest clustered neighbour."""
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        if not is_transductive(estimator):
            fitted: Assigner = estimator.fit(x)
            return fitted
        x = np.random.default_rng(seed).permutation(x)[:TRANSDUCTIVE_ROWS]
        labels = np.asarray(estimator.fit_predict(x))
    inside = labels >= 0 if labels.max() >= 0 else np.ones(len(x), dtype=bool)
    numbers = np.unique(labels[inside], return_inverse=True)[1]
    nearest: Assigner = KNeighborsClassifier(1).fit(x[inside], numbers)
    return nearest
