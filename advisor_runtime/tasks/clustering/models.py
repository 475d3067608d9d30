"""The ways to form groups, and the space in which they do it."""

import warnings
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import polars as pl
from scipy.ndimage import minimum_filter1d
from sklearn.cluster import HDBSCAN, KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.mixture import GaussianMixture
from sklearn.neighbors import KNeighborsClassifier

from advisor_runtime.data.dataset import Data
from advisor_runtime.tasks.unsupervised.representation import Space
from advisor_runtime.utils.arrays import Floats, Ints

from .density_gap import Line, join_pieces, straight, winding

MAX_DIMENSIONS = 20
REACH = 3  # short, so that a few huge values do not squash all the others together
FAR = 3  # standard deviations
BLUR = 0.6  # steps; two equal piles run together from 0.5
DENSITY_ROWS = 2_000  # its time grows with the square of this
# Each group has its own shape; its own spread in each column; or all share one shape.
SHAPES = ("full", "diag", "tied")


class GroupSpace:
    """Scaled rows in a few dimensions, with a blur that smooths over categories and whole numbers.

    Without the blur, every value of a category or a rating would be a perfect group. With it,
    they form groups only where several columns agree.
    """

    def __init__(self, data: Data, seed: int) -> None:
        self.space = Space(data, REACH, seed)
        x = self._scaled(data.table)
        levels, steps = np.array([_levels_and_step(column) for column in x.T]).T
        # Scaling stretches a rare yes/no column until it decides everything, so undo that.
        scale = np.where(levels == 2, 1 / steps.clip(1e-9), 1) * ~self.space.marks_blank
        self.centre, self.axes = x.mean(axis=0), np.diag(scale)[:, scale > 0]
        if self.axes.shape[1] > MAX_DIMENSIONS:
            _, directions = np.linalg.eigh(np.cov(x @ self.axes, rowvar=False))
            self.axes = self.axes @ directions[:, -MAX_DIMENSIONS:]
        self.noise = np.linalg.qr(BLUR * steps[:, None] * self.axes, mode="r")

    def transform(self, table: pl.DataFrame) -> Floats:
        """One point for each row."""
        return np.asarray((self._scaled(table) - self.centre) @ self.axes)

    def _scaled(self, table: pl.DataFrame) -> Floats:
        """A column that is nearly always 0 would throw its few other rows far out. Hold them in."""
        x = self.space.transform(table)
        near = x.clip(-FAR, FAR)
        return np.asarray(near + np.sign(x) * np.log1p(np.abs(x - near)))

    def blur(self, x: Floats, rng: np.random.Generator) -> Floats:
        """Groups are fitted and tested on blurred points. Rows are assigned unblurred."""
        return np.asarray(x + rng.normal(size=x.shape) @ self.noise)


def _levels_and_step(column: Floats) -> tuple[int, float]:
    """How many values a column takes, and their usual spacing, which one gap cannot set."""
    values, place = np.unique(column, return_inverse=True)
    if len(values) < 2:
        return 1, 0.0
    gaps = minimum_filter1d(np.diff(values), 3)
    return len(values), float(np.quantile(np.append(gaps, gaps[-1])[place], 0.75))


@dataclass(frozen=True)
class Method:
    """A way to form groups. What `fit` returns has a `predict`, so new rows get a group too."""

    name: Literal["mixture", "joined mixture", "k-means", "density"]
    k: int = 0  # groups, or pieces to be joined; the density method finds its own number
    shape: str = "full"

    def fit(self, x: Floats, seed: int) -> Any:
        """Fit on blurred points."""
        if self.name == "density":
            return _density(x, seed)
        start = kmeans(x, self.k, seed)
        if self.name == "k-means":
            return start
        model = mixture(x, start, self.shape)
        if self.name == "mixture":
            return model
        return Joined(model, join_pieces(x, model.predict(x), self.k))

    @property
    def keeps_k(self) -> bool:
        """Whether it makes as many groups as it is told to."""
        return self.name in ("mixture", "k-means")

    @property
    def line(self) -> Line:
        """How to get from one of its groups to another."""
        return winding if self.name == "density" else straight


@dataclass(frozen=True)
class Joined:
    """A mixture in which a large or lopsided group is made of several pieces."""

    pieces: GaussianMixture
    group: Ints  # of each piece

    def predict(self, x: Floats) -> Ints:
        return np.asarray(self.group[self.pieces.predict(x)])


def kmeans(x: Floats, k: int, seed: int, starts: int = 4) -> KMeans:
    """Round groups of about equal spread."""
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return KMeans(k, n_init=starts, random_state=seed).fit(x)


def mixture(x: Floats, start: KMeans, shape: str) -> GaussianMixture:
    """Bell-shaped groups that may be stretched and tilted, grown from those of k-means."""
    k, columns = start.cluster_centers_.shape
    unit = {"full": np.tile(np.eye(columns), (k, 1, 1)), "diag": np.ones((k, columns))}
    model = GaussianMixture(
        k,
        covariance_type=shape,
        reg_covar=1e-3,
        weights_init=np.full(k, 1 / k),
        means_init=start.cluster_centers_,
        precisions_init=100 * unit.get(shape, np.eye(columns)),
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return model.fit(x)  # a fit that has not settled is judged like any other


def _density(x: Floats, seed: int) -> KNeighborsClassifier:
    """Crowded regions of any shape. A row outside them joins the nearest."""
    x = np.random.default_rng(seed).permutation(x)[:DENSITY_ROWS]
    smallest = max(5, len(x) // 20)
    labels: Ints = HDBSCAN(smallest, min_samples=min(smallest, 10), copy=True).fit_predict(x)
    inside = labels >= 0 if labels.max() >= 0 else np.ones(len(x), dtype=bool)
    return KNeighborsClassifier(1).fit(x[inside], labels[inside].clip(0))
