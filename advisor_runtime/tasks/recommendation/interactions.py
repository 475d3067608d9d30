"""Implicit feedback: reading who chose what, and laying it out as a user-item matrix."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from pydantic import Field
from scipy.sparse import csr_matrix

from advisor_runtime import settings as core
from advisor_runtime.columns.cells import as_keys
from advisor_runtime.columns.reader import as_times
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.labels import read_labels
from advisor_runtime.tasks import keyed
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import InputError

MIN_ROWS = 50
REPEATS_FROM = 0.1  # the share of rows that repeat a person's earlier choice


class Settings(keyed.Settings):
    """`target` is optional: a rating, an amount, or a yes or no. Without it every row is a like."""

    target: core.Names = Field([], max_length=1)
    user: str = "user"
    item: str = "item"
    top: int = Field(10, ge=1)
    liked_from: float | None = None  # the lowest `target` that is a like
    repeats: bool | None = None  # whether to suggest items that a person has had

    @property
    def keys(self) -> list[str]:
        return [self.user, self.item]

    @property
    def together(self) -> list[str]:
        """Rows that share these are only of use as a whole."""
        return [self.user]


def read_choices(data: Data, settings: Settings) -> tuple[Data, Settings, list[str]]:
    """Keep the usable rows, and settle what a like is and whether choices repeat."""
    user, item = settings.keys
    if user == item:
        raise InputError(f"{user} cannot be both `user` and `item`. Name two different columns.")
    rows = replace(data, table=data.table.drop_nulls(settings.keys), features=[])
    if (time := settings.split.time) and rows.table[time].dtype == pl.String:
        rows = replace(rows, table=rows.table.with_columns(as_times(rows.table[time])))
    people, items = (rows.table[name].n_unique() for name in settings.keys)
    if len(rows) < MIN_ROWS or min(people, items) < 3 or people == len(rows):
        raise InputError(
            f"There are {len(rows):,} rows, for {people:,} values of {user} and {items:,} of "
            f"{item}. Suggestions need at least {MIN_ROWS} rows, three people and three items, "
            "and people who chose more than once. Add history, or check `user` and `item`."
        )
    notes = []
    if blank := len(data) - len(rows):
        notes.append(f"{blank:,} rows with a blank {user} or {item} were not used.")
    if settings.target:
        settings = settings.model_copy(update={"liked_from": _liked_from(rows.table, settings)})
        rule = f"{settings.liked_from:g} or more (`liked_from` changes that)"
        cells, share = rows.table[settings.target[0]], liked(rows.table, settings).mean()
        notes.append(
            f"A like is a row in which {cells.name} is "
            f"{rule if cells.dtype.is_numeric() else 'a yes'}: {share:.0%} of rows."
        )
    if settings.repeats is None:
        again = 1 - rows.table.n_unique(settings.keys) / len(rows)
        settings = settings.model_copy(update={"repeats": again > REPEATS_FROM})
    if settings.repeats:
        notes.append("Items that someone has had may be suggested again; repeats: false stops it.")
    return rows, settings, notes


def _values(table: pl.DataFrame, settings: Settings) -> Floats:
    if (cells := table[settings.target[0]]).dtype.is_numeric():
        return cells.cast(pl.Float64).to_numpy()
    labels = read_labels(table, settings.model_copy(update={"output": "category", "classes": []}))
    if labels.guessed or len(labels.classes) > 2:
        raise InputError(
            f"{cells.name} must hold ratings, amounts, or yes and no. Write it as numbers, or "
            "leave `target` out so that every row counts as a like."
        )
    return labels.values


def _liked_from(table: pl.DataFrame, settings: Settings) -> float:
    """The upper half of a rating scale, or any amount above 0."""
    values = _values(table, settings)
    levels, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    if settings.liked_from is not None or not (levels > 0).any():
        return 1 if settings.liked_from is None else settings.liked_from
    # Amounts are most often small, where ratings bunch in the middle or at the top.
    ratings = len(levels) > 2 and levels[-1] <= 10 and levels[counts.argmax()] > 1
    return float(levels[levels > ((levels[0] + levels[-1]) / 2 if ratings else 0)][0])


def liked(table: pl.DataFrame, settings: Settings) -> np.ndarray:
    """Which rows are likes. A choice that was left unrated is one, unless the target is yes/no."""
    if not settings.target or settings.target[0] not in table.columns:
        return np.ones(len(table), dtype=bool)
    values, lowest = _values(table, settings), settings.liked_from or 0
    unrated = np.isnan(values) & (lowest > 1) & (settings.blank_means != "negative")
    return (values >= lowest) | unrated


@dataclass(frozen=True)
class Index:
    """Numbers the values of a column, whatever their letter case, unless that tells them apart."""

    keys: pl.Series  # sorted
    names: pl.Series  # as the file spells them
    cased: bool = False

    @classmethod
    def of(cls, cells: pl.Series) -> "Index":
        """Index the distinct values of a typed column, in which spellings of one have merged."""
        cased = as_keys(cells.drop_nulls().unique()).is_duplicated().any()
        found = pl.DataFrame({"key": as_keys(cells, cased), "name": cells}).drop_nulls()
        found = found.sort("key", "name").unique("key", keep="first", maintain_order=True)
        return cls(found["key"], found["name"].alias(cells.name), cased)

    def __len__(self) -> int:
        return len(self.keys)

    def find(self, cells: pl.Series) -> Ints:
        """Each cell's number, or -1 for a value that is new."""
        numbers = pl.int_range(len(self), eager=True)
        return as_keys(cells, self.cased).replace_strict(self.keys, numbers, default=-1).to_numpy()


@dataclass(frozen=True)
class Choices:
    """A line for each person and a column for each item."""

    likes: csr_matrix  # how often they liked it
    had: csr_matrix  # how often they had it, liked or not

    @classmethod
    def of(cls, table: pl.DataFrame, users: Index, items: Index, settings: Settings) -> "Choices":
        """Lay out those rows whose person and item are both indexed."""
        user, item = users.find(table[settings.user]), items.find(table[settings.item])
        known = (user >= 0) & (item >= 0)

        def counts(rows: np.ndarray) -> csr_matrix:
            ones = np.ones(rows.sum(), dtype=np.float32)
            return csr_matrix((ones, (user[rows], item[rows])), (len(users), len(items)))

        return cls(counts(known & liked(table, settings)), counts(known))

    def __getitem__(self, users: Ints) -> "Choices":
        """The lines of some people. Someone new, numbered -1, has an empty one."""
        known = (users >= 0)[:, None]
        parts = (matrix[users].multiply(known).tocsr() for matrix in (self.likes, self.had))
        return Choices(*(part + csr_matrix(part.shape, dtype=np.float32) for part in parts))


@dataclass(frozen=True)
class Catalogue:
    """The people and items of some rows, and their choices."""

    users: Index
    items: Index
    choices: Choices
    settings: Settings

    @classmethod
    def of(cls, table: pl.DataFrame, settings: Settings) -> "Catalogue":
        """Index some rows."""
        users, items = (Index.of(table[name]) for name in settings.keys)
        return cls(users, items, Choices.of(table, users, items, settings), settings)
