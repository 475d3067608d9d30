"""One-way analysis of variance: whether a variable differs between the levels of a column."""

from dataclasses import dataclass

import numpy as np
from scipy.special import fdtrc

from advisor_runtime.data_checks.view import group_means
from advisor_runtime.utils.arrays import Floats, Ints

from .inference import ALARM, TINY, LeastSquares


@dataclass(frozen=True)
class Anova:
    """Sums of squares between and within the levels, each with its degrees of freedom."""

    between: float
    between_degrees: int
    within: float
    within_degrees: int

    @classmethod
    def of(cls, values: Floats, levels: Ints, trend: Floats | None = None) -> "Anova":
        """With `trend`, columns that are constant within levels, a test of its lack of fit."""
        fit = LeastSquares(np.empty((len(values), 0)) if trend is None else trend)
        left, count = fit.residual(values), int(levels.max()) + 1
        means = group_means(levels, left)[levels]
        within = float(np.square(left - means).sum())
        return cls(float(means @ means), count - fit.rank, within, len(values) - count)

    @property
    def significant(self) -> bool:
        """Whether the levels differ by more than chance explains."""
        if min(self.between_degrees, self.within_degrees) < 1 or self.between < TINY**2:
            return False
        noise = max(self.within, TINY * self.between) / self.within_degrees
        ratio = self.between / self.between_degrees / noise
        return bool(fdtrc(self.between_degrees, self.within_degrees, ratio) < ALARM)
