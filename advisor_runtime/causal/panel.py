"""A panel, and the imputation of its treated cells' counterfactual outcomes.

The method is imputation (Borusyak, Jaravel and Spiess, 2024): a level for each unit and a shift for
each period are learned from untreated cells alone. No treated cell ever serves as a control, so it
stays right when units start at different times and effects grow.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from advisor_runtime.utils.arrays import Floats, Ints, Mask

from .inference import TINY, Estimate

FEW_UNITS = 10  # a side with fewer cannot show its own noise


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

    def take(self, keep: Mask) -> "Panel":
        """Keep some cells."""
        return Panel(*(values[keep] for values in vars(self).values()))

    def comparable(self) -> "Panel":
        """Keep the cells whose unit and period are linked through untreated cells."""
        units, known = self.unit.max() + 1, ~self.treated
        ends = self.unit[known], units + self.period[known]
        links = sparse.coo_array((np.ones(known.sum()), ends), (units + self.period.max() + 1,) * 2)
        part = connected_components(links, directed=False)[1]
        return self.take(part[self.unit] == part[units + self.period])

    def placebo(self) -> "Panel":
        """The untreated cells, pretending that each unit started halfway through its wait."""
        early = self.take(~self.treated & (self.since < 0))
        waits = np.bincount(early.unit)[early.unit]
        return replace(early, treated=early.since >= -(waits // 2)).comparable()

    def grid(self, values: Floats) -> Any:
        """Lay values out with a row for each unit and a column for each period."""
        return sparse.csr_array((values, (self.unit, self.period)))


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
        self.design = sparse.hstack([*by_period, sparse.csr_array(panel.varying)], format="csr")
        sums = sparse.csr_array((self.known / np.sqrt(self.counts)[self.unit], (self.unit, cells)))
        sums, seen = sums @ self.design, self.design[known]
        gram = (seen.T @ seen - sums.T @ sums).toarray()
        self.inverse = np.linalg.pinv(gram, TINY, hermitian=True)

    def residual(self, y: Floats) -> Floats:
        """Each cell's outcome minus its fitted value."""
        within = self._within(y)
        return within - self._fitted(self.design.T @ (self.known * within))

    def weights(self, shares: Floats) -> Floats:
        """The weight of each outcome in `shares @ residual(y)`."""
        return self._levelled(
            shares - self.known * self._fitted(self.design.T @ self._levelled(shares))
        )

    def _fitted(self, moments: Floats) -> Floats:
        return self._within(self.design @ (self.inverse @ moments))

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
        rank = np.linalg.matrix_rank(panel.fixed - panel.fixed[0]) if panel.fixed.size else 0
        self.spare = [self.units[0] - 1, self.units[1] - 1 - int(rank)]

    def average(self, cells: Mask) -> Estimate | None:
        """The mean effect in some treated cells; None if too few units show what noise is like."""
        if not cells.any() or max(self.spare) < 1:
            return None
        weights, unit = self.fit.weights(cells / cells.sum()), self.panel.unit
        variance = sum(
            (np.bincount(unit[side], (weights * self._noise)[side]) ** 2).sum() * units / spare
            for side, units, spare in zip(self.sides, self.units, self.spare, strict=True)
            if spare > 0
        )
        degrees = min(len(np.unique(unit[cells])) - 1, self.spare[1])
        if degrees < FEW_UNITS - 1:
            grid = self.panel.grid(weights)
            borrowed = float((grid.T @ grid).multiply(self._covariance).sum())
            variance, degrees = max(variance, borrowed), max(self.spare)
        return Estimate.around(self.gaps[cells].mean(), np.sqrt(variance), degrees)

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
        noise, seen = self.panel.grid(self._noise * side), self.panel.grid(side)
        pairs = (seen.T @ seen).toarray().clip(1)
        return np.asarray((noise.T @ noise).toarray() / pairs * self.units[at] / self.spare[at])
