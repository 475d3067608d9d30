"""Estimates with 95% intervals that allow for unequal noise and for rows that belong together."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import stdtr, stdtrit

from advisor_runtime.metrics.metric import Score
from advisor_runtime.metrics.weights import effective_size
from advisor_runtime.utils.arrays import Floats, Ints

TINY = 1e-10
ALARM = 0.01  # how often a check may fail by chance when its assumption is true


@dataclass(frozen=True)
class Estimate:
    """A value with its standard error and interval."""

    value: float
    error: float
    degrees: float
    low: float
    high: float

    @classmethod
    def around(cls, value: float, error: float, degrees: float) -> "Estimate":
        """Give a value Student's interval."""
        value, half = float(value), float(stdtrit(degrees, 0.975) * error)
        return cls(value, float(error), degrees, value - half, value + half)

    @classmethod
    def of(cls, value: float, influence: Floats, weights: Floats, clusters: Ints) -> "Estimate":
        """From each row's part in the error, and the weight of its outcome in the value."""
        degrees, errors = _by_cluster([influence], weights, clusters)
        return cls.around(value, float(np.linalg.norm(errors)), degrees)

    @property
    def score(self) -> Score:
        """The same for a report. Which way is better is for the reader to say."""
        return Score(self.value, "none", self.low, self.high)

    @property
    def clear(self) -> bool:
        """Whether the interval leaves out zero."""
        return self.low > 0 or self.high < 0

    @property
    def strength(self) -> float:
        """The F statistic against zero, capped so that an exact fit stays finite."""
        return min((self.value / max(self.error, TINY)) ** 2, 1e6)

    def alarming(self, among: int = 1) -> bool:
        """Whether noise can hardly have put one of so many estimates this far from zero."""
        return bool(2 * among * stdtr(self.degrees, -np.sqrt(self.strength)) < ALARM)


def _by_cluster(influences: list[Floats], weights: Floats, clusters: Ints) -> tuple[float, Floats]:
    """Sum errors by cluster. When a few clusters carry most weight, only those few count."""
    shares = np.bincount(clusters, np.abs(weights) / (np.abs(weights).max() or 1)) ** 2
    degrees = max(effective_size(shares.astype(float)) - 2, 1)
    sums = np.array([np.bincount(clusters, influence) for influence in influences])
    return degrees, sums * np.sqrt(1 + 2 / degrees)


@dataclass(frozen=True)
class Contrast:
    """A weighted sum of outcomes, which is what any regression coefficient is."""

    weights: Floats
    noise: Callable[[Floats], Floats]  # outcomes in, residuals out
    clusters: Ints

    def of(self, y: Floats) -> Estimate:
        """Apply it to an outcome."""
        influence = self.weights * self.noise(y)
        return Estimate.of(float(self.weights @ y), influence, self.weights, self.clusters)

    def ratio(self, y: Floats, dose: Floats) -> Estimate | None:
        """The change in `y` per change in `dose`; None if every size fits the data.

        The interval is Anderson and Rubin's: each effect b at which `y - b * dose` shows no clear
        change. Unlike the usual one, it holds when the dose barely moves.
        """
        influences = [self.weights * self.noise(values) for values in (y, dose)]
        degrees, errors = _by_cluster(influences, self.weights, self.clusters)
        changes = np.array([self.weights @ y, self.weights @ dose])
        form = np.outer(changes, changes) - stdtrit(degrees, 0.975) ** 2 * errors @ errors.T
        if form[1, 1] <= 0 or abs(changes[1]) <= TINY * dose.std():
            return None
        value, centre = changes[0] / changes[1], form[0, 1] / form[1, 1]
        half = np.sqrt(max(centre**2 - form[0, 0] / form[1, 1], 0))
        error = np.linalg.norm(errors[0] - value * errors[1]) / abs(changes[1])
        usual = Estimate.around(value, float(error), degrees)
        return replace(
            usual, low=float(min(centre - half, value)), high=float(max(centre + half, value))
        )


def unshrunk(residuals: Floats, leverage: Floats) -> Floats:
    """Scale residuals up for what a fit has absorbed (HC2)."""
    return np.asarray(residuals / np.sqrt(np.maximum(1 - leverage, 0.01)))


class LeastSquares:
    """Regression on some columns and a constant. Columns that repeat others do no harm."""

    def __init__(self, x: Floats) -> None:
        self.mean = x.mean(axis=0)
        sizes, axes = np.linalg.eigh((x - self.mean).T @ (x - self.mean))
        kept = sizes > TINY * max(sizes.max(initial=0), 1)
        self.rotation = axes[:, kept] / np.sqrt(sizes[kept])
        self.basis = (x - self.mean) @ self.rotation
        self.leverage = 1 / len(x) + (self.basis**2).sum(axis=1)

    def residual(self, y: Floats) -> Floats:
        """What the columns do not explain."""
        return np.asarray(y - y.mean() - self.basis @ (self.basis.T @ y))

    def noise(self, y: Floats) -> Floats:
        """Residuals at the size of the true errors."""
        return unshrunk(self.residual(y), self.leverage)

    def weights_at(self, point: Floats) -> Floats:
        """The weight of each outcome in the fitted value at a point."""
        return np.asarray(1 / len(self.basis) + self.basis @ ((point - self.mean) @ self.rotation))


def slope(cause: Floats, clusters: Ints, controls: Floats | None = None) -> Contrast:
    """The coefficient of `cause`. With two groups and no controls, the gap between their means."""
    controls = np.empty((len(cause), 0)) if controls is None else controls
    scaled = cause / cause.std()
    own = LeastSquares(controls).residual(cause)
    fit = LeastSquares(np.column_stack([scaled, controls]))
    return Contrast(own / (own @ own), fit.noise, clusters)
