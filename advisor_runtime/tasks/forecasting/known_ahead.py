"""Columns whose future values are known, such as prices and holidays, as numbers for each step."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import as_keys
from advisor_runtime.settings import Column
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import InputError, did_you_mean, listed

MAX_VALUES = 24  # of one column, that get a flag of their own
BLANK = "(blank)"


@dataclass(frozen=True)
class Known:
    """Each array has a row for each series, and a column for each past step and each one ahead.

    `numbers` are standardised. The other `names` are flags, 0 or 1: one for a yes or no, and for a
    column of words one for any but its commonest, and one for each, as in `holiday=easter`.
    """

    arrays: dict[str, Floats] = field(default_factory=dict)
    numbers: Sequence[str] = ()

    @property
    def names(self) -> list[str]:
        """The numbers and the flags."""
        return list(self.arrays)

    def at(self, name: str, lag: int = 0) -> Floats:
        """The values `lag` steps before each step, or after it if negative. NaN is not known."""
        if name not in self.arrays:
            hint = did_you_mean(name, self.names)
            raise ValueError(f'"{name}" is not known ahead.{hint} Known: {listed(self.names, 30)}.')
        values = self.arrays[name]
        return shifted(values, np.full(len(values), lag), values.shape[1]) if lag else values

    def __getitem__(self, series: np.ndarray) -> "Known":
        return replace(self, arrays={name: each[series] for name, each in self.arrays.items()})

    def cut(self, back: Ints, width: int) -> "Known":
        """As it stood some steps earlier, with nothing beyond `width` steps."""
        return replace(self, arrays={n: shifted(a, back, width) for n, a in self.arrays.items()})


def shifted(values: Floats, back: Ints, width: int) -> Floats:
    """Move each row to the right by its `back`, and pad or cut it to `width`."""
    at = np.arange(width) - back[:, None]
    moved = np.take_along_axis(values, at.clip(0, values.shape[1] - 1), axis=1)
    moved[(at < 0) | (at >= values.shape[1])] = np.nan
    return moved


@dataclass(frozen=True)
class Coding:
    """How one column becomes numbers. It is settled at training, and sees no target."""

    name: str
    cased: bool = False
    words: list[str] | None = None  # the commonest first; None for a column of numbers
    centre: float = 0
    spread: float = 1
    is_flag: bool = True
    blank_is_value: bool = False  # as where only the holidays are filled in

    @classmethod
    def of(cls, values: pl.Series, column: Column) -> "Coding":
        """Learn it from the training rows."""
        name = values.name
        if not values.count() or not (values.dtype == pl.String or values.dtype.is_numeric()):
            what = f"holds {column.kind}s" if values.count() else "is blank in every row"
            raise InputError(
                f"{name} is in `known_ahead`, but {what}. Name only columns of numbers, words, or "
                "yes and no."
            )
        mostly_blank = values.null_count() > len(values) / 2
        if values.dtype == pl.String:
            keys = as_keys(values, column.cased)
            # A blank among words is mostly "none"; among yeses and noes it is an omission.
            blank = mostly_blank or (keys.null_count() > 0 and keys.drop_nulls().n_unique() != 2)
            keys = keys.fill_null(BLANK) if blank else keys.drop_nulls()
            counts = keys.alias("word").value_counts().sort("count", "word", descending=True)
            words = counts["word"].head(MAX_VALUES + 1).to_list()
            return cls(name, column.cased, words, blank_is_value=blank)
        numbers = (values.fill_null(0) if mostly_blank else values.drop_nulls()).to_numpy()
        if np.isin(numbers, [0, 1]).all():
            return cls(name, blank_is_value=mostly_blank)
        centre, spread = float(numbers.mean()), float(numbers.std()) or 1
        return cls(name, False, None, centre, spread, False, mostly_blank)

    def encode(self, values: pl.Series) -> dict[str, Floats]:
        """Its numbers or flags for some rows. A word that is new sets only the first flag."""
        if self.words is None:
            values = values.fill_null(0) if self.blank_is_value else values
            return {self.name: (values.cast(pl.Float64).to_numpy() - self.centre) / self.spread}
        keys = as_keys(values, self.cased)
        keys = keys.fill_null(BLANK) if self.blank_is_value else keys
        usual, *others = self.words
        flags = {self.name: keys != usual}
        if len(others) > 1:
            flags |= {f"{self.name}={word}": keys == word for word in others}
        return {name: flag.cast(pl.Float64).to_numpy() for name, flag in flags.items()}


def lay_out(
    codings: Sequence[Coding], rows: pl.DataFrame, at: tuple[Ints, Ints], shape: tuple[int, int]
) -> Known:
    """Put the values of some rows in their places, `at` a series and a step."""
    arrays: dict[str, np.ndarray] = {}
    for coding in codings:
        for name, values in coding.encode(rows[coding.name]).items():
            arrays[name] = np.full(shape, np.nan, dtype=np.float32)
            arrays[name][at] = values
    return Known(arrays, [coding.name for coding in codings if not coding.is_flag])
