"""What sets each group apart, in words that an expert can put a name to."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import as_spelled, as_words
from advisor_runtime.columns.lists import as_items
from advisor_runtime.columns.quoting import quotable
from advisor_runtime.columns.reader import as_times
from advisor_runtime.data.dataset import Data
from advisor_runtime.settings import Column
from advisor_runtime.tasks.unsupervised.rows import where
from advisor_runtime.utils.arrays import Ints, Mask
from advisor_runtime.utils.errors import listed

TRAITS = 4  # at most, for each group
NOTICEABLE = 0.3  # standard deviations between the group and all rows
MIN_MENTIONS = 5  # a rarer word or value could point to one person

Trait = tuple[float, str]  # how strongly it stands out, and the words for it


def profile(data: Data, groups: Ints, group: int) -> str:
    """Describe a group by the columns in which it differs most from all rows."""
    traits = [
        trait
        for name in data.features
        for trait in _traits(data.table[name], data.columns[name], groups == group)
    ]
    words = [text for size, text in sorted(traits, reverse=True) if size >= NOTICEABLE]
    if data.of_kind("image"):
        words.insert(0, f"pictures such as {listed(where(data).filter(groups == group).head(3))}")
    return "; ".join(words[:TRAITS]) or "close to average in every column"


def _traits(cells: pl.Series, column: Column, inside: Mask) -> Iterator[Trait]:
    if column.separator:
        yield from _items(cells, column, inside)
    elif column.kind == "vector":
        entries = (
            cells.arr.get(at).alias(f"{cells.name} [{at}]") for at in range(column.size or 1)
        )
        yield from sorted(trait for entry in entries for trait in _amount(entry, inside))[-1:]
    elif column.kind == "category":
        yield from _category(cells, inside)
    elif column.kind == "text":
        yield from _wording(cells, inside)
    elif column.kind in ("number", "date"):
        yield from _amount(cells, inside)


def _items(cells: pl.Series, column: Column, inside: Mask) -> Iterator[Trait]:
    lists = as_items(cells, column.separator or ";").list.unique()
    pairs = pl.DataFrame({"item": lists, "inside": inside}).explode("item").drop_nulls()
    items = pairs["item"] if column.cased else as_words(pairs["item"])
    found = _commoner(items, pairs["inside"].to_numpy(), len(cells), inside.sum())
    for item, own, everyone, size in found[:1]:
        yield size, f"{cells.name} has {item} ({own:.0%}, against {everyone:.0%})"


def _amount(cells: pl.Series, inside: Mask) -> Iterator[Trait]:
    own, everyone = cells.filter(inside).drop_nulls(), cells.drop_nulls()
    if everyone.n_unique() <= 2:
        yield from _category(cells, inside)
    elif len(own):
        ranks = as_times(cells).rank().to_numpy()  # so that a few huge values do not decide
        shift = float((np.nanmean(ranks[inside]) - np.nanmean(ranks)) / np.nanstd(ranks))
        is_date = cells.dtype == pl.Datetime
        word = (("early", "late") if is_date else ("low", "high"))[shift > 0]
        # Where most rows share one value, only the average shows the difference.
        tied = own.median() == everyone.median()
        figures = [_shown(v.mean() if tied else v.median(), is_date) for v in (own, everyone)]
        how = "on average" if tied else "typically"
        yield abs(shift), f"{word} {cells.name} ({how} {figures[0]}, against {figures[1]})"


def _shown(value: Any, is_date: bool) -> str:
    return f"{value:%Y-%m-%d}" if is_date else f"{value:{',.0f' if abs(value) >= 100 else '.3g'}}"


def _category(cells: pl.Series, inside: Mask) -> Iterator[Trait]:
    values = as_spelled(cells).fill_null("blank")
    for value, own, everyone, size in _commoner(values, inside, len(cells), inside.sum())[:1]:
        yield size, f"{cells.name} is {value} ({own:.0%}, against {everyone:.0%})"


def _wording(cells: pl.Series, inside: Mask) -> Iterator[Trait]:
    words = cells.fill_null("").str.to_lowercase().str.extract_all(r"\w\w+").list.unique()
    pairs = pl.DataFrame({"word": words, "inside": inside}).explode("word").drop_nulls()
    if (safe := quotable(cells)) is not None:
        pairs = pairs.filter(pl.col("word").is_in(list(safe)))
    if found := _commoner(pairs["word"], pairs["inside"].to_numpy(), len(cells), inside.sum())[:5]:
        yield found[0][3], f"{cells.name} mentions " + listed(f'"{row[0]}"' for row in found)


def _commoner(
    values: pl.Series, inside: Mask, rows: int, members: int
) -> list[tuple[str, float, float, float]]:
    """Values by how much commoner they are inside: the share there, the share overall, the size."""
    own, everyone = pl.col("own"), pl.col("everyone")
    return (
        pl.DataFrame({"value": values, "inside": inside})
        .group_by("value")
        .agg(own=pl.col("inside").sum() / members, everyone=pl.len() / rows)
        .filter(own >= MIN_MENTIONS / members, own > everyone)
        .with_columns(size=(own - everyone) / (everyone * (1 - everyone)).sqrt().clip(0.3))
        .sort("size", "value", descending=[True, False])
        .rows()
    )
