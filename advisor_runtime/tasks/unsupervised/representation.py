"""Rows as points, placed so that long tails and blanks do not decide what is near."""

from dataclasses import replace

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.random_subsets import sampled
from advisor_runtime.utils.arrays import Floats, Mask
from advisor_runtime.utils.errors import InputError, listed

LONG_TAILED = 3  # excess kurtosis; a bell curve has 0
DONORS = 300  # rows kept to fill blanks from


class Space:
    """The dense encoding, with long tails drawn in and each blank filled from a similar row.

    The encoder fills a blank with the median, which may lie where no real row does. Rows filled
    that way would look odd, or like a group of their own. A long tail is drawn in beyond `reach`
    times its column's typical distance from the median.
    """

    def __init__(self, data: Data, reach: float, seed: int) -> None:
        numbers = [name for name in data.features if data.columns[name].kind == "number"]
        self.tails = {
            name: tail for name in numbers if (tail := _long_tail(data.table[name], reach))
        }
        tamed = replace(data, table=self._tamed(data.table))
        self.encoder = tamed.encoder("dense")
        if not self.encoder.names:
            raise InputError(
                f"No value occurs twice in {listed(data.features)}, so no rows are alike. "
                "Add columns that describe each row."
            )
        self.names, self.sources = self.encoder.names, np.array(self.encoder.sources)
        self.kinds = np.array([data.columns[name].kind for name in self.sources])
        self.marks_blank = np.char.endswith(self.names, " is blank") & self._measured
        pool = sampled(tamed, 20 * DONORS, seed).table.sample(fraction=1, shuffle=True, seed=seed)
        fullest = np.argsort(self._blanks(pool).sum(axis=1), kind="stable")
        self.donors = self.encoder.transform(pool[fullest[: min(DONORS, len(pool) // 2)]])

    @property
    def _measured(self) -> Mask:
        return np.isin(self.kinds, ["number", "date", "vector"])

    def transform(self, table: pl.DataFrame) -> Floats:
        """One point for each row."""
        x: Floats = self.encoder.transform(self._tamed(table))
        blank = self._blanks(table)
        gappy = np.flatnonzero(blank.any(axis=1))
        for rows in np.array_split(gappy, len(gappy) // 20_000 + 1):
            known = 1.0 * ~(blank[rows] | self.marks_blank)
            distance = known @ self.donors.T**2 - 2 * (known * x[rows]) @ self.donors.T
            nearest = self.donors[distance.round(9).argmin(axis=1)]
            x[rows] = np.where(blank[rows], nearest, x[rows])
        return x

    def _blanks(self, table: pl.DataFrame) -> Mask:
        names, place = np.unique(self.sources, return_inverse=True)
        blank = np.column_stack([table[str(name)].is_null().to_numpy() for name in names])
        return np.asarray(blank[:, place] & self._measured & ~self.marks_blank)

    def _tamed(self, table: pl.DataFrame) -> pl.DataFrame:
        """Ordinary values keep their spacing, and far ones go on a log scale."""
        return table.with_columns(
            ((table[name] - middle) / reach).arcsinh()
            for name, (middle, reach) in self.tails.items()
        )


def _long_tail(cells: pl.Series, reach: float) -> tuple[float, float] | None:
    """The middle of a long-tailed column, and how far from it ordinary values reach."""
    values = cells.drop_nulls().cast(pl.Float64)
    if values.n_unique() < 3 or (values.kurtosis() or 0) <= LONG_TAILED:
        return None
    middle = float(np.median(values.to_numpy()))
    away = np.abs(values.to_numpy() - middle)
    return middle, reach * float(np.median(away[away > 0]))
