"""Lists, and how near the top of each the best rows were put (NDCG)."""

from typing import Any

import numpy as np
import polars as pl
from pydantic import Field, model_validator

from advisor_runtime import settings as core
from advisor_runtime.columns.reader import as_codes
from advisor_runtime.data.dataset import cased_in
from advisor_runtime.models.boosting import Size
from advisor_runtime.tasks.structured import ordering
from advisor_runtime.utils.arrays import Floats, Ints

HIGHEST_GRADE = 5


class Settings(ordering.Settings):
    """`target` is the relevance. `top` is how many places of a list are looked at."""

    query: str = "query"
    top: int = Field(10, ge=1)
    trees: Size = "medium"
    owners: core.Names = []  # `split.group` is moved here: it is used if no list cuts across it

    @model_validator(mode="before")
    @classmethod
    def _split_by_list(cls, values: dict[str, Any]) -> dict[str, Any]:
        split = dict(values.get("split") or {})
        by_list = split | {"group": [values.get("query") or "query"]}
        return {"owners": split.get("group")} | values | {"split": by_list}

    @property
    def roles(self) -> list[str]:
        return [*super().roles, self.query, *self.owners]

    @property
    def together(self) -> list[str]:
        """Rows that share these are only of use as a whole."""
        return [self.query]


def lists_of(table: pl.DataFrame, settings: Settings) -> Ints:
    """Number the lists from 0."""
    return as_codes(table, [settings.query], cased_in(settings)).cast(pl.Int64).to_numpy()


def gains(relevance: Floats, graded: bool) -> Floats:
    """What showing a row is worth. Each grade doubles it; an amount counts as it is."""
    return 2**relevance - 1 if graded else relevance


def is_graded(relevance: Floats) -> bool:
    """Whether relevance is a few whole grades, and not an amount such as clicks or revenue."""
    return bool(relevance.max() <= HIGHEST_GRADE and not (relevance % 1).any())


def ndcg(lists: Ints, gain: Floats, scores: Floats, top: int) -> Floats:
    """Each row's share of its list's NDCG, and of the count of lists that have an order to find.

    Rows with equal scores share their places, so the order of the file earns nothing.

    >>> ndcg(np.array([0, 0]), np.array([0.0, 1]), np.array([5.0, 5]), top=1).sum(axis=0).tolist()
    [0.5, 1.0]
    """

    def earned(by: str) -> pl.Expr:
        place = pl.col(by).rank("ordinal", descending=True).over("list")
        return (place <= top) / (place + 1).log(2)

    gained, ordered = pl.col("gain"), (pl.col("gain").n_unique() > 1).over("list")
    rows = pl.DataFrame({"list": lists, "gain": gain, "score": scores})
    rows = rows.with_columns(weight=earned("score"), ideal=earned("gain"))
    rows = rows.with_columns(pl.col("weight").mean().over("list", "score"))
    found = ((gained * pl.col("weight")).sum() / (gained * pl.col("ideal")).sum()).over("list")
    each = ordered / pl.len().over("list")
    return np.asarray(rows.select(part=found.fill_nan(0) * each, whole=each).to_numpy())
