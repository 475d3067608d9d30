"""A lasso with a penalty factor for each term, which may be 0. scikit-learn has no such model."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit
from sklearn.linear_model import lasso_path

from advisor_runtime.utils.arrays import Floats, Ints

RIDGE = 1.0  # keeps the weight of a rare, unpenalised rule finite
MAX_STEPS = 30
NEW_TERMS = 25  # that may join in one step
SETTLED = 0.02  # a Newton step this small leaves an error of about its square


@dataclass(frozen=True)
class Family:
    """How a sum of weights becomes a prediction."""

    unit: str
    link: Callable[[Floats], Floats]
    mean: Callable[[Floats], Floats]
    variance: Callable[[Floats], Floats]


# By LightGBM's name for the objective.
FAMILIES = {
    "binary": Family("the log-odds of a yes", logit, expit, lambda p: p * (1 - p)),
    "regression": Family("the prediction", np.asarray, np.asarray, np.ones_like),
    "poisson": Family("the logarithm of the count", np.log, np.exp, np.asarray),
}


class Lasso:
    """Minimises the mean loss plus `strength * factors @ abs(weights)`, by proximal Newton steps.

    Weights start with the intercept.
    """

    def __init__(self, x: Floats, y: Floats, factors: Floats, family: Family) -> None:
        self.x = np.asfortranarray(np.column_stack([np.ones(len(y)), x]))
        self.y, self.factors, self.family = y, np.r_[0, factors], family
        self.weights = np.zeros(len(self.factors))
        self.weights[0] = family.link(y.mean())
        self._fit(np.inf)

    def strongest(self) -> float:
        """The least strength at which no penalised term is used. Ask before `path`."""
        pulls = np.abs(self.x.T @ (self.y - self._predicted())) / len(self.y)
        penalised = self.factors > 0
        return float((pulls[penalised] / self.factors[penalised]).max(initial=1e-12))

    def path(self, strengths: Iterable[float]) -> Iterator[Floats]:
        """Yield the weights at each strength, strongest first; each fit starts from the last."""
        for strength in strengths:
            self._fit(strength)
            yield self.weights.copy()

    def _predicted(self) -> Floats:
        used = np.flatnonzero(self.weights)
        return self.family.mean(self.x[:, used] @ self.weights[used])

    def _fit(self, strength: float) -> None:
        free, moved = self.factors == 0, np.inf
        for _ in range(MAX_STEPS):
            predicted = self._predicted()
            pulls = np.abs(self.x.T @ (self.y - predicted)) / np.where(free, 1, self.factors)
            pulls[free | (self.weights != 0)] = 0
            joining = np.argsort(-pulls)[:NEW_TERMS]
            joining = joining[pulls[joining] > 1.01 * strength * len(self.y)]
            if moved < SETTLED and not len(joining):
                return
            penalised = np.union1d(np.flatnonzero(~free & (self.weights != 0)), joining)
            terms = np.r_[np.flatnonzero(free), penalised]
            step = self._newton(terms, int(free.sum()), predicted, strength) - self.weights[terms]
            moved = np.abs(self.x[:, terms] @ step).max()
            # Far from the answer, a full step can overshoot a curved link.
            self.weights[terms] += step if moved < 3 else step * 3 / moved

    def _newton(self, terms: Ints, free: int, predicted: Floats, strength: float) -> Floats:
        """Solve the quadratic approximation over some terms, the `free` unpenalised ones first."""
        x, factors = self.x[:, terms], self.factors[terms][free:]
        curvature = x.T @ (x * self.family.variance(predicted)[:, None])
        goal = curvature @ self.weights[terms] + x.T @ (self.y - predicted)
        root = np.linalg.cholesky(curvature + np.diag(np.where(terms, RIDGE, 1e-9))).T
        aim = np.linalg.solve(root.T, goal)
        rest = np.empty(0)
        if len(factors):
            # In triangular form the free terms fit their rows exactly, and a plain lasso is left.
            rest = lasso_path(
                np.asfortranarray(root[free:, free:] / factors),
                aim[free:],
                alphas=[strength * len(self.y) / len(factors)],
                coef_init=self.weights[terms][free:] * factors,
                precompute=False,
                check_input=False,
                max_iter=10_000,
                tol=1e-5,
            )[1][:, 0]
            rest = rest / factors
        first = np.linalg.solve(root[:free, :free], aim[:free] - root[:free, free:] @ rest)
        return np.concatenate([first, rest])
