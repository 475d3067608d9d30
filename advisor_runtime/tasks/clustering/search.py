"""Model selection for clustering: the most clusters that are valid, or none."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from sklearn.cluster import KMeans

from advisor_runtime.model_selection.candidate import Candidate
from advisor_runtime.model_selection.task import shortlist
from advisor_runtime.tasks.unsupervised.candidates import untuned
from advisor_runtime.utils.arrays import Ints
from advisor_runtime.utils.errors import InputError, notice

from .curves import Curves
from .estimators import Assigner, JoinedMixture
from .representation import Points, Representation
from .validity import Clustering, Criteria, validate

AS_GOOD = 0.1  # a later candidate must find gaps emptier by this much
Candidates = Callable[[int, Curves], Sequence[Candidate]]


@dataclass(frozen=True)
class ClusterModel:
    """A fitted clusterer, with its clusters numbered from the largest down."""

    representation: Representation
    assigner: Assigner | None  # None if there are no clusters
    numbers: Ints

    def clusters(self, table: pl.DataFrame) -> Ints:
        if self.assigner is None:
            return np.zeros(len(table), dtype=np.int64)
        return np.asarray(self.numbers[self.assigner.predict(self.representation.transform(table))])

    def outputs(self, table: pl.DataFrame) -> pl.DataFrame:
        """Give each row the number of its cluster."""
        return pl.DataFrame({"prediction": self.clusters(table)})


@dataclass(frozen=True)
class ClusterSearch:
    """Every clustering that was tried."""

    points: Points
    curves: Curves
    criteria: Criteria
    tried: list[Clustering]

    def shortfall(self, clustering: Clustering) -> str:
        """Why some clusters do not count as real; nothing if they do."""
        return self.criteria.shortfall(clustering, self.curves)

    @cached_property
    def best(self) -> Clustering | None:
        """The most clusters that are real. If they must be made anyway, k-means cuts evenly."""
        fixed = self.points.settings.clusters
        allowed = [c for c in self.tried if c.candidate.deployable and fixed in (None, c.k)]
        if real := [each for each in allowed if not self.shortfall(each)]:
            most = [each for each in real if each.k == max(other.k for other in real)]
            emptiest = min(each.fullness for each in most)
            return next(each for each in most if each.fullness <= emptiest + AS_GOOD)
        if not fixed:
            return None
        if not allowed:
            raise InputError(
                f"`clusters` is {fixed}, but no candidate makes that many. In models.py, list one "
                "that is given k, such as KMeans(k)."
            )
        return next((c for c in allowed if isinstance(c.candidate.estimator, KMeans)), allowed[0])

    @cached_property
    def model(self) -> ClusterModel:
        """What ships."""
        best = self.best
        sizes = np.bincount(best.labels, minlength=best.k) if best else np.ones(1)
        numbers = np.argsort(np.argsort(-sizes, kind="stable"))
        return ClusterModel(self.points.representation, best.model if best else None, numbers)

    @cached_property
    def clusters(self) -> Ints:
        """The cluster that it gives each of the points."""
        if self.best is None:
            return np.zeros(len(self.points.x), dtype=np.int64)
        return self.model.numbers[self.best.labels]


def search_clusterings(
    points: Points, curves: Curves, candidates: Candidates, criteria: Criteria
) -> ClusterSearch:
    """Start at the most that BIC or the silhouette suggests, and go down until some hold up.

    Then try, once, each candidate that makes no use of k.
    """

    def listed(k: int) -> list[Candidate]:
        return shortlist([*untuned(candidates(k, curves)).values()], points.settings, always=())

    def tested(candidate: Candidate, k: int | None) -> Clustering:
        with candidate.blamed():
            return validate(candidate, k, points, curves, criteria)

    at_two = {each.name: _whole_numbers(each) for each in listed(2)}
    free = {c.name: c for c in listed(3) if _whole_numbers(c) == at_two.get(c.name)}
    tried: list[Clustering] = []
    fixed = points.settings.clusters
    for k in [fixed] if fixed else range(curves.most_likely, 1, -1):
        notice(f"Testing {k} groups")
        tried += [tested(each, k) for each in listed(k) if each.name not in free]
        if any(c.candidate.deployable and not criteria.shortfall(c, curves) for c in tried):
            break
    tried += [tested(each, None) for each in free.values() if not _has_nothing_to_join(each)]
    return ClusterSearch(points, curves, criteria, tried)


def _whole_numbers(candidate: Candidate) -> dict[str, int]:
    """The parameters that could hold k, whatever the estimator calls it."""
    with candidate.blamed():
        params = candidate.unfitted(0).get_params()
    return {name: value for name, value in params.items() if isinstance(value, int)}


def _has_nothing_to_join(candidate: Candidate) -> bool:
    """Two components can only give the plain mixture again, or one crowd."""
    return isinstance(candidate.estimator, JoinedMixture) and candidate.estimator.n_components < 3
