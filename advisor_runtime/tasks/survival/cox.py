"""Cox's proportional hazards: the partial likelihood, and the ridge-penalised linear model."""

from typing import Any, Self

import numpy as np
from scipy.optimize import minimize
from sklearn.base import BaseEstimator

from advisor_runtime.utils.arrays import Floats

from .outcomes import Outcomes

LIMIT = 30  # on a log hazard, so that its exponential stays finite


def hazard_ratio(log_hazard: Floats) -> Floats:
    """How many times the baseline hazard each row has."""
    return np.asarray(np.exp(np.clip(log_hazard, -LIMIT, LIMIT)))


def expected_events(y: Outcomes, log_hazard: Floats) -> tuple[Floats, Floats]:
    """For each row, the events to expect over its duration, and the hazard at its end."""
    ratios = hazard_ratio(log_hazard)
    hazard = y.hazard(ratios)
    return y.exposure(hazard) * ratios, hazard[y.step] * ratios


def partial_likelihood_loss(y: Outcomes, log_hazard: Floats) -> Floats:
    """Each row's share of Cox's negative log likelihood, up to a constant."""
    expected, last = expected_events(y, log_hazard)
    return expected - np.log(np.where(y.event > 0, last, 1))


def cox_coefficients(x: Any, y: Outcomes, alpha: float, offset: Floats | float = 0) -> Floats:
    """Minimise that loss with a ridge penalty. Ties are handled as Breslow does."""

    def objective(weights: Floats) -> tuple[float, Floats]:
        scores = x @ weights + offset
        value = partial_likelihood_loss(y, scores).sum() + alpha * weights @ weights / 2
        slope = x.T @ (expected_events(y, scores)[0] - y.event) + alpha * weights
        return value / x.shape[0], slope / x.shape[0]

    start = np.zeros(x.shape[1])
    return np.asarray(minimize(objective, start, jac=True, method="L-BFGS-B", tol=1e-7).x)


class CoxPH(BaseEstimator):  # type: ignore[misc]
    """Cox regression with a ridge penalty `alpha` on the summed loss. It predicts a log hazard."""

    def __init__(self, alpha: float = 10.0) -> None:
        self.alpha = alpha

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def fit(self, x: Any, y: Any) -> Self:
        """`y` is a structured array of the event and the time, as in scikit-survival."""
        self.coef_ = cox_coefficients(x, Outcomes.from_structured(y), self.alpha)
        self.offset_ = float((x @ self.coef_).mean())
        return self

    def predict(self, x: Any) -> Floats:
        return np.asarray(x @ self.coef_ - self.offset_)
