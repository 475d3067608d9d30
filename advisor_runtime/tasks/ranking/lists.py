"""Query lists: reading them, and the gain of each row's relevance."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl
from pydantic import Field, model_validator

from advisor_runtime.columns.cells import ROW
from advisor_runtime.columns.names import words_in
from advisor_runtime.columns.reader import as_codes
from advisor_runtime.data.dataset import Data, cased_in
from advisor_runtime.data.labels import read_labels
from advisor_runtime.model_selection.settings import SupervisedSettings
from advisor_runtime.settings import Names
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import InputError, listed

HIGHEST_GRADE = 5
MIN_LISTS = 10
MAX_LIST = 10_000  # rows; LightGBM's limit
POSITION = r"((shown|display(ed)?|impression|list|page|result|serp|ad) )?(position|pos|slot)"
SHOWN = "the place where a row was shown, which a new list does not have yet"
RELEVANCE, GAIN, LIST = range(3)  # the columns of a ranking task's `y`


class Settings(SupervisedSettings):
    """`target` is the relevance. `top` is how many places of a list are looked at."""

    target: Names = Field(min_length=1, max_length=1)
    query: str = "query"
    top: int = Field(10, ge=1)
    owners: Names = []  # `split.group` is moved here: it is used if no list cuts across it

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


def as_matrix(relevance: Floats, lists: Ints) -> Floats:
    """A ranking task's `y`."""
    return np.column_stack([relevance, gains(relevance, is_graded(relevance)), lists])


def read_lists(data: Data, settings: Settings) -> tuple[Data, list[str]]:
    """Keep the judged rows, sorted by list, and refuse what cannot be ranked."""
    target, query = settings.target[0], settings.query
    y = read_labels(data.table, settings).values
    if len(below := data.table[ROW].filter(y < 0)):
        raise InputError(
            f"{target} is negative in row{'s' * (len(below) > 1)} {listed(below)}. Relevance "
            "starts at 0, for a row of no use: shift the grades up, or empty unjudged ones."
        )
    usable = ~np.isnan(y) & data.table[query].is_not_null().to_numpy()
    rows = replace(data, table=data.table.with_columns(pl.Series(target, y))).take(usable)
    rows = rows.take(np.argsort(lists_of(rows.table, settings), kind="stable"))
    lists = rows.table.group_by(query).agg(
        pl.len().alias(ROW), (pl.col(target).n_unique() > 1).alias(target)
    )
    if (ordered := int(lists[target].sum())) < MIN_LISTS:
        raise InputError(
            f"{target} differs within {ordered} of the {len(lists):,} lists in {query}, and at "
            f"least {MIN_LISTS} such lists are needed. Include the rows that were passed over (if "
            "they are blank, set blank_means: negative), or check that `query` names the list."
        )
    if len(long := lists[query].filter(lists[ROW] > MAX_LIST).sort()):
        raise InputError(
            f"{query} has lists of over {MAX_LIST:,} rows: {listed(long)}. Keep each list's "
            "likeliest rows, or check that `query` names the list."
        )
    notes = []
    if places := [name for name, why in data.left_out.items() if why == SHOWN]:
        notes.append(f"{listed(places)} is no input, as it is {SHOWN}. `keep` overrules.")
    if flat := len(lists) - ordered:
        notes.append(f"{flat:,} of {len(lists):,} lists have one {target} throughout: not scored.")
    if blank := int((~usable).sum()):
        notes.append(f"{blank:,} rows with a blank {target} or {query} were not used.")
    return rows, notes


def without_position(data: Data, settings: Settings) -> Data:
    """People click what is shown first, so a model given the place would score by repeating it."""
    table = data.table
    places = [
        name
        for name in data.of_kind("number")
        if re.fullmatch(POSITION, words_in(name)) and name not in settings.keep
        if table[settings.target[0]].drop_nulls().n_unique() <= 2
        if table.n_unique([settings.query, name]) > 0.95 * len(table)
        if table[name].min() in (0, 1) and not (table[name] % 1).sum()
    ]
    features = [name for name in data.features if name not in places]
    return replace(data, features=features, left_out=data.left_out | dict.fromkeys(places, SHOWN))


def split_by_owner(rows: Data, settings: Settings) -> tuple[Settings, list[str]]:
    """Split by the spec's `group` if that keeps lists whole, as a searcher does and an item not."""
    owners = [name for name in settings.owners if name != settings.query]
    if not owners:
        return settings, []
    lists = rows.table[settings.query].n_unique()
    if rows.table.n_unique([settings.query, *owners]) > lists or rows.table[owners[0]].has_nulls():
        why = f"{listed(owners)} is blank or varies within lists, so the split is by list alone."
        return settings, [why]
    split = settings.split.model_copy(update={"group": owners})
    return settings.model_copy(update={"split": split}), []
