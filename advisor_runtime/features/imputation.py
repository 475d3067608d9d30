"""Multiple imputation by chained equations, and the fill that stands in for it at prediction."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from scipy.linalg import cho_solve, cholesky, solve_triangular

from advisor_runtime.utils.arrays import Floats, Ints, Mask

from .table import BLANK, ColumnEncoder

BURN_IN, THINNING = 5, 3  # sweeps before the first completed table, and between two
DONORS = 5
DIRECTIONS = 3  # in which a category's donors are matched
RIDGE = 1.0  # the one-hot columns of a category add up to a constant


@dataclass(frozen=True)
class Gap:
    """An input with blanks, in a one-hot matrix: the columns of its value, and the blank's flag."""

    columns: Ints
    flag: int


def gaps_of(encoder: ColumnEncoder) -> list[Gap]:
    """Each number and category that had blanks when the encoder was fitted."""
    first = len(encoder.spread)
    gaps = [Gap(np.array([at]), first + nth) for nth, at in enumerate(encoder.gappy)]
    for name, places in encoder.level_columns.items():
        if BLANK in (levels := encoder.levels[name]) and len(levels) > 1:
            at = levels.index(BLANK)
            gaps.append(Gap(np.delete(places, at), int(places[at])))
    return gaps


def completed(
    x: Floats, gaps: list[Gap], outcome: Floats, count: int, seed: int
) -> Iterator[Floats]:
    """Copies of a one-hot matrix with every blank drawn, by predictive mean matching.

    The draws use `outcome`, or they would pull each coefficient towards 0. The flags become 0.
    """
    blanks = [(gap.columns, x[:, gap.flag] == 1) for gap in gaps]
    blanks = [(columns, blank) for columns, blank in blanks if blank.any() and not blank.all()]
    spread = np.where(outcome.std(axis=0) > 0, outcome.std(axis=0), 1)
    z = np.column_stack([x, (outcome - outcome.mean(axis=0)) / spread, np.ones(len(x))])
    z[:, [gap.flag for gap in gaps]] = 0
    if not blanks:
        yield z[:, : x.shape[1]]
        return
    rng = np.random.default_rng(seed)
    for columns, blank in blanks:
        z[np.ix_(blank, columns)] = z[
            np.ix_(rng.choice(np.flatnonzero(~blank), blank.sum()), columns)
        ]
    live = np.flatnonzero(z.any(axis=0))
    for nth in range(count):
        gram = z.T @ z
        for _ in range(THINNING if nth else BURN_IN):
            for columns, blank in blanks:
                _redraw(z, gram, columns, np.setdiff1d(live, columns), blank, rng)
        yield z[:, : x.shape[1]].copy()


def _redraw(
    z: Floats, gram: Floats, columns: Ints, others: Ints, blank: Mask, rng: np.random.Generator
) -> None:
    """Give each blank the value of a row that is predicted alike. `gram` stays that of `z`."""
    known, before = np.flatnonzero(~blank), z[blank]
    seen = gram - before.T @ before
    root = cholesky(seen[np.ix_(others, others)] + RIDGE * np.eye(len(others)), check_finite=False)
    best = np.zeros((z.shape[1], len(columns)))
    best[others] = cho_solve((root, False), seen[np.ix_(others, columns)], check_finite=False)
    predicted, values = (z @ best)[known], z[np.ix_(known, columns)]
    # Drawing the coefficients too makes the tables differ by as much as the fit is in doubt.
    degrees = max(len(known) - len(others), len(known) / 2)
    noise = np.sqrt(((values - predicted) ** 2).sum(axis=0) / rng.chisquare(degrees))
    shocks = rng.standard_normal((len(others), len(columns))) * noise
    best[others] += solve_triangular(root, shocks, check_finite=False)
    after = before.copy()
    after[:, columns] = values[_donors(predicted, before @ best, rng)]
    z[np.ix_(blank, columns)] = after[:, columns]
    gram[columns] = seen[columns] + after[:, columns].T @ after
    gram[:, columns] = gram[columns].T


def _donors(known: Floats, wanted: Floats, rng: np.random.Generator) -> Ints:
    """For each of `wanted`, one of the nearest rows of `known`."""
    nearest = min(DONORS, len(known))
    picks = rng.integers(nearest, size=len(wanted))
    # Where many rows are predicted the same, any of them must be able to give its value.
    known, wanted = (side + 1e-4 * rng.standard_normal(side.shape) for side in (known, wanted))
    if known.shape[1] == 1:
        order = np.argsort(known[:, 0])
        start = np.searchsorted(known[order, 0], wanted[:, 0]) - nearest // 2
        return np.asarray(order[start.clip(0, len(known) - nearest) + picks])
    from scipy.spatial import KDTree

    centred = known - known.mean(axis=0)
    axes = np.linalg.eigh(centred.T @ centred)[1][:, -DIRECTIONS:]
    found = KDTree(known @ axes, balanced_tree=False).query(wanted @ axes, range(1, nearest + 1))[1]
    return np.asarray(found[np.arange(len(wanted)), picks])


class ImputingEncoder:
    """One-hot columns in which a blank has its expected value, given the rest of its own row.

    It sees no target and draws nothing, so a row always gets the same values.
    """

    def __init__(self, plain: ColumnEncoder) -> None:
        self.plain, self.gaps = plain, gaps_of(plain)
        self.kept = np.setdiff1d(np.arange(len(plain.names)), [gap.flag for gap in self.gaps])
        self.names = [plain.names[at] for at in self.kept]
        self.sources = [plain.sources[at] for at in self.kept]
        self.categorical, self.spread = plain.categorical, plain.spread

    def fit(self, table: pl.DataFrame) -> Self:
        """Regress each input on the others, where it is known. The last weight is the intercept."""
        x = np.column_stack([self.plain.transform(table), np.ones(len(table))])
        gram, sources = x.T @ x, np.array([*self.plain.sources, None])
        self.weights: list[Floats] = []
        for gap in self.gaps:
            blank, others = x[x[:, gap.flag] == 1], np.flatnonzero(sources != sources[gap.flag])
            seen, weights = gram - blank.T @ blank, np.zeros((x.shape[1], len(gap.columns)))
            penalty = np.diag(np.append(np.full(len(others) - 1, RIDGE), 1e-9))
            weights[others] = np.linalg.solve(
                seen[np.ix_(others, others)] + penalty, seen[np.ix_(others, gap.columns)]
            )
            self.weights.append(weights)
        return self

    def transform(self, table: pl.DataFrame) -> Floats:
        """Encode rows, each by its own cells alone."""
        x = self.plain.transform(table)
        filled = x.copy()
        for gap, weights in zip(self.gaps, self.weights, strict=True):
            if (blank := x[:, gap.flag] == 1).any():
                filled[np.ix_(blank, gap.columns)] = x[blank] @ weights[:-1] + weights[-1]
        return filled[:, self.kept]
