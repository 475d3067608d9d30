"""PCA or another decomposition, of scaled columns or n-grams, and its reconstruction error."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl
from scipy import sparse
from scipy.linalg import orth
from sklearn.decomposition import PCA

from advisor_runtime.data.dataset import Data, Encoder, Style
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import InputError

from .fences import Fences

PARTS = 10  # the columns are hidden in turn, a tenth at a time
RIDGE = 1e-3  # the visible cells may say nothing of some component
LOADINGS = 6  # shown for each side of a component


@dataclass(frozen=True)
class Columns:
    """An encoder, and what its columns were like. Sparse text is centred only in effect."""

    encoder: Encoder
    centre: Floats
    part: Ints  # columns with one number are hidden together
    fences: Fences

    @classmethod
    def fit(cls, data: Data, style: Style, seed: int) -> tuple["Columns", Any]:
        """Also gives the matrix of these rows."""
        fences = Fences.of(data)
        data = replace(data, table=fences(data.table))
        encoder = data.encoder(style)
        x = encoder.transform(data.table)
        if x.shape[1] < 2:
            raise InputError("One column cannot be reduced further. Add columns that vary.")
        # A category's levels give each other away, so they are hidden together.
        units = [
            name if data.columns[source].kind in ("text", "image", "array") else source
            for name, source in zip(encoder.names, encoder.sources, strict=True)
        ]
        distinct, unit = np.unique(units, return_inverse=True)
        part = np.random.default_rng(seed).permutation(len(distinct))[unit] % PARTS
        return cls(encoder, np.ravel(np.asarray(x.mean(axis=0))), part, fences), x

    def transform(self, table: pl.DataFrame) -> Any:
        """The matrix of some rows."""
        return self.encoder.transform(self.fences(table))

    def project(self, x: Any, directions: Floats, columns: Any = slice(None)) -> Floats:
        """The product of some centred columns with some directions."""
        directions = directions[:, columns]
        return np.asarray(x[:, columns] @ directions.T - directions @ self.centre[columns])

    def squares(self, x: Any) -> Floats:
        """Each row's squared error when every cell is guessed to be average."""
        squares = np.ravel((x.power(2) if sparse.issparse(x) else x**2).sum(axis=1))
        return np.asarray(squares - 2 * (x @ self.centre) + self.centre @ self.centre)

    def hidden_errors(self, x: Any, basis: Floats, counts: range) -> Floats:
        """Each row's squared error on hidden cells, with the first few of an orthonormal basis.

        A row's scores are fitted to its visible cells by least squares, and give the hidden ones.
        """
        scores = self.project(x, basis)
        errors = np.repeat(self.squares(x)[:, None], len(counts), axis=1)
        for part in np.unique(self.part):
            columns = np.flatnonzero(self.part == part)
            unseen, lost = self.project(x, basis, columns), basis[:, columns] @ basis[:, columns].T
            for at, k in enumerate(counts):
                weights = (1 + RIDGE) * np.eye(k) - lost[:k, :k]
                guess = np.linalg.solve(weights, (scores - unseen)[:, :k].T).T
                errors[:, at] += (guess * (guess @ lost[:k, :k] - 2 * unseen[:, :k])).sum(axis=1)
        return errors


@dataclass(frozen=True)
class Components:
    """A fitted decomposition behind its encoder."""

    columns: Columns
    loadings: Floats  # a row of length 1 for each component
    shares: Floats  # of the variance

    def scores(self, table: pl.DataFrame) -> Floats:
        """Each row's place along each component."""
        return self.columns.project(self.columns.transform(table), self.loadings)

    def leading(self, component: int, sign: int) -> str:
        """The columns that pull a component most strongly in one direction."""
        weights, names = self.loadings[component], self.columns.encoder.names
        strong = sign * weights >= np.abs(weights).max() / 4
        order = [at for at in np.argsort(-sign * weights)[:LOADINGS] if strong[at]]
        return ", ".join(f"{names[at]} ({weights[at]:.2f})" for at in order)


class PrincipalComponents(Components):
    """They are nested, so one fit serves every number of components."""

    @classmethod
    def fit(cls, columns: Columns, x: Any, most: int, seed: int) -> "PrincipalComponents":
        count = min(most, x.shape[0] - 1, x.shape[1] - sparse.issparse(x))
        pca = PCA(count, random_state=seed).fit(x)
        real = pca.explained_variance_ratio_ > 1e-9  # a category's levels always add up to 1
        return cls(columns, pca.components_[real], pca.explained_variance_ratio_[real])

    def errors(self, table: pl.DataFrame) -> Floats:
        """Each row's squared error with 0, 1, 2... components: cells hidden, then none hidden."""
        columns, x = self.columns, self.columns.transform(table)
        kept = np.pad(columns.project(x, self.loadings) ** 2, [(0, 0), (1, 0)]).cumsum(axis=1)
        hidden = columns.hidden_errors(x, self.loadings, range(len(self.shares) + 1))
        return np.stack([hidden, columns.squares(x)[:, None] - kept])


@dataclass(frozen=True)
class Decomposition(Components):
    """Any transformer. Its loadings are those of a regression of the columns on its scores."""

    estimator: Any
    middle: Floats  # the mean of each score
    lengths: Floats  # of the loadings, before they were scaled to 1

    @classmethod
    def fit(cls, columns: Columns, x: Any, estimator: Any) -> "Decomposition":
        scores = np.asarray(estimator.fit(x).transform(x), dtype=float)
        centred = scores - scores.mean(axis=0)
        decoder = np.asarray(x.T @ np.linalg.pinv(centred).T).T
        lengths = np.linalg.norm(decoder, axis=1).clip(1e-12)
        shares = (centred**2).sum(axis=0) * lengths**2 / columns.squares(x).sum()
        loadings = decoder / lengths[:, None]
        return cls(columns, loadings, shares, estimator, scores.mean(axis=0), lengths)

    def scores(self, table: pl.DataFrame) -> Floats:
        return np.asarray(self.estimator.transform(self.columns.transform(table)), float)

    def errors(self, table: pl.DataFrame) -> Floats:
        """Each row's squared error with all its components: cells hidden, then none hidden."""
        columns, x = self.columns, self.columns.transform(table)
        basis, scores = orth(self.loadings.T).T, (self.scores(table) - self.middle) * self.lengths
        hidden = columns.hidden_errors(x, basis, range(len(basis), len(basis) + 1))[:, 0]
        overlap = scores @ (self.loadings @ self.loadings.T) - 2 * columns.project(x, self.loadings)
        return np.stack([hidden, columns.squares(x) + (scores * overlap).sum(axis=1)])
