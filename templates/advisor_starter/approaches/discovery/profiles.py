"""What sets each group apart, in words that an expert can put a name to."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import polars as pl

from ...core.cells import as_spelled
from ...core.columns import as_times
from ...core.dataset import Data, Ints
from ...core.errors import listed
from ...core.quoting import quotable
from ...core.splits import Mask
from .rows import where

TRAITS = 4  # at most, for each group
NOTICEABLE = 0.3  # standard deviations between the group and all rows
MIN_MENTIONS = 5  # a rarer word or value could point to one person

Trait = tuple[float, str]  # how strongly it stands out, and the words for it


def profile(data: Data, groups: Ints, group: int) -> str:
    """Describe a group by the columns in which it differs most from all rows."""
    describers = {"category": _category, "text": _wording}
    traits = [
        trait
        for name in data.of_kind("number", "date", "category", "text")
        for trait in describers.get(data.columns[name].kind, _amount)(
            data.table[name], groups == group
        )
    ]
    words = [text for size, text in sorted(traits, reverse=True) if size >= NOTICEABLE]
    if data.of_kind("image"):
        words.insert(0, f"pictures such as {listed(where(data).filter(groups == group).head(3))}")
    return "; ".join(words[:TRAITS]) or "close to average in every column"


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
