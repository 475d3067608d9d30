"""Each row's contributions by column, and the columns that `predict` writes for them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import polars as pl

from advisor_runtime.utils.arrays import Floats

REASONS = 3
MAX_CHARACTERS = 40  # of a value


@dataclass(frozen=True)
class Contributions:
    """A row's `base` and `parts` add up to its prediction, on the `scale`."""

    parts: Floats  # row, column
    base: Floats  # row
    scale: str
    label: pl.Series | None = None  # which of several labels each row is explained for

    def in_full(self, names: list[str]) -> list[pl.Series]:
        """A column for each contribution, after the scale and the base."""
        return [
            pl.repeat(self.scale, len(self.base), eager=True).alias("scale"),
            pl.Series("base", self.base),
            *(pl.Series(f"contribution_{n}", p) for n, p in zip(names, self.parts.T, strict=True)),
        ]

    def reasons(self, rows: pl.DataFrame) -> list[pl.Series]:
        """The largest, as in `age = 71 (+0.82)`. A column that adds nothing is no reason."""
        # In single precision, rounding that depends on the batch does not decide a tie.
        sizes, each = np.abs(self.parts).astype(np.float32), np.arange(len(rows))
        least = 1e-9 * (sizes.max(axis=1) + np.abs(self.base))
        picks = np.empty((REASONS, len(rows)), dtype=int)
        counts = np.empty(picks.shape, dtype=bool)
        for rank in range(REASONS):
            picks[rank] = sizes.argmax(axis=1)
            counts[rank] = sizes[each, picks[rank]] > least
            sizes[each, picks[rank]] = -1
        order = np.argsort(picks.ravel(), kind="stable")
        columns, starts = np.unique(picks.ravel()[order], return_index=True)
        groups = zip(columns, np.split(order % len(rows), starts[1:]), strict=True)
        cells = pl.concat(described(rows.to_series(int(c)).gather(at)) for c, at in groups)
        amounts = pl.Series(self.parts[each, picks].ravel())
        found = pl.DataFrame({"cell": cells.gather(np.argsort(order)), "amount": amounts})
        sign = pl.when(pl.col("amount") > 0).then(pl.lit("+")).otherwise(pl.lit(""))
        text = pl.format("{} ({}{})", "cell", sign, _written(pl.col("amount"), 3))
        texts = found.select(pl.when(pl.Series(counts.ravel())).then(text)).to_series()
        return [
            texts.slice(rank * len(rows), len(rows)).alias(f"reason_{rank + 1}")
            for rank in range(REASONS)
        ]


Explainer = Callable[[pl.DataFrame], Contributions]


def described(cells: pl.Series) -> pl.Series:
    """Each cell with the name of its column.

    >>> described(pl.Series("dose", [71.0, 1 / 3, 1234567.891, None])).to_list()
    ['dose = 71', 'dose = 0.333333', 'dose = 1234568', 'dose is blank']
    """
    cell, name = pl.first(), pl.lit(cells.name)
    text: pl.Expr
    if cells.dtype == pl.Array:
        text = pl.when(cell.is_not_null()).then(name)
    elif cells.dtype.is_numeric():
        text = name + " = " + _written(cell.cast(pl.Float64), 6)
    elif cells.dtype.is_temporal():
        text = name + " = " + cell.dt.to_string("%Y-%m-%d %H:%M").str.strip_suffix(" 00:00")
    else:
        words = cell.cast(pl.String).str.replace_all(r"\s+", " ")
        cut = pl.when(words.str.len_chars() > MAX_CHARACTERS)
        text = name + " = " + cut.then(words.str.head(MAX_CHARACTERS - 1) + "…").otherwise(words)
    return cells.to_frame().select(text.fill_null(f"{cells.name} is blank").alias("")).to_series()


def _written(number: pl.Expr, digits: int) -> pl.Expr:
    whole = number.abs() >= 10 ** (digits - 1)
    rounded = pl.when(whole).then(number.round()).otherwise(number.round_sig_figs(digits))
    return rounded.cast(pl.String).str.strip_suffix(".0")
