"""A Gaussian copula: each column keeps its own values, and a correlation ties each pair."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import ndtr, ndtri
from scipy.stats import norm

from advisor_runtime.utils.arrays import Floats, Ints

from .generator import Lesson
from .rows import Rows


@dataclass(frozen=True)
class Copula:
    """Every code and score follows a hidden bell curve. A code is a stretch of its curve."""

    form: Rows
    orders: list[Ints]  # of each column's codes along its curve
    mixing: Floats  # turns independent noise into the hidden values

    def draw(self, count: int, rng: np.random.Generator) -> pl.DataFrame:
        hidden = rng.normal(size=(count, len(self.mixing))) @ self.mixing.T
        codes = [
            order[np.searchsorted(_ends(shares[order]), ndtr(values))]
            for shares, order, values in zip(self.form.shares, self.orders, hidden.T, strict=False)
        ]
        return self.form.decode(np.column_stack(codes), hidden[:, len(codes) :])


def independent(lesson: Lesson[Rows]) -> Copula:
    """Draw each column by itself."""
    form = lesson.form
    orders = [np.arange(len(shares)) for shares in form.shares]
    return Copula(form, orders, np.eye(len(orders) + len(form.amounts)))


def correlated(lesson: Lesson[Rows]) -> Copula:
    """Estimate how the hidden values go together."""
    form = lesson.form
    codes, scores = form.encode(lesson.examples, np.random.default_rng(lesson.settings.seed))
    orders = _orders(form, lesson.examples, codes)
    middles = [
        _middles(shares[order])[np.argsort(order)][code]
        for shares, order, code in zip(form.shares, orders, codes.T, strict=True)
    ]
    values = np.column_stack([*middles, scores])
    filled, values = np.isfinite(values).astype(float), np.nan_to_num(values)
    covariance = values.T @ values / (filled.T @ filled + 1)
    # A stretch's middle varies less than the curve does, and weakens covariances by as much.
    # The floor keeps the noise of a very rare code from being blown up.
    kept = np.diag(covariance).clip(min=0.2)
    correlation = (covariance / np.outer(kept, kept)).clip(-1, 1)
    np.fill_diagonal(correlation, 1)
    sizes, axes = np.linalg.eigh(correlation)
    mixing = (axes * np.sqrt(sizes.clip(min=1e-6))) @ axes.T
    return Copula(form, orders, mixing / np.linalg.norm(mixing, axis=1, keepdims=True))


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
