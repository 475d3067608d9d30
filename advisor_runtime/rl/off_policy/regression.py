"""A linear model of some outcome for each action, which can be refit cheaply."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from scipy import sparse
from scipy.sparse.linalg import splu

from advisor_runtime.utils.arrays import Floats

from .logs import Logs
from .states import Situations, basis_of

SHARED_PENALTY = 1
OWN_PENALTY = 10  # pulls each action towards what all actions do in that situation


@dataclass(frozen=True)
class Linear:
    """Gives each row a value for each action."""

    situations: Situations
    weights: Floats

    def predict(self, table: pl.DataFrame) -> Floats:
        return np.asarray(basis_of(self.situations, table) @ self.weights)


class ByAction:
    """Ridge regression: one fit for all actions, then one for each action's difference."""

    def __init__(self, logs: Logs, basis: Any) -> None:
        self.logs, self.basis, self.counts = logs, basis, logs.totals()
        self.shared = self._factor(self.counts.sum(axis=1), SHARED_PENALTY)
        self.own = [self._factor(counts, OWN_PENALTY) for counts in self.counts.T]

    def _factor(self, counts: Floats, penalty: float) -> Any:
        x = self.basis[np.flatnonzero(counts)]
        gram = sparse.csc_array(x.T @ (sparse.diags_array(counts[counts > 0]) @ x))
        penalties = np.r_[1e-3, np.full(x.shape[1] - 1, penalty)]  # the constant is left free
        return splu(sparse.csc_array(gram + sparse.diags_array(penalties)))

    def fit(self, outcome: Floats) -> Floats:
        """Returns a column of weights for each action."""
        sums = self.logs.totals(outcome)
        shared = self.shared.solve(self.basis.T @ sums.sum(axis=1))
        left = self.basis.T @ (sums - self.counts * (self.basis @ shared)[:, None])
        return np.column_stack([shared + f.solve(left[:, a]) for a, f in enumerate(self.own)])
