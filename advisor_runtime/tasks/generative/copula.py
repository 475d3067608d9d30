"""Copulas: each column keeps its own marginal, and only how columns go together is modelled."""

import copy
from abc import abstractmethod
from typing import Any, Self

import numpy as np
import polars as pl
from scipy.special import ndtr, ndtri
from scipy.stats import norm
from sklearn.base import clone

from advisor_runtime.utils.arrays import Floats, Ints

from .generator import Generator, TrainingExamples
from .rows import Rows


class Copula(Generator[Rows]):
    """Every code and score follows a latent standard normal. A code is a stretch of its curve."""

    form_: Rows
    orders_: list[Ints]  # of each column's codes along its curve

    @abstractmethod
    def latent(self, count: int, rng: np.random.Generator) -> Floats:
        """Draw the latent values: a column for each code, and then one for each score."""

    def sample(self, count: int, rng: np.random.Generator) -> pl.DataFrame:
        latent, form = self.latent(count, rng), self.form_
        codes = [
            order[np.searchsorted(_ends(shares[order]), ndtr(values))]
            for shares, order, values in zip(form.shares, self.orders_, latent.T, strict=False)
        ]
        return form.decode(np.column_stack(codes), latent[:, len(codes) :])


class IndependentColumns(Copula):
    """The trivial baseline: each column is drawn by itself."""

    def fit(self, training: TrainingExamples[Rows]) -> Self:
        self.form_ = training.form
        self.orders_ = [np.arange(len(shares)) for shares in training.form.shares]
        return self

    def latent(self, count: int, rng: np.random.Generator) -> Floats:
        return rng.normal(size=(count, len(self.orders_) + len(self.form_.amounts)))


class GaussianCopula(Copula):
    """One correlation ties each pair of columns. `shrinkage`, from 0 to 1, weakens them all."""

    def __init__(self, shrinkage: float = 0.0) -> None:
        self.shrinkage = shrinkage

    def fit(self, training: TrainingExamples[Rows]) -> Self:
        self.form_ = form = training.form
        codes, scores = form.encode(
            training.examples, np.random.default_rng(training.settings.seed)
        )
        self.orders_ = _orders(form, training.examples, codes)
        middles = [
            _middles(shares[order])[np.argsort(order)][code]
            for shares, order, code in zip(form.shares, self.orders_, codes.T, strict=True)
        ]
        values = np.column_stack([*middles, scores])
        filled, values = np.isfinite(values).astype(float), np.nan_to_num(values)
        covariance = values.T @ values / (filled.T @ filled + 1)
        # A stretch's middle varies less than the curve does, and weakens covariances by as much.
        # The floor keeps the noise of a very rare code from being blown up.
        kept = np.diag(covariance).clip(min=0.2)
        correlation = (1 - self.shrinkage) * (covariance / np.outer(kept, kept)).clip(-1, 1)
        np.fill_diagonal(correlation, 1)
        sizes, axes = np.linalg.eigh(correlation)
        mixing = (axes * np.sqrt(sizes.clip(min=1e-6))) @ axes.T
        self.mixing_ = mixing / np.linalg.norm(mixing, axis=1, keepdims=True)
        return self

    def latent(self, count: int, rng: np.random.Generator) -> Floats:
        return np.asarray(rng.normal(size=(count, len(self.mixing_))) @ self.mixing_.T)


class MixtureCopula(Copula):
    """The latent values follow one of scikit-learn's mixtures, such as GaussianMixture(8)."""

    def __init__(self, mixture: Any) -> None:
        self.mixture = mixture

    def fit(self, training: TrainingExamples[Rows]) -> Self:
        self.form_, rng = training.form, np.random.default_rng(training.settings.seed)
        codes, scores = self.form_.encode(training.examples, rng)
        self.orders_, columns = _orders(self.form_, training.examples, codes), []
        for shares, order, code in zip(self.form_.shares, self.orders_, codes.T, strict=True):
            ends, place = np.append(0, _ends(shares[order])), np.argsort(order)[code]
            columns.append(ndtri(rng.uniform(ends[place], ends[place + 1]).clip(1e-6, 1 - 1e-6)))
        scores = np.where(np.isnan(scores), rng.normal(size=scores.shape), scores)
        self.mixture_ = clone(self.mixture).fit(np.column_stack([*columns, scores]))
        return self

    def latent(self, count: int, rng: np.random.Generator) -> Floats:
        seeded = copy.copy(self.mixture_).set_params(random_state=int(rng.integers(2**32)))
        return np.asarray(rng.permutation(seeded.sample(count)[0]))  # they come by component


def _orders(form: Rows, rows: pl.DataFrame, codes: Ints) -> list[Ints]:
    """Categories have no order of their own, so line them up along the table's main direction."""
    points = form.points(rows)
    points = points - points.mean(axis=0)
    trend = points @ np.linalg.eigh(points.T @ points)[1][:, -1]
    orders = []
    for name, shares, code in zip(form.drawn, form.shares, codes.T, strict=True):
        means = np.bincount(code, trend, len(shares)) / (shares + 1e-12)
        ordered = rows[name].dtype != pl.String and not shares[-1]
        orders.append(np.arange(len(shares)) if ordered else np.argsort(means, kind="stable"))
    return orders


def _ends(shares: Floats) -> Floats:
    total = shares.cumsum()
    return np.asarray(total / total[-1])


def _middles(shares: Floats) -> Floats:
    """The mean of each stretch of the bell curve."""
    heights = norm.pdf(ndtri(np.append(0, _ends(shares))))
    return np.asarray(-np.diff(heights) / (shares + 1e-12))
