"""State representations: discrete states, or measurements with radial basis functions."""

from typing import Any

import numpy as np
import polars as pl
from scipy import sparse
from sklearn.cluster import KMeans

from advisor_runtime.data.dataset import Data
from advisor_runtime.utils.arrays import Floats, Ints

from .discrete_states import DiscreteStates

MAX_CENTRES = 120
FIT_ROWS = 20_000


class ContinuousStates:
    """States that seldom repeat. Cells are clusters of similar ones."""

    def __init__(self, data: Data, seed: int) -> None:
        self.encoder = data.encoder("dense")
        x = self.encoder.transform(data.table.sample(min(len(data), FIT_ROWS), seed=seed))
        self.count = int(min(max(2, len(x) ** 0.5 / 2), MAX_CENTRES, len(np.unique(x, axis=0))))
        self.kmeans = KMeans(self.count, n_init=1, max_iter=30, random_state=seed).fit(x)
        self.reach = 1 + 1.5 * np.quantile(self.kmeans.transform(x).min(axis=1), 0.995)
        self.width = x.var(axis=0).sum() / 2 or 1

    def cells(self, table: pl.DataFrame) -> Ints:
        """The nearest cluster, or `count` for a row unlike any that was logged."""
        distances = self.kmeans.transform(self.encoder.transform(table))
        return np.where(distances.min(axis=1) <= self.reach, distances.argmin(axis=1), self.count)

    def basis(self, table: pl.DataFrame) -> Floats:
        """A constant, the columns, and a bump at each cluster so that a linear fit can bend."""
        x = self.encoder.transform(table)
        bumps = np.exp(-(self.kmeans.transform(x) ** 2) / self.width)
        return np.column_stack([np.ones(len(x)), x.clip(-5, 5), 2 * bumps])


States = DiscreteStates | ContinuousStates


def basis_of(states: States, table: pl.DataFrame) -> Any:
    """The inputs of a linear model, with a constant first."""
    if isinstance(states, ContinuousStates):
        return states.basis(table)
    cells = one_hot(states.cells(table), states.count + 1)
    return sparse.hstack([np.ones((len(table), 1)), cells], format="csr")


def one_hot(codes: Ints, count: int) -> Any:
    """A sparse matrix with a 1 in each row."""
    rows = len(codes)
    return sparse.csr_array((np.ones(rows), codes, np.arange(rows + 1)), (rows, count))
