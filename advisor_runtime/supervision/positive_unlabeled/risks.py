"""Fitting a risk to marks: three small losses that scikit-learn does not have."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from scipy.optimize import brentq, minimize, minimize_scalar
from scipy.special import expit, logit

from advisor_runtime.tasks.supervised.models import Linear
from advisor_runtime.tasks.supervised.probabilities import EDGE, Platt, YesNo
from advisor_runtime.utils.arrays import Floats

ROUNDED = 0.01  # how far the corner of max(0, loss) is rounded off, so that L-BFGS can turn it
INSIST = 20  # how firmly the mean risk is held to the prevalence


@dataclass(frozen=True)
class Logistic:
    """A weight for each encoded column and last the intercept, in scikit-learn's shape."""

    weights: Floats

    @property
    def coef_(self) -> Floats:
        return self.weights[:-1]

    def predict_proba(self, x: Any) -> Floats:
        chances = expit(_odds(x, self.weights))
        return np.column_stack([1 - chances, chances])


@dataclass(frozen=True)
class Adjusted:
    """A model of the risk, and one of whether a yes gets marked, which only scoring needs."""

    model: Linear
    marking: Linear

    def predict(self, table: pl.DataFrame) -> Floats:
        return self.model.predict(table)


def to_risk(marks: Floats, chances: Floats, marked_share: float) -> Platt:
    """Turn held-out scores into risks whose mean is the prevalence, keeping their order.

    This stands in for Elkan and Noto's min(1, g / c), whose cap would tie the riskiest rows.
    """
    odds = logit(chances.clip(EDGE, 1 - EDGE))
    prevalence = float(np.clip(marks.mean() / marked_share, EDGE, 0.99))

    def stretched(spread: float) -> Platt:
        slope = spread / max(odds.std(), 1e-3)
        reach = slope * np.abs(odds).max() + 20
        shift = brentq(lambda b: expit(slope * odds + b).mean() - prevalence, -reach, reach)
        return Platt(slope, shift)

    def cost(spread: float) -> float:
        return float(YesNo().loss(marks, marked_share * stretched(spread)(chances)).sum())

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

    return _least(cost, _start(x, prevalence), _penalties(x, penalty))


def fit_marking(
    x: Any, m: Any, marks: Floats, prevalence: float, penalty: float
) -> tuple[Floats, Floats]:
    """The likeliest weights for risk(x) times marking(m), with the mean risk held in place."""
    cut, firmness = x.shape[1] + 1, INSIST / (prevalence * (1 - prevalence))

    def cost(weights: Floats) -> tuple[float, Floats]:
        risks, marking = expit(_odds(x, weights[:cut])), expit(_odds(m, weights[cut:]))
        both = (risks * marking).clip(EDGE, 1 - EDGE)
        miss, gap = (both - marks) / (1 - both), risks.mean() - prevalence
        loss = YesNo().loss(marks, both).sum() + firmness * len(marks) * gap**2 / 2
        pulls = (1 - risks) * (miss + firmness * gap * risks), (1 - marking) * miss
        return loss, np.concatenate([_gradient(x, pulls[0]), _gradient(m, pulls[1])])

    start = np.concatenate([_start(x, prevalence), _start(m, marks.mean() / prevalence)])
    weights = _least(cost, start, np.concatenate([_penalties(x, penalty), _penalties(m, 0.3)]))
    return weights[:cut], weights[cut:]


def _odds(x: Any, weights: Floats) -> Floats:
    return np.asarray(x @ weights[:-1] + weights[-1])


def _gradient(x: Any, pull: Floats) -> Floats:
    return np.append(x.T @ pull, pull.sum())


def _start(x: Any, share: float) -> Floats:
    return np.append(np.zeros(x.shape[1]), logit(min(share, 0.99)))


def _penalties(x: Any, penalty: float) -> Floats:
    return np.append(np.full(x.shape[1], penalty), 0)


def _least(
    cost: Callable[[Floats], tuple[float, Floats]], start: Floats, penalties: Floats
) -> Floats:
    def penalised(weights: Floats) -> tuple[float, Floats]:
        loss, gradient = cost(weights)
        return loss + float(penalties @ weights**2) / 2, gradient + penalties * weights

    options = {"maxiter": 300, "ftol": 1e-6}
    return np.asarray(minimize(penalised, start, jac=True, method="L-BFGS-B", options=options).x)
