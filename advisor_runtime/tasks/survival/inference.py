"""Inference for an unpenalised Cox model: standard errors, and a test of proportional hazards."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import chdtrc

from advisor_runtime.utils.arrays import Floats, Ints

from .cox import hazard_ratio, partial_likelihood_loss
from .outcomes import Outcomes

RIDGE = 1e-4  # keeps a coefficient finite where a category has no event
MAX_STEPS = 30


@dataclass(frozen=True)
class CoxFit:
    """Cox's partial likelihood, with Breslow's ties, and its derivatives at some coefficients."""

    x: Floats
    y: Outcomes
    coefficients: Floats

    @classmethod
    def of(cls, x: Floats, y: Outcomes) -> "CoxFit":
        """Maximise it by Newton's method. The columns must be linearly independent."""
        fit = cls(x - x.mean(axis=0), y, np.zeros(x.shape[1]))
        for _ in range(MAX_STEPS):
            slope = fit.schoenfeld_residuals.sum(axis=0) - RIDGE * fit.coefficients
            step = fit.covariance @ slope
            if step @ slope < 1e-10:
                break
            tries = (cls(fit.x, y, fit.coefficients + step / 2**at) for at in range(MAX_STEPS))
            fit = next((tried for tried in tries if tried.loss < fit.loss), fit)
        return fit

    @cached_property
    def loss(self) -> float:
        """The negative log likelihood, up to a constant."""
        penalty = RIDGE * self.coefficients @ self.coefficients / 2
        return float(partial_likelihood_loss(self.y, self.x @ self.coefficients).sum() + penalty)

    @cached_property
    def ratios(self) -> Floats:
        """Each row's hazard ratio."""
        return hazard_ratio(self.x @ self.coefficients)

    @cached_property
    def hazard(self) -> Floats:
        """The baseline hazard at each time."""
        return self.y.hazard(self.ratios)

    @cached_property
    def means(self) -> Floats:
        """The mean of each column in each risk set, weighted by the hazard."""
        sums = np.column_stack([self.y.at_risk(self.ratios * column) for column in self.x.T])
        return np.asarray(sums / np.maximum(self.y.at_risk(self.ratios), 1e-300)[:, None])

    @cached_property
    def schoenfeld_residuals(self) -> Floats:
        """How each row with an event differs from its risk set; 0 for the others."""
        return np.asarray(self.y.event[:, None] * (self.x - self.means[self.y.step]))

    def information(self, weights: Floats | float = 1) -> Floats:
        """The sum over events of the risk set's covariance, with a weight for each time."""
        expected = self.ratios * self.y.exposure(self.hazard * weights)
        events = np.bincount(self.y.step, self.y.event) * weights
        return np.asarray((self.x.T * expected) @ self.x - (self.means.T * events) @ self.means)

    @cached_property
    def covariance(self) -> Floats:
        """The coefficients' covariance, if the model is right and the rows are independent."""
        return np.asarray(np.linalg.inv(self.information() + RIDGE * np.eye(self.x.shape[1])))

    def robust_covariance(self, units: Ints) -> Floats:
        """Lin and Wei's sandwich, in which the rows of a unit go together."""
        met = np.column_stack([self.y.exposure(self.hazard * mean) for mean in self.means.T])
        expected = self.ratios[:, None] * (self.x * self.y.exposure(self.hazard)[:, None] - met)
        scores = self.schoenfeld_residuals - expected
        influence = np.column_stack([np.bincount(units, s) for s in scores.T]) @ self.covariance
        return np.asarray(influence.T @ influence)

    def proportional_hazards_test(self) -> tuple[float, Floats]:
        """Grambsch and Therneau's score test: the p-value overall, and for each column.

        The alternative is that a coefficient moves with the share of the events so far.
        """
        events = np.bincount(self.y.step, self.y.event)
        trend = (events.cumsum() - events / 2) / events.sum() - 0.5
        score, cross = trend[self.y.step] @ self.schoenfeld_residuals, self.information(trend)
        variance = self.information(trend**2) - cross @ self.covariance @ cross
        variance += RIDGE * np.eye(len(score))
        overall = chdtrc(len(score), score @ np.linalg.solve(variance, score))
        return float(overall), chdtrc(1, score**2 / np.diag(variance))
