"""Weak supervision by raters: a row for each rating, combined into a label for each item."""

from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW, as_text
from advisor_runtime.data.dataset import Data
from advisor_runtime.model_selection.settings import SupervisedSettings
from advisor_runtime.project.approach import Approach
from advisor_runtime.settings import Names, name_key
from advisor_runtime.supervision.classes import Classes
from advisor_runtime.supervision.wrapping import wrap
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import InputError, listed

from .consensus import item_keys
from .label_models import Votes
from .sample import made_up_votes, partly_checked
from .weak_labels import Panel, WeakLabels

ITEM = "(item)"
CHECKED = "checked"  # the column of true labels, unless the settings name another


class Settings(SupervisedSettings):
    """`target` holds each rating. `checked` holds the truth, for the items where it is known."""

    # Items are meant to repeat, and are reduced to one row before any split.
    guards: ClassVar[frozenset[str]] = frozenset({"target_leak", "time_drift"})

    rater: str = "rater"
    item: Names = []
    checked: str | None = None

    @property
    def truth(self) -> str | None:
        """The column of checked labels, if there is one."""
        return self.checked or next((n for n in self.columns if name_key(n) == CHECKED), None)

    @property
    def item_columns(self) -> list[str]:
        """The columns that name the item, if that is stated or plain from a name."""
        return self.item or [name for name in self.columns if name_key(name) == "item"]

    @property
    def together(self) -> list[str] | None:
        """An item's ratings are only of use as a whole."""
        return self.item_columns or None

    @property
    def roles(self) -> list[str]:
        return [*super().roles, self.rater, *self.item_columns, *filter(None, [self.truth])]


def around(task: Approach) -> Approach:
    """Let the raters' combined verdict stand in for the labels of a task."""
    wrapped = wrap(task, "weak_raters", Settings)
    return replace(wrapped, sample=partial(sample, task), screen=_of_items)


@dataclass(frozen=True)
class Ratings:
    """Every rating, found by the file row that stands for its item."""

    leader: Ints
    rater: Ints
    choice: Ints
    raters: int
    classes: int

    def __call__(self, items: pl.DataFrame) -> Votes:
        ratings = pl.DataFrame({ROW: self.leader}).with_row_index("rating")
        pairs = items.select(ROW).with_row_index("row").join(ratings, ROW, maintain_order="left")
        row, at = (pairs[name].to_numpy().astype(np.int64) for name in ("row", "rating"))
        return Votes(row, self.rater[at], self.choice[at], (len(items), self.raters, self.classes))


def gather_ratings(data: Data, settings: Settings) -> WeakLabels:
    """Reduce the ratings to a row for each item, on which the raters vote."""
    target, checked, item = settings.target[0], settings.truth, _item_columns(data, settings)
    for name in [settings.rater, *item]:
        if len(blank := data.table.filter(pl.col(name).is_null() & pl.col(target).is_not_null())):
            raise InputError(f"Row {blank[ROW][0]} has a rating but no {name}. Fill it in.")
    table = data.table.drop_nulls(item)
    words = as_text(table[target])
    truth = as_text(table[checked]) if checked else words.clear(len(table))
    classes = Classes.read(pl.concat([words, truth]), settings)
    table = table.with_columns(item_keys(table, item, data.cased).alias(ITEM), truth.alias(target))
    _require_one_truth(table, classes.of(truth))

    panel = _panel(table, classes.of(words), settings.rater, classes)
    items = _one_row_each(replace(data, table=table), target)
    return replace(WeakLabels.of(items, settings, panel, checked or CHECKED), item=item)


def _panel(table: pl.DataFrame, choices: Floats, rater: str, classes: Classes) -> Panel:
    rated = table.select(
        pl.col(ROW).first().over(ITEM), rater=as_text(table[rater]), choice=choices
    )
    # A second rating by the same person is a correction, not a second opinion.
    rated = rated.drop_nans("choice").unique([ROW, "rater"], keep="last", maintain_order=True)
    names, raters = np.unique(rated["rater"].to_numpy(), return_inverse=True)
    given = rated["choice"].to_numpy().astype(np.int64)
    ratings = Ratings(rated[ROW].to_numpy(), raters, given, len(names), len(classes.names))
    return Panel(names.tolist(), ratings, classes, rules=False, on_call=False)


def _item_columns(data: Data, settings: Settings) -> list[str]:
    """The columns that name the item: as stated, or the one in which no rater repeats a value."""
    if settings.item_columns:
        return settings.item_columns
    table = data.table

    def could_be(names: list[str]) -> bool:
        repeats = table.select(names).n_unique() < 0.9 * len(table)
        return repeats and table.select(*names, settings.rater).n_unique() > 0.9 * len(table)

    def names_things(name: str) -> bool:
        cells = table[name]
        return cells.dtype == pl.String or (cells.dtype.is_numeric() and not (cells % 1).sum())

    taken = [*settings.roles, *(data.feature_step.outputs if data.feature_step else ())]
    others = [n for n in data.columns if n not in taken and names_things(n)]
    others.sort(key=lambda name: -table[name].n_unique())
    for names in [settings.split.group, *([name] for name in others)]:
        if names and settings.rater not in names and could_be(names):
            return names
    raise InputError(
        "No column shows which ratings are of the same item. Give the file a row for each rating, "
        "and put `item: COLUMN` under `setup` in spec.yaml. If each rater has a column of their "
        f"own, run `advisor update --set votes=FIRST,SECOND`.\nColumns: {listed(data.columns, 40)}"
    )


def _require_one_truth(table: pl.DataFrame, truth: Floats) -> None:
    known = table.select(ROW, ITEM, truth=truth).drop_nans("truth")
    if len(clashes := known.filter(pl.col("truth") != pl.col("truth").first().over(ITEM))):
        raise InputError(
            f"Row {clashes[ROW][0]} has another checked label than an earlier row of the same "
            "item. Give each item one checked label, on any or all of its rows."
        )


def _of_items(data: Data, settings: Settings) -> Data:
    """Keep the inputs that describe an item. One that varies within items describes the rating."""
    item = _item_columns(data, settings)
    ids = [name for name in item if data.columns[name].kind not in ("text", "image")]
    names, table = [name for name in data.features if name not in ids], data.table.drop_nulls(item)
    items = table.group_by(item_keys(table, item, data.cased).alias(ITEM))
    varies = items.agg(pl.col(names).drop_nulls().n_unique() > 1)
    several = (items.len()["len"] > 1).sum()
    return replace(data, features=[name for name in names if varies[name].sum() <= several / 2])


def _one_row_each(data: Data, target: str) -> Data:
    """Keep each item's first row, with any blank filled from its others."""
    step = data.feature_step
    names = dict.fromkeys([target, *data.features, *(step.inputs if step else ())])
    table = data.table.with_columns(pl.col(*names).backward_fill().over(ITEM))
    table = table.unique(ITEM, keep="first", maintain_order=True).drop(ITEM)
    return replace(data, table=step(table) if step else table)


def sample(task: Approach, settings: Settings) -> pl.DataFrame:
    """The task's made-up rows as items, each rated by some of five raters."""
    assert task.sample
    table = task.sample(settings).head(450)
    target, ids = settings.target[0], pl.int_range(1, len(table) + 1).cast(pl.String)
    names = settings.item_columns or settings.split.group or ["item"]
    table = table.with_columns(**dict.fromkeys(names, ids))
    table = table.with_columns(partly_checked(table[target]).alias(settings.truth or CHECKED))
    ratings = [
        table.with_columns(votes, pl.lit(f"rater {number}").alias(settings.rater))
        for number, votes in enumerate(made_up_votes(table[target], settings.seed), start=1)
    ]
    return pl.concat(ratings).drop_nulls(target)
