"""Evidence on how many groups there are, and on whether they are real."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn.metrics import silhouette_samples

from advisor_runtime.metrics.bootstrap import interval
from advisor_runtime.metrics.metric import Score
from advisor_runtime.utils.arrays import Floats, Ints

from .density_gap import Valleys, rows_between
from .models import SHAPES, GroupSpace, Method, kmeans, mixture

STABLE = 0.75  # mean Jaccard overlap, as Hennig advises
BEYOND_DOUBT = 4  # a valley's depth, in standard errors
REFITS, REFIT_ROWS = 20, 2_000
QUICK_ROWS = 1_500  # for the gap rule and the silhouette
REFERENCES = 8
PATIENCE = 2  # further numbers of groups to try once BIC stops improving


@dataclass(frozen=True)
class Survey:
    """Four views of each number of groups. Every array starts at one group."""

    bic: Floats
    mixtures: list[Method]  # in the shape with the best BIC
    models: dict[Method, Any]  # as fitted here, so that none is fitted again
    spread_left: Floats  # by k-means: the elbow plot
    silhouette: Floats
    gap: Floats  # over that of one group
    gap_noise: Floats

    @property
    def best_bic(self) -> int:
        """The number of groups that the mixture prefers."""
        return int(self.bic.argmin()) + 1

    @property
    def most_likely(self) -> int:
        """The most groups worth testing. With few rows to each column, BIC asks for too few."""
        return max(self.best_bic, int(np.nan_to_num(self.silhouette).argmax()) + 1, 2)

    @property
    def gap_finds_groups(self) -> bool:
        """Whether some split tightens these rows more than it does evenly spread noise."""
        return bool((self.gap > 2 * self.gap_noise)[1:].any())


def survey(space: GroupSpace, x: Floats, most: int, seed: int) -> Survey:
    """Fit 1, 2, 3 and more groups, for as long as BIC improves."""
    blurred = space.blur(x, np.random.default_rng(seed))
    bic: list[float] = []
    mixtures, models, inertia, widths = [], {}, [], []
    few = np.random.default_rng(seed).permutation(len(x))[:QUICK_ROWS]
    for k in range(1, most + 1):
        start = models[Method("k-means", k)] = kmeans(blurred, k, seed)
        fits = {Method("mixture", k, shape): mixture(blurred, start, shape) for shape in SHAPES}
        models |= fits
        scores = {method: model.bic(blurred) for method, model in fits.items()}
        mixtures.append(min(scores, key=scores.__getitem__))
        bic.append(scores[mixtures[-1]])
        inertia.append(start.inertia_)
        labels = start.predict(x[few])
        # A centre that holds only blur gets no rows, and would show a smaller number's width.
        widths.append(silhouettes(x[few], labels).mean() if len(set(labels)) == k else np.nan)
        if k > max(3, int(np.argmin(bic)) + PATIENCE):
            break
    gap, noise = _gap(blurred[few], len(bic), seed)
    spread = np.array(inertia) / inertia[0]
    return Survey(np.array(bic), mixtures, models, spread, np.array(widths), gap, noise)


def silhouettes(x: Floats, labels: Ints) -> Floats:
    """How much nearer each row is to its own group than to the next, from -1 to 1."""
    if len(np.unique(labels)) < 2:
        return np.full(len(x), np.nan)
    return np.asarray(silhouette_samples(x, labels))


def _gap(x: Floats, most: int, seed: int) -> tuple[Floats, Floats]:
    """Tibshirani's gap statistic, against uniform noise in a box along the principal axes."""

    def tightening(points: Floats) -> Floats:
        inertia = [kmeans(points, k, seed, starts=1).inertia_ for k in range(1, most + 1)]
        return np.asarray(np.log(inertia[0] / np.maximum(inertia, 1e-9)))

    rng = np.random.default_rng(seed)
    sides = np.ptp(x @ np.linalg.eigh(np.atleast_2d(np.cov(x, rowvar=False)))[1], axis=0)
    chance = np.array([tightening(sides * rng.random(x.shape)) for _ in range(REFERENCES)])
    noise = chance.std(axis=0, ddof=1) * np.sqrt(1 + 1 / REFERENCES)
    return tightening(x) - chance.mean(axis=0), noise


@dataclass(frozen=True)
class Grouping:
    """Groups that a method found, and how well they held up."""

    method: Method
    model: Any
    k: int
    labels: Ints
    valleys: Valleys
    overlaps: Floats | None = None  # a row for each refit, a column for each group

    @property
    def separated(self) -> bool:
        """Whether rows thin out between every two groups."""
        return bool(self.valleys.apart.all())

    @property
    def valley(self) -> float:
        """How full it is between the two groups that are least apart."""
        return float(self.valleys.fullness.max(initial=0))

    @property
    def stable(self) -> bool:
        """Whether every group comes back when the rows are resampled."""
        return self.overlaps is not None and bool(self.overlaps.mean(axis=0).min() >= STABLE)

    @property
    def stability(self) -> Score:
        """The mean overlap, with the range that holds 95% of the refits."""
        means = np.array([np.nan]) if self.overlaps is None else self.overlaps.mean(axis=1)
        return interval(np.append(means.mean(), means), "higher")

    def is_real(self, counts: Survey) -> bool:
        """The gap rule misses long, thin groups, so valleys beyond doubt overrule it."""
        some = counts.gap_finds_groups or bool((self.valleys.depth >= BEYOND_DOUBT).all())
        return some and self.separated and self.stable


def examine(
    method: Method, counts: Survey, space: GroupSpace, x: Floats, seed: int, always: bool = False
) -> Grouping:
    """Fit, then refit on two thirds of the rows and look for valleys among the other third.

    The refits are skipped, unless `always`, if even the fitted rows show no valley.
    """
    rng = np.random.default_rng(seed)
    blurred = space.blur(x, rng)
    model = counts.models.get(method) or method.fit(blurred, seed)
    labels: Ints = model.predict(x)
    k = method.k if method.keeps_k else int(max(labels.max(), model.predict(blurred).max())) + 1
    valleys = Valleys.as_fitted(method.line, blurred, labels, k)
    if k < 2 or not (always or valleys.apart.all()):
        return Grouping(method, model, k, labels, valleys)
    overlaps, between = [], []
    size = min(REFIT_ROWS, 2 * len(x) // 3)
    for refit in range(REFITS):
        seen, held = np.split(rng.permutation(len(x)), [size])
        blurred = space.blur(x, rng)
        again, overlap = _matched(labels, method.fit(blurred[seen], seed + refit).predict(x), k)
        overlaps.append(overlap)
        between.append(rows_between(method.line, blurred, again, k, seen, held))
    # Each row was held out several times, and must count once.
    valleys = Valleys.among(np.mean(between, axis=0) / (1 - size / len(x)))
    return Grouping(method, model, k, labels, valleys, np.array(overlaps))


def _matched(labels: Ints, again: Ints, k: int) -> tuple[Ints, Floats]:
    """Renumber a refit's groups like the first ones, and give the Jaccard overlap of each."""
    both = np.zeros((k, max(k, int(again.max()) + 1)))
    np.add.at(both, (labels, again), 1)
    overlap = both / (both.sum(axis=0) + both.sum(axis=1)[:, None] - both).clip(1)
    first, partner = linear_sum_assignment(overlap, maximize=True)
    number = np.full(both.shape[1], -1)
    number[partner] = first
    return number[again], overlap[first, partner]
