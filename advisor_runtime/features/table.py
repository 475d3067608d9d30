"""Turning a table's columns into numbers."""

import operator
from collections.abc import Iterator, Mapping
from typing import ClassVar, Self

import numpy as np
import polars as pl
from scipy.interpolate import BSpline

from advisor_runtime.columns.cells import FEW_ROWS, as_keys
from advisor_runtime.columns.lists import as_items
from advisor_runtime.columns.reader import as_times
from advisor_runtime.data.dataset import Style
from advisor_runtime.data_checks.view import is_year
from advisor_runtime.settings import Column
from advisor_runtime.utils.arrays import Floats, Ints, Mask

from .inputs import Inputs

KINDS = ("number", "category", "date", "vector")
MAX_LEVELS = {"onehot": 60, "splines": 60, "dense": 30, "ordinal": 250}  # the rest share a level
BLANK = "(blank)"  # the level of a category's blank cells
MAX_ITEMS = 300  # of a column of lists
SIGNS = {"<": operator.lt, ">": operator.gt, "=": operator.eq}
MAX_CURVES = 60  # with more numeric columns than this, curves would only fit noise
CURVE = BSpline(np.linspace(-2 / 3, 5 / 3, 8), np.eye(5), 2)  # five smooth bumps over 0 to 1
Read = tuple[Floats, tuple[list[str], list[Ints]]]  # the numbers, and the keyed categories


def quantities(table: pl.DataFrame, features: dict[str, Column]) -> list[tuple[str, pl.Series]]:
    """The numeric inputs, each with the column it comes from. Use only the row's own cells."""
    found = []
    for name, column in features.items():
        if column.kind == "number":
            found.append((name, table[name]))
        elif column.kind == "date":
            found.append((name, as_times(table[name])))
            found.append((name, table[name].dt.month().alias(f"{name} (month)")))
            found.append((name, table[name].dt.weekday().alias(f"{name} (weekday)")))
        elif column.kind == "vector":
            entries = table[name].arr.to_struct().struct.unnest()
            found += [(name, entry.alias(f"{name} [{at}]")) for at, entry in enumerate(entries)]
    return found


class ColumnEncoder:
    """Trees get raw numbers and category codes; other models get scaled, one-hot columns."""

    items: Mapping[str, list[str]] = {}  # of each column of lists, those that are told apart
    _last: ClassVar[tuple[pl.DataFrame, dict[str, Column], Read] | None] = None

    def __init__(self, features: dict[str, Column], style: Style) -> None:
        self.features, self.style = features, style
        self.spread: Floats = np.empty(0)

    def fit(self, table: pl.DataFrame) -> Self:
        """Learn the categories, and how to fill and scale the numbers."""
        columns = {n: column for n, column in self.features.items() if column.kind == "category"}
        categories = {name: column for name, column in columns.items() if not column.separator}
        self.items = {n: _common_items(table[n], c) for n, c in columns.items() if c.separator}
        keys, places = _keyed(table, categories)
        self.levels = {
            name: _common(keys, at, MAX_LEVELS[self.style])
            for name, at in zip(categories, places, strict=True)
        }
        labels = [(source, values.name) for source, values in quantities(table, self.features)]
        self.categorical: list[int] = []
        if self.style == "ordinal":
            self.categorical = list(range(len(labels), len(labels) + len(self.levels)))
            labels += [(name, name) for name in self.levels]
        else:
            labels = self._fit_scaling(self._numbers(table), labels)
            labels += [
                (n, f"{n} = {level}") for n, levels in self.levels.items() for level in levels
            ]
        labels += [(name, label) for name, label, _ in self._flags(table.head(0))]
        self.sources, self.names = [source for source, _ in labels], [name for _, name in labels]
        return self

    @property
    def level_columns(self) -> dict[str, Ints]:
        """Where each category's one-hot columns are, commonest first, in a style that has them."""
        start = len(self.spread) + len(self.gappy) + len(CURVE.c) * len(self.grids)
        edges = start + np.cumsum([0, *map(len, self.levels.values())])
        return {name: np.arange(*edges[at : at + 2]) for at, name in enumerate(self.levels)}

    def _fit_scaling(self, x: Floats, labels: list[tuple[str, str]]) -> list[tuple[str, str]]:
        blank = np.isnan(x)
        self.gappy = np.flatnonzero(blank.any(axis=0))
        x = given = np.where(blank.all(axis=0), 0, x)
        self.median = np.nanmedian(x, axis=0) if x.size else np.empty(0)
        x = np.where(np.isnan(x), self.median, x)
        self.mean, self.spread = x.mean(axis=0), np.where(x.std(axis=0) > 0, x.std(axis=0), 1)
        # Dates and years only grow in use, and a line through them would run away with its noise.
        self.latest = np.full(x.shape[1], np.inf)
        for at, (source, _) in enumerate(labels if self.style != "dense" else []):
            if self.features[source].kind == "date" or is_year(given[:, at]):
                self.latest[at] = x[:, at].max() + np.ptp(x[:, at]) / 4
        self.grids = {}
        if self.style == "splines" and x.shape[1] <= MAX_CURVES:
            steps = np.linspace(0, 1, 101)
            for at, grid in enumerate(np.quantile(x, steps, axis=0).T):
                knots, place = np.unique(grid, return_inverse=True)
                if len(knots) > 2:
                    self.grids[at] = knots, np.bincount(place, steps) / np.bincount(place)
        return [
            *labels,
            *((labels[at][0], f"{labels[at][1]} is blank") for at in self.gappy),
            *(
                (labels[at][0], f"{labels[at][1]} (curve {k})")
                for at in self.grids
                for k in range(5)
            ),
        ]

    def transform(self, table: pl.DataFrame) -> Floats:
        """Encode rows. A category that `fit` did not see counts as unknown."""
        x, (keys, places) = self._read(table)
        pairs = zip(places, self.levels.values(), strict=True)
        codes = [_codes(keys, known)[at] for at, known in pairs]
        flags = [flag for *_, flag in self._flags(table)]
        if self.style == "ordinal":
            return np.column_stack([x, *codes, *flags])
        blank = np.isnan(x)
        x = np.where(blank, self.median, np.minimum(x, self.latest))
        scaled = (x - self.mean) / self.spread
        curves = [CURVE(np.interp(x[:, at], *grid)) for at, grid in self.grids.items()]
        levels = zip(codes, self.levels.values(), strict=True)
        one_hot = [code[:, None] == np.arange(len(known)) for code, known in levels]
        # With curves, one wild value should not drag the whole line.
        scaled = scaled.clip(-5, 5) if self.style == "splines" else scaled
        return np.column_stack([scaled, blank[:, self.gappy], *curves, *one_hot, *flags])

    def _flags(self, table: pl.DataFrame) -> Iterator[tuple[str, str, Mask]]:
        """Each item that a cell lists, and each mark on a number: its column, name and rows."""
        for name, known in self.items.items():
            rows, keys = _listed(table[name], self.features[name])
            places = keys.cast(pl.Enum(known), strict=False).to_physical().fill_null(len(known))
            held = np.zeros((len(known) + 1, len(table)), dtype=bool)
            held[places.to_numpy(), rows] = True
            labels = [f"{name} has {item}" for item in [*known, "another"]]
            yield from ((name, label, flag) for label, flag in zip(labels, held, strict=True))
        # Trees find such a step for themselves, and in a distance it would count twice.
        for name, column in self.features.items() if self.style in ("onehot", "splines") else ():
            marks = ("<", column.below), (">", column.above), ("=", column.marked)
            for sign, value in ((sign, value) for sign, values in marks for value in values):
                yield name, f"{name} {sign} {value:g}", SIGNS[sign](table[name].to_numpy(), value)

    def _read(self, table: pl.DataFrame) -> Read:
        """A blend's models each encode the same request, and on a few rows this is most of it."""
        last = ColumnEncoder._last
        if last and last[0] is table and last[1] == self.features:
            return last[2]
        read = self._numbers(table), _keyed(table, {n: self.features[n] for n in self.levels})
        if len(table) <= FEW_ROWS:
            ColumnEncoder._last = table, self.features, read
        return read

    def _numbers(self, table: pl.DataFrame) -> Floats:
        columns = [v.cast(pl.Float64).to_numpy() for _, v in quantities(table, self.features)]
        return np.column_stack(columns) if columns else np.empty((len(table), 0))


def _keyed(table: pl.DataFrame, names: dict[str, Column]) -> tuple[list[str], list[Ints]]:
    """Every category in some columns, sorted, and each cell's place among them.

    The columns share one call to `as_keys`, which on a small table costs more than the models do.
    """
    if not names:
        return [], []
    if len(kinds := {column.cased for column in names.values()}) > 1:
        parts = [{n: c for n, c in names.items() if c.cased == cased} for cased in (False, True)]
        (first, some), (second, others) = (_keyed(table, part) for part in parts)
        found = dict(
            zip([*parts[0], *parts[1]], [*some, *(at + len(first) for at in others)], strict=True)
        )
        return [*first, *second], [found[name] for name in names]
    cells = pl.concat([table[name].cast(pl.String) for name in names])
    spellings, spelt = cells, np.arange(len(cells))
    if len(table) > 1:
        spellings = cells.fill_null("").unique()
        spelt = cells.fill_null("").cast(pl.Enum(spellings)).to_physical().to_numpy()
    meanings = [BLANK if key is None else key for key in as_keys(spellings, *kinds).to_list()]
    keys = {key: at for at, key in enumerate(sorted(set(meanings)))}
    places = np.array([keys[key] for key in meanings], dtype=np.int64)[spelt]
    return list(keys), list(places.reshape(len(names), len(table)))


def _common(keys: list[str], places: Ints, most: int) -> list[str]:
    counts = np.bincount(places)
    order = np.argsort(-counts, kind="stable")[:most]
    return [keys[at] for at in order if counts[at] > 1]


def _listed(cells: pl.Series, column: Column) -> tuple[Ints, pl.Series]:
    """Every item of a column of lists, and the row that it is in."""
    lists = as_items(cells, column.separator or ";")
    rows = np.repeat(np.arange(len(cells)), lists.list.len().fill_null(0).to_numpy())
    return rows, as_keys(lists.explode(empty_as_null=False, keep_nulls=False), column.cased)


def _common_items(cells: pl.Series, column: Column) -> list[str]:
    keys = _listed(cells, column)[1].drop_nulls()
    counts = keys.alias("item").value_counts(name="rows").filter(pl.col("rows") > 2)
    return counts.sort(-pl.col("rows").cast(int), "item")["item"].head(MAX_ITEMS).to_list()


def _codes(keys: list[str], levels: list[str]) -> Floats:
    codes = {level: code for code, level in enumerate(levels)}
    return np.array([codes.get(key, np.nan) for key in keys], dtype=float)


def encoder(features: dict[str, Column], style: Style) -> ColumnEncoder:
    """Make an unfitted encoder for a style of model."""
    return ColumnEncoder(features, style)


INPUTS = Inputs("table", KINDS, encoder)
