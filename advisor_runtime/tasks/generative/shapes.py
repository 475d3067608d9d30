"""Columns that a generator learns in another shape than the file's, and the way back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import as_keys, as_text, as_words
from advisor_runtime.columns.lists import as_items
from advisor_runtime.columns.names import names_codes
from advisor_runtime.settings import Column
from advisor_runtime.utils.arrays import Ints

from .marginals import MAX_LEVELS, rounding

AsText = Callable[[pl.Series], pl.Series]


class Shape(Protocol):
    """One column of the file, as one or more columns of plain numbers."""

    @property
    def name(self) -> str: ...

    def split(self, cells: pl.Series) -> list[pl.Series]: ...

    def joined(self, rows: pl.DataFrame, as_text: AsText) -> pl.Series: ...


@dataclass(frozen=True)
class Vector:
    """A number for each entry."""

    name: str
    size: int
    ragged: bool

    @property
    def parts(self) -> list[str]:
        return [f"{self.name} [{at}]" for at in range(self.size)]

    def split(self, cells: pl.Series) -> list[pl.Series]:
        return [cells.arr.get(at).alias(part) for at, part in enumerate(self.parts)]

    def joined(self, rows: pl.DataFrame, as_text: AsText) -> pl.Series:
        entries = pl.DataFrame(as_text(rows[part]) for part in self.parts)
        filled = entries.to_series().is_not_null()
        if not self.ragged:  # a vector is blank as a whole, so its first entry decides
            entries = entries.fill_null(strategy="forward").fill_null(strategy="backward")
        text = pl.concat_str(pl.all(), separator=", ", ignore_nulls=True)
        return entries.select(pl.when(filled).then(pl.format("[{}]", text))).to_series()


@dataclass(frozen=True)
class Items:
    """A 0 or 1 for each item that enough people share."""

    name: str
    column: Column
    items: list[str]

    @classmethod
    def of(cls, cells: pl.Series, column: Column, people: Ints, least: int) -> "Items":
        """Find the items, each in its commonest spelling."""
        held = pl.DataFrame({"item": as_items(cells, column.separator or ";"), "person": people})
        held = held.explode("item", empty_as_null=False)
        held = held if column.cased else held.with_columns(as_words(held["item"]))
        counts = held.drop_nulls().unique().group_by("item").len()
        common = counts.filter(pl.col("len") >= least).sort("len", "item", descending=True)
        return cls(cells.name, column, common["item"].head(MAX_LEVELS).sort().to_list())

    def split(self, cells: pl.Series) -> list[pl.Series]:
        lists = as_items(cells, self.column.separator or ";")
        rows = np.repeat(np.arange(len(cells)), lists.list.len().fill_null(0).to_numpy())
        keys = as_keys(lists.explode(empty_as_null=False, keep_nulls=False), self.column.cased)
        wanted = as_keys(pl.Series(self.items), self.column.cased)
        held = (np.isin(np.arange(len(cells)), rows[(keys == k).arg_true()]) for k in wanted)
        pairs = zip(self.items, held, strict=True)
        return [pl.Series(f"{self.name} has {item}", 1.0 * flags) for item, flags in pairs]

    def joined(self, rows: pl.DataFrame, as_text: AsText) -> pl.Series:
        held = (pl.when(rows[f"{self.name} has {i}"] == 1).then(pl.lit(i)) for i in self.items)
        text = pl.concat_str(held, separator=self.column.separator or ";", ignore_nulls=True)
        return pl.select(text.replace("", None)).to_series()


@dataclass(frozen=True)
class Bounded:
    """`<1` lies a whole step under 1, where rounding leaves it apart from 1 itself."""

    name: str
    places: list[tuple[str, float, float]]  # the sign, the limit, and the value that stands in
    step: float

    @classmethod
    def of(cls, cells: pl.Series, column: Column) -> "Bounded":
        """Take the step from how the column is rounded."""
        values = cells.drop_nulls().to_numpy()
        decimals, (step, _) = rounding(values.round(9))
        step = 1e-6 * float(np.ptp(values)) if decimals is None else step
        places = [("<", limit, round(limit - step, 12)) for limit in column.below]
        places += [(">", limit, round(limit + step, 12)) for limit in column.above]
        return cls(cells.name, places, step)

    def split(self, cells: pl.Series) -> list[pl.Series]:
        for sign, limit, stand_in in self.places:
            beyond = cells < limit if sign == "<" else cells > limit
            at = beyond & cells.is_close(limit, rel_tol=1e-12, abs_tol=2e-12)
            cells = cells.set(at.fill_null(False), stand_in)
        return [cells]

    def joined(self, rows: pl.DataFrame, as_text: AsText) -> pl.Series:
        text = as_text(cells := rows[self.name])
        for sign, limit, stand_in in self.places:
            at = ((cells - stand_in).abs() < self.step / 2).fill_null(False)
            text = text.set(at, sign + as_text(pl.Series(self.name, [limit]))[0])
        return text


@dataclass(frozen=True)
class Numbered:
    """Codes that are numbers. A rare one can move to a real neighbour, where a word cannot."""

    name: str

    def split(self, cells: pl.Series) -> list[pl.Series]:
        return [cells.cast(pl.Float64, strict=False)]

    def joined(self, rows: pl.DataFrame, as_text: AsText) -> pl.Series:
        return as_text(rows[self.name]).str.strip_suffix(".0")


def shape_of(cells: pl.Series, column: Column, people: Ints, least: int) -> Shape | None:
    """The shape that a column needs, if any."""
    if column.kind == "vector":
        return Vector(cells.name, column.size or 1, column.format == "ragged")
    if column.separator:
        return items if (items := Items.of(cells, column, people, least)).items else None
    if (column.below or column.above) and cells.count():
        return Bounded.of(cells, column)
    if column.kind == "category" and names_codes(cells.name):
        unharmed = as_text(cells.cast(pl.Float64, strict=False)).equals(cells)
        return Numbered(cells.name) if unharmed else None
    return None
