"""Local polynomial regression on each side of a cutoff, and its MSE-optimal bandwidth."""

from dataclasses import dataclass

import numpy as np

from advisor_runtime.utils.arrays import Floats, Ints, Mask

from .inference import TINY, Contrast, unshrunk

MIN_VALUES = 5  # different scores on each side
MIN_ROWS = 15


class Curve:
    """A polynomial fitted to one side, with weights that fall to zero at `width` from the line."""

    def __init__(self, x: Floats, side: Mask, order: int, width: float) -> None:
        self.side, self.near = side, side & (np.abs(x) < width)
        self.powers = np.vander(x / width, order + 1, increasing=True)
        inside = self.powers[self.near]
        weighted = inside.T * (1 - np.abs(x[self.near]) / width)
        self.solver = np.linalg.pinv(weighted @ inside, hermitian=True) @ weighted
        self.leverage = np.zeros(len(x))
        self.leverage[self.near] = (inside * self.solver.T).sum(axis=1)
        self.width = width

    def weights(self, power: int) -> Floats:
        """The weight of each outcome in the coefficient of a power of the score."""
        weights = np.zeros(len(self.near))
        weights[self.near] = self.solver[power] / self.width**power
        return weights

    def noise(self, y: Floats) -> Floats:
        """Residuals on this side, at the size of the true errors."""
        residuals = y - self.powers @ (self.solver @ y[self.near])
        return unshrunk(self.side * residuals, self.leverage)

    def variance(self, power: int, y: Floats) -> float:
        """The variance of a coefficient."""
        return float(((self.weights(power) * self.noise(y)) ** 2).sum())


@dataclass(frozen=True)
class Sides:
    """Each row's distance from the line, and whether it counts as past it."""

    x: Floats
    past: Mask
    clusters: Ints

    @property
    def narrowest(self) -> float:
        """The least width that holds enough rows and different scores on both sides."""
        distances = [np.sort(np.abs(self.x[side])) for side in (self.past, ~self.past)]
        needed = [max(d[MIN_ROWS - 1], np.unique(d)[MIN_VALUES - 1]) for d in distances]
        return 1.001 * float(max(needed))

    @property
    def pilot(self) -> float:
        """A rule-of-thumb width."""
        spread = min(self.x.std(), np.ptp(np.quantile(self.x, [0.25, 0.75])) / 1.349)
        return max(float(2.576 * spread * len(self.x) ** -0.2), self.narrowest)

    def curves(self, order: int, width: float) -> list[Curve]:
        """One for the side past the line, then one for the other."""
        return [Curve(self.x, side, order, width) for side in (self.past, ~self.past)]

    def widths(self, y: Floats) -> tuple[float, float]:
        """Those that minimise squared error: for the jump, and for the bend that biases it.

        Each needs the next derivative up, so three steps lead down from a global fit, as in
        Calonico, Cattaneo and Titiunik (2014).
        """
        third = self._width(y, 3, 3, 1.001 * np.abs(self.x).max(), caution=0)
        bend = self._width(y, 2, 2, third)
        return self._width(y, 1, 0, bend), bend

    def _width(self, y: Floats, order: int, power: int, wider: float, caution: float = 3) -> float:
        pilot, gap = self.pilot, order + 1 - power
        variance = bias = doubt = 0.0
        pairs = zip((1, -1), self.curves(order, pilot), self.curves(order + 1, wider), strict=True)
        for sign, curve, higher in pairs:
            reach = float(curve.weights(power) @ self.x ** (order + 1)) / pilot**gap
            variance += curve.variance(power, y) * pilot ** (2 * power + 1)
            bias += sign * reach * float(higher.weights(order + 1) @ y)
            doubt += caution * reach**2 * higher.variance(order + 1, y)
        if not bias**2 + doubt:
            return pilot
        best = ((2 * power + 1) * variance / (2 * gap * (bias**2 + doubt))) ** (1 / (2 * order + 3))
        return max(float(min(best, np.abs(self.x).max() + TINY)), self.narrowest)

    def jump(self, width: float, bend_width: float) -> tuple[Floats, Contrast]:
        """The weights of the local linear jump, and the same corrected for each side's bend."""
        bends = self.curves(2, max(width, bend_width))
        plain, corrected = np.zeros(len(self.x)), np.zeros(len(self.x))
        for sign, line, bend in zip((1, -1), self.curves(1, width), bends, strict=True):
            weights = sign * line.weights(0)
            plain += weights
            corrected += weights - (weights @ self.x**2) * bend.weights(2)
        return plain, Contrast(
            corrected, lambda y: bends[0].noise(y) + bends[1].noise(y), self.clusters
        )
