"""Principal components of scaled columns or of sparse n-grams, and how well they rebuild rows."""

from typing import Any

import numpy as np
import polars as pl
from scipy import sparse
from sklearn.decomposition import PCA

from advisor_runtime.data.dataset import Data
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import InputError

PARTS = 10  # the columns are hidden in turn, a tenth at a time
RIDGE = 1e-3  # the visible cells may say nothing of some component
LOADINGS = 6  # shown for each side of a component


class Components:
    """A PCA behind its encoder. Sparse text stays sparse, and is centred only in effect."""

    def __init__(self, data: Data, most: int, seed: int) -> None:
        self.encoder = data.encoder("onehot")
        x = self.encoder.transform(data.table)
        if x.shape[1] < 2:
            raise InputError("One column cannot be reduced further. Add columns that vary.")
        count = min(most, x.shape[0] - 1, x.shape[1] - sparse.issparse(x))
        pca = PCA(count, random_state=seed).fit(x)
        real = pca.explained_variance_ratio_ > 1e-9  # a category's levels always add up to 1
        self.centre: Floats = pca.mean_
        self.loadings: Floats = pca.components_[real]
        self.shares: Floats = pca.explained_variance_ratio_[real]
        # A category's levels give each other away, so they are hidden together.
        sources = self.encoder.sources
        units = [
            name if data.columns[source].kind in ("text", "image", "array") else source
            for name, source in zip(self.encoder.names, sources, strict=True)
        ]
        distinct, unit = np.unique(units, return_inverse=True)
        self.part = np.random.default_rng(seed).permutation(len(distinct))[unit] % PARTS

    def scores(self, table: pl.DataFrame) -> Floats:
        """Each row's place along each component."""
        return self._project(self.encoder.transform(table), slice(None))[0]

    def _project(self, x: Any, columns: Any) -> tuple[Floats, Floats]:
        """Some centred columns: their product with the loadings, and their sum of squares."""
        x, centre, loadings = x[:, columns], self.centre[columns], self.loadings[:, columns]
        squares = np.ravel((x.power(2) if sparse.issparse(x) else x**2).sum(axis=1))
        return x @ loadings.T - loadings @ centre, squares - 2 * (x @ centre) + centre @ centre

    def errors(self, table: pl.DataFrame) -> Floats:
        """Each row's squared error with 0, 1, 2... components: cells hidden, then none hidden.

        A row's scores are fitted to its visible cells by least squares, and give the hidden ones.
        """
        x = self.encoder.transform(table)
        scores, total = self._project(x, slice(None))
        whole = total[:, None] - np.cumsum(np.pad(scores**2, [(0, 0), (1, 0)]), axis=1)
        hidden = np.repeat(total[:, None], len(self.shares) + 1, axis=1)
        for part in np.unique(self.part):
            columns = np.flatnonzero(self.part == part)
            unseen = self._project(x, columns)[0]
            lost = self.loadings[:, columns] @ self.loadings[:, columns].T
            for k in range(1, len(self.shares) + 1):
                weights = (1 + RIDGE) * np.eye(k) - lost[:k, :k]
                guess = np.linalg.solve(weights, (scores - unseen)[:, :k].T).T
                hidden[:, k] += (guess * (guess @ lost[:k, :k] - 2 * unseen[:, :k])).sum(axis=1)
        return np.stack([hidden, whole])

    def leading(self, component: int, sign: int) -> str:
        """The columns that pull a component most strongly in one direction."""
        weights = self.loadings[component]
        strong = sign * weights >= np.abs(weights).max() / 4
        order = [at for at in np.argsort(-sign * weights)[:LOADINGS] if strong[at]]
        return ", ".join(f"{self.encoder.names[at]} ({weights[at]:.2f})" for at in order)
