"""A panel, and the imputation of its treated cells' counterfactual outcomes.

The method is imputation (Borusyak, Jaravel and Spiess, 2024): a level for each unit and a shift for
each period are learned from untreated cells alone. No treated cell ever serves as a control, so it
stays right when units start at different times and effects grow.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import LinearOperator, cg

from advisor_runtime.utils.arrays import Floats, Ints, Mask
from advisor_runtime.utils.errors import InputError
from advisor_runtime.utils.weights import effective_size

from .inference import TINY, Estimate, constant_within

FEW_UNITS = 10  # a side with fewer cannot show its own noise
MAX_INVERTED = 1_000  # terms; a fit with more is solved by iteration


@dataclass(frozen=True)
class Panel:
    """One cell for each unit in each period in which it was seen."""

    unit: Ints
    period: Ints
    y: Floats
    treated: Mask
    since: Floats  # periods since the unit's start; minus infinity if it never starts
    varying: Floats  # what is adjusted for: columns that change within a unit
    fixed: Floats  # and those that do not, which get a slope in each period
    mixes: Any  # sparse: the cell's share in each level of the large categories that change
    strata: Ints  # a column for each that does not, the largest first: a shift in each period
    cluster: Ints  # the unit, or the wider one that was treated as a whole

    def take(self, keep: Mask) -> "Panel":
        """Keep some cells."""
        return Panel(*(values[keep] for values in vars(self).values()))

    def comparable(self) -> "Panel":
        """Keep the cells whose unit and period are linked through untreated cells.

        A treated cell also needs untreated ones that are like it in what is adjusted for.
        """
        units, known = self.unit.max() + 1, ~self.treated
        ends = self.unit[known], units + self.period[known]
        links = sparse.coo_array((np.ones(known.sum()), ends), (units + self.period.max() + 1,) * 2)
        part = connected_components(links, directed=False)[1]
        linked = self.take(part[self.unit] == part[units + self.period])
        adjusted = (self.varying, self.fixed, self.mixes, self.strata)
        if not linked.treated.any() or not any(each.shape[1] for each in adjusted):
            return linked
        return linked.take(~linked.treated | TwoWay(linked, ~linked.treated).estimable())

    def placebo(self) -> "Panel":
        """The untreated cells, pretending that each unit started halfway through its wait."""
        early = self.take(~self.treated & (self.since < 0))
        waits = np.bincount(early.unit)[early.unit]
        return replace(early, treated=early.since >= -(waits // 2)).comparable()

    def grid(self, values: Floats) -> Any:
        """Add values up, with a row for each cluster and a column for each period."""
        return sparse.csr_array((values, (self.cluster, self.period)))


def _solver(seen: Any, sums: Any) -> Callable[[Floats], Floats]:
    """Solves the normal equations of some rows, from which each unit's scaled sums are taken."""
    if (terms := seen.shape[1]) <= MAX_INVERTED:
        inverse = np.linalg.pinv((seen.T @ seen - sums.T @ sums).toarray(), TINY, hermitian=True)
        return lambda moments: np.asarray(inverse @ moments)
    sizes = seen.power(2).sum(axis=0)
    scale = np.where(sizes > 0, 1 / sizes.clip(TINY), 0)
    # The ridge stops rounding errors from growing along the terms that repeat others.
    gram = LinearOperator(
        (terms, terms), lambda b: seen.T @ (seen @ b) - sums.T @ (sums @ b) + TINY * sizes * b
    )

    def solve(moments: Floats) -> Floats:
        given = moments * (sizes > 0)
        found, failed = cg(gram, given, rtol=TINY, atol=TINY**1.5, M=sparse.diags_array(scale))
        if failed:
            raise InputError(
                "What `adjust_for` names can hardly be told from the units and the periods. "
                "Name less."
            )
        return np.asarray(found)

    return solve


class TwoWay:
    """Least squares with a level for each unit, fitted on some cells. Levels are swept out."""

    def __init__(self, panel: Panel, known: Mask) -> None:
        self.unit, self.known = panel.unit, known.astype(float)
        self.counts = np.bincount(panel.unit, known).clip(1)
        cells = np.arange(len(known))
        by_period = [
            sparse.csr_array((values, (cells, panel.period)))
            for values in (np.ones(len(known)), *panel.fixed.T)
        ]
        for levels in panel.strata.T:
            term = np.unique(levels * (panel.period.max() + 1) + panel.period, return_inverse=True)
            by_period.append(sparse.csr_array((np.ones(len(known)), (cells, term[1]))))
        changing = sparse.csr_array(panel.varying), panel.mixes
        self.design = sparse.hstack([*by_period, *changing], format="csr")
        sums = sparse.csr_array((self.known / np.sqrt(self.counts)[self.unit], (self.unit, cells)))
        self._solve = _solver(self.design[known], sums @ self.design)

    def residual(self, y: Floats) -> Floats:
        """Each cell's outcome minus its fitted value."""
        within = self._within(y)
        return within - self._fitted(self.design.T @ (self.known * within))

    def estimable(self) -> Mask:
        """The cells whose fitted value the known ones settle: there an exact model is recovered."""
        exact = self.design @ np.random.default_rng(0).normal(size=self.design.shape[1])
        return np.asarray(np.abs(self.residual(exact)) < 1e-4)

    def weights(self, shares: Floats) -> Floats:
        """The weight of each outcome in `shares @ residual(y)`."""
        return self._levelled(
            shares - self.known * self._fitted(self.design.T @ self._levelled(shares))
        )

    def _fitted(self, moments: Floats) -> Floats:
        return self._within(self.design @ self._solve(moments))

    def _within(self, values: Floats) -> Floats:
        means: Floats = np.bincount(self.unit, self.known * values) / self.counts
        return values - means[self.unit]

    def _levelled(self, weights: Floats) -> Floats:
        shares: Floats = np.bincount(self.unit, weights) / self.counts
        return np.asarray(weights - self.known * shares[self.unit])


class Imputation:
    """The gap between each treated cell and what the untreated cells predict for it."""

    def __init__(self, panel: Panel) -> None:
        self.panel, self.fit = panel, TwoWay(panel, ~panel.treated)
        self.gaps = self.fit.residual(panel.y)
        self.started = np.isin(panel.unit, panel.unit[panel.treated])
        followed = np.bincount(panel.unit)[panel.unit] > 1
        self.sides = [self.started, ~self.started & followed]
        self.units = [len(np.unique(panel.unit[side])) for side in self.sides]
        self.clusters = [len(np.unique(panel.cluster[side])) for side in self.sides]
        fixed = panel.fixed[:, constant_within(panel.fixed, panel.cluster)]
        self.strata = panel.strata[:, constant_within(panel.strata, panel.cluster)]
        rank = int(np.linalg.matrix_rank(fixed - fixed[0])) if fixed.size else 0
        rank += sum(len(np.unique(levels[self.sides[1]])[1:]) for levels in self.strata.T)
        self.spare = [self.clusters[0] - 1, self.clusters[1] - 1 - rank]

    def average(self, cells: Mask) -> Estimate | None:
        """The mean effect in some treated cells; None if too few units show what noise is like."""
        if not cells.any() or max(self.spare) < 1:
            return None
        value, weights = self.gaps[cells].mean(), self.fit.weights(cells / cells.sum())
        if count := self._enough_strata(cells):
            # A level's few controls show none of their noise, but the level as a whole does.
            errors = np.bincount(self.strata[:, 0], weights * self._noise)
            return Estimate.around(
                value, float(np.linalg.norm(errors)) * (count / (count - 1)) ** 0.5, count - 1
            )
        cluster = self.panel.cluster
        variance = sum(
            (np.bincount(cluster[side], (weights * self._noise)[side]) ** 2).sum() * count / spare
            for side, count, spare in zip(self.sides, self.clusters, self.spare, strict=True)
            if spare > 0
        )
        degrees = self._degrees(cells)
        if self.borrows(cells):
            grid = self.panel.grid(weights)
            borrowed = float((grid.T @ grid).multiply(self._covariance).sum())
            variance, degrees = max(variance, borrowed), max(self.spare)
        return Estimate.around(value, np.sqrt(variance), degrees)

    def borrows(self, cells: Mask) -> bool:
        """Whether one side is too small to show its own noise, so that the other's is taken."""
        return not self._enough_strata(cells) and self._degrees(cells) < FEW_UNITS - 1

    def _degrees(self, cells: Mask) -> float:
        return min(_carrying(self.panel.cluster[cells]) - 1, self.spare[1])

    def _enough_strata(self, cells: Mask) -> float:
        """How many levels of the largest category carry some cells; 0 if few."""
        count = _carrying(self.strata[cells, 0]) if self.strata.size else 0
        return count if count >= FEW_UNITS else 0

    @cached_property
    def _noise(self) -> Floats:
        """Gaps, less the mean effect of the cells that have been treated for as long."""
        noise, treated = self.gaps.copy(), self.panel.treated
        _, age, sizes = np.unique(
            self.panel.since[treated], return_inverse=True, return_counts=True
        )
        noise[treated] -= (np.bincount(age, noise[treated]) / sizes)[age]
        return noise

    @cached_property
    def _covariance(self) -> Floats:
        """How noise moves across periods, on the side that has more units (Conley and Taber)."""
        at = int(self.spare[1] >= self.spare[0])
        side = self.sides[at].astype(float)
        seen = self.panel.grid(side)
        shares = side / seen[self.panel.cluster, self.panel.period].clip(1)
        noise, seen = self.panel.grid(self._noise * shares), self.panel.grid(shares)
        pairs = (seen.T @ seen).toarray().clip(1)
        return np.asarray((noise.T @ noise).toarray() / pairs * self.clusters[at] / self.spare[at])


def _carrying(clusters: Ints) -> float:
    """The effective number of clusters behind some cells. It is near 1 if one holds most."""
    return effective_size(np.bincount(clusters).astype(float) ** 2)
