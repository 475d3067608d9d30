"""Adjusting for a category of any size, also where its levels are written as numbers."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from advisor_runtime.columns.reader import as_codes
from advisor_runtime.data.dataset import Data, cell_keys
from advisor_runtime.data_checks.view import group_means
from advisor_runtime.features.table import MAX_LEVELS
from advisor_runtime.settings import Column, name_key
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import InputError, listed

from .anova import Anova

ENCODED = MAX_LEVELS["onehot"]  # an encoder tells no more levels apart
MAX_INDICATORS = 2_000  # for the large categories after the largest
MIN_ROWS_PER_CODE = 4


def levels_of(data: Data, name: str) -> Ints:
    """Number a column's values from 0. Blank is one of them."""
    return as_codes(data.table, [name], data.cased).cast(pl.Int64).to_numpy()


def large_categories(data: Data) -> dict[str, Ints]:
    """The covariates with more levels than an encoder tells apart, the largest first."""
    single = (name for name in data.of_kind("category") if not data.columns[name].separator)
    found = sorted(((name, levels_of(data, name)) for name in single), key=lambda at: -at[1].max())
    return {name: levels for name, levels in found if levels.max() >= ENCODED}


def indicators(categories: dict[str, Ints]) -> list[Floats]:
    """One column for each level of each category."""
    if sum(levels.max() + 1 for levels in categories.values()) > MAX_INDICATORS:
        raise InputError(
            f"Besides the largest category, those in `adjust_for` may have {MAX_INDICATORS:,} "
            f"values in all, and {listed(categories)} have more. Name fewer, or wider ones."
        )
    return [np.eye(levels.max() + 1)[levels] for levels in categories.values()]


def codes(data: Data, variables: Sequence[Floats]) -> list[str]:
    """Covariates whose whole numbers act as labels: no smooth trend fits their levels' means."""
    found = []
    for name in data.of_kind("number"):
        cells = data.table[name].cast(pl.Float64)
        if not 2 < (count := cells.n_unique()) <= len(cells) / MIN_ROWS_PER_CODE:
            continue
        if not (cells == cells.round()).all():
            continue
        scaled = ((cells - cells.mean()) / cells.std()).fill_null(0).to_numpy()
        powers = [scaled**power for power in ((1, 2, 3) if count > 12 else (1,))]
        trend, levels = np.column_stack([*powers, cells.is_null()]), levels_of(data, name)
        if any(Anova.of(values, levels, trend).significant for values in variables):
            found.append(name)
    return found


def with_levels(data: Data, names: Sequence[str]) -> Data:
    """Add a category for each of some columns of numbers."""
    added = [pl.col(n).cast(pl.Int64).cast(pl.String).alias(f"each value of {n}") for n in names]
    return _with(data, data.table.select(added), Column(kind="category")) if names else data


@dataclass(frozen=True)
class TreatedShare:
    """The share treated in each level of a large category.

    Given that share, which rows of a level were treated says nothing more about the level
    (Arkhangelsky and Imbens's Mundlak estimator). So models need no term for each.
    """

    name: str
    column: Column
    shares: dict[str, float]

    @classmethod
    def learn(cls, data: Data, name: str, t: Floats) -> "TreatedShare":
        """From some rows and their treatment."""
        levels, column = levels_of(data, name), data.columns[name]
        first = np.unique(levels, return_index=True)[1]
        keys = cell_keys(data.table[name].gather(first), column).fill_null("")
        return cls(name, column, dict(zip(keys, group_means(levels, t).tolist(), strict=True)))

    def of(self, table: pl.DataFrame) -> pl.Series:
        """For each row; blank in a level that was not seen."""
        keys = cell_keys(table[self.name], self.column).fill_null("")
        found = keys.replace_strict(self.shares, default=None, return_dtype=pl.Float64)
        return found.alias(f"the share treated in {self.name}")


def treated_shares(data: Data, t: Floats, y: Floats | None = None) -> list[TreatedShare]:
    """Those of each large category that goes with the treatment, or with the outcome if given."""
    return [
        TreatedShare.learn(data, name, t)
        for name, levels in large_categories(data).items()
        if any(Anova.of(values, levels).significant for values in (t, y) if values is not None)
    ]


def with_shares(data: Data, shares: Sequence[TreatedShare]) -> Data:
    """Put each share in the place of its category."""
    for share in shares:
        data = _with(
            without(data, [share.name]), share.of(data.table).to_frame(), Column(kind="number")
        )
    return data


def without(data: Data, names: Container[str]) -> Data:
    """Take some covariates from the features."""
    return replace(data, features=[name for name in data.features if name not in names])


def require_typed(data: Data, t: Floats, numbers: Sequence[str]) -> None:
    """A saved model reads columns as they were typed, so they must be right from the start."""
    amounts = set(map(name_key, numbers))
    if found := [name for name in codes(data, [t]) if name_key(name) not in amounts]:
        raise InputError(
            f"Who was treated differs from one value of {listed(found)} to the next, as it does "
            "for a code. If it is one, name it in `categories`, and otherwise in `numbers`."
        )


def _with(data: Data, added: pl.DataFrame, column: Column) -> Data:
    return replace(
        data,
        table=data.table.with_columns(added),
        columns=data.columns | dict.fromkeys(added.columns, column),
        features=[*data.features, *added.columns],
    )
