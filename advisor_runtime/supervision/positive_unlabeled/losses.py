"""The losses that fit a risk to marks: non-negative PU risk, and a joint propensity likelihood."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.optimize import brentq, minimize, minimize_scalar
from scipy.special import expit, logit

from advisor_runtime.metrics.classification import EPSILON, cross_entropy
from advisor_runtime.tasks.classification.objectives import PlattScaling
from advisor_runtime.utils.arrays import Floats

ROUNDED = 0.01  # how far the corner of max(0, loss) is rounded off, so that L-BFGS can turn it
INSIST = 20  # how firmly the mean risk is held to the prevalence


@dataclass(frozen=True)
class Logistic:
    """A fitted logistic model, in scikit-learn's shape."""

    coef_: Floats
    intercept_: float

    @classmethod
    def of(cls, weights: Floats) -> "Logistic":
        """From a weight for each encoded column, and last the intercept."""
        return cls(weights[:-1], float(weights[-1]))

    def predict_proba(self, x: Any) -> Floats:
        probabilities = expit(x @ self.coef_ + self.intercept_)
        return np.column_stack([1 - probabilities, probabilities])


def to_risk(marks: Floats, scores: Floats, label_frequency: float) -> PlattScaling:
    """Turn held-out scores into risks whose mean is the prevalence, keeping their order.

    This stands in for Elkan and Noto's min(1, g / c), whose cap would tie the riskiest rows.
    """
    odds = logit(scores.clip(EPSILON, 1 - EPSILON))
    prevalence = float(np.clip(marks.mean() / label_frequency, EPSILON, 0.99))

    def stretched(spread: float) -> PlattScaling:
        slope = spread / max(odds.std(), 1e-3)
        reach = slope * np.abs(odds).max() + 20
        shift = brentq(lambda b: expit(slope * odds + b).mean() - prevalence, -reach, reach)
        return PlattScaling(slope, shift)

    def cost(spread: float) -> float:
        return float(cross_entropy(marks, label_frequency * stretched(spread)(scores)).sum())

    return stretched(minimize_scalar(cost, bounds=(0.05, 8), options={"xatol": 0.02}).x)


def fit_non_negative(x: Any, marks: Floats, prevalence: float, penalty: float) -> Floats:
    """The non-negative risk estimator of Kiryo and others (2017), with the logistic loss."""
    as_yes = prevalence * marks / marks.sum()
    as_no = 1 / len(marks) - as_yes

    def cost(weights: Floats) -> tuple[float, Floats]:
        odds = _odds(x, weights)
        if_no, risks = np.logaddexp(0, odds), expit(odds)
        on_noes = as_no @ if_no / ROUNDED
        loss = as_yes @ (if_no - odds) + ROUNDED * np.logaddexp(0, on_noes)
        pull = as_yes * (risks - 1) + expit(on_noes) * as_no * risks
        return len(marks) * float(loss), len(marks) * _gradient(x, pull)

    return _minimised(cost, _start(x, prevalence), _penalties(x, penalty))


def fit_propensity(
    x: Any, m: Any, marks: Floats, prevalence: float, penalty: float
) -> tuple[Floats, Floats]:
    """The likeliest weights for risk(x) times propensity(m), with the mean risk held in place."""
    cut, firmness = x.shape[1] + 1, INSIST / (prevalence * (1 - prevalence))

    def cost(weights: Floats) -> tuple[float, Floats]:
        risks, propensity = expit(_odds(x, weights[:cut])), expit(_odds(m, weights[cut:]))
        both = (risks * propensity).clip(EPSILON, 1 - EPSILON)
        miss, gap = (both - marks) / (1 - both), risks.mean() - prevalence
        loss = cross_entropy(marks, both).sum() + firmness * len(marks) * gap**2 / 2
        pulls = (1 - risks) * (miss + firmness * gap * risks), (1 - propensity) * miss
        return loss, np.concatenate([_gradient(x, pulls[0]), _gradient(m, pulls[1])])

    start = np.concatenate([_start(x, prevalence), _start(m, marks.mean() / prevalence)])
    weights = _minimised(cost, start, np.concatenate([_penalties(x, penalty), _penalties(m, 0.3)]))
    return weights[:cut], weights[cut:]


def _odds(x: Any, weights: Floats) -> Floats:
    return np.asarray(x @ weights[:-1] + weights[-1])


def _gradient(x: Any, pull: Floats) -> Floats:
    return np.append(x.T @ pull, pull.sum())


def _start(x: Any, share: float) -> Floats:
    return np.append(np.zeros(x.shape[1]), logit(min(share, 0.99)))


def _penalties(x: Any, penalty: float) -> Floats:
    return np.append(np.full(x.shape[1], penalty), 0)


def _minimised(
    cost: Callable[[Floats], tuple[float, Floats]], start: Floats, penalties: Floats
) -> Floats:
    def penalised(weights: Floats) -> tuple[float, Floats]:
        loss, gradient = cost(weights)
        return loss + float(penalties @ weights**2) / 2, gradient + penalties * weights

    options = {"maxiter": 300, "ftol": 1e-6}
    return np.asarray(minimize(penalised, start, jac=True, method="L-BFGS-B", options=options).x)
