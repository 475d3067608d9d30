"""Where the labelling stands: the data with every label so far, and what each row is for."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.columns.offsets import offsets_in
from advisor_runtime.data.dataset import Data, cell_keys
from advisor_runtime.data.feature_step import DROPPED
from advisor_runtime.data.labels import read_labels
from advisor_runtime.settings import find_columns
from advisor_runtime.supervision.classes import Classes
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import listed
from advisor_runtime.utils.files import digest

from .ledger import FOLDER, Ledger
from .query_strategy import Query, pick
from .record_linkage import Matcher
from .settings import Settings

SAMPLE_BATCHES = 4


@dataclass(frozen=True)
class Progress:
    """`test` and `picked` are positions in the data, in the order they were asked for."""

    data: Data
    test: Ints
    picked: Ints
    orphans: tuple[str, ...] = ()  # the ids of saved labels whose row cannot be found

    @classmethod
    def saved(cls, data: Data, target: str, ledger: Ledger, ids: pl.Series) -> "Progress":
        """Put the saved labels in the target, over any that the file has."""
        labels = {key: label for key, label in ledger.labels.items() if label is not None}
        given = ids.replace_strict(labels, default=None, return_dtype=pl.String)
        table = data.table.with_columns(given.fill_null(data.table[target]).alias(target))
        test, picked = (positions(ids, ledger.asked(purpose)) for purpose in ("test", "train"))
        placed = set(ids.filter(given.is_not_null()))
        orphans = tuple(key for key in labels if key not in placed)
        return cls(replace(data, table=table), test, picked, orphans)

    @property
    def about_orphans(self) -> str:
        """Names the labels that are not used."""
        return (
            f"{len(self.orphans):,} saved labels match no row of this file for certain, and are "
            f"not used: {listed(self.orphans, 20)}. They stay saved, and the batch files show "
            "their rows. If a row is still there, put its label in the data file."
        )

    @classmethod
    def simulated(cls, data: Data, settings: Settings, query: Query) -> "Progress":
        """Run the loop on rows whose labels are all known, revealing only those asked for."""
        target = settings.target[0]
        truth, y = target_values(data, settings), np.full(len(data), np.nan)
        test = np.random.default_rng(settings.seed).permutation(len(data))
        test, picked = test[: min(settings.test_size, len(data) // 3)], np.arange(0)
        for _ in range(SAMPLE_BATCHES):
            picked = np.r_[picked, pick(query, data, y, test, picked, settings)]
            y[picked] = truth[picked]
        hidden = np.setdiff1d(np.arange(len(data)), np.r_[test, picked])
        table = data.table.with_columns(data.table[target].clone().scatter(hidden, None))
        return cls(replace(data, table=table), test, picked)


def matcher_of(data: Data, target: str, ledger: Ledger) -> Matcher:
    """The rows, by the columns that their ids are made from."""
    data = _as_in_the_file(data)
    names = data.layout.needs if data.layout else data.table.columns
    others = ROW, target, *offsets_in(data.table, list(data.columns))
    columns = ledger.columns([name for name in names if name not in others])
    purpose = f"matching the labels in {FOLDER}/ to their rows"
    found = dict(zip(find_columns(columns, data.table.columns, purpose), columns, strict=True))
    # A picture goes by its content, so that its label survives a move to another folder.
    pictures = (data.table[name] for name in data.of_kind("image"))
    table = data.table.with_columns(pl.Series(c.name, map(_content, c)) for c in pictures)
    cells = pl.DataFrame(
        cell_keys(table[name], data.columns[name]).fill_null("").alias(found[name])
        for name in found
    )
    keys = (f.columns[0] for f in data.findings if f.id == "identifier")
    identifier = next((found[name] for name in keys if name in found), None)
    return Matcher(cells, identifier, [found[n] for n in data.of_kind("text") if n in found])


def _as_in_the_file(data: Data) -> Data:
    """Undo the owner's features, so that no edit of them can part a label from its row."""
    step = data.feature_step
    dropped = [name for name, why in data.left_out.items() if why == DROPPED]
    inputs = {*(step.inputs if step else data.features), *dropped}
    table = data.table.drop(step.outputs) if step else data.table
    return replace(data, table=table, features=[name for name in data.columns if name in inputs])


def _content(picture: str) -> str:
    return picture if picture.startswith("data:") else digest(Path(picture))


def positions(ids: pl.Series, wanted: list[str]) -> Ints:
    """Where each wanted id is, leaving out any that is gone."""
    keys = pl.Series(wanted, dtype=pl.String).unique(maintain_order=True)
    found = keys.replace_strict(ids, np.arange(len(ids)), default=None, return_dtype=pl.Int64)
    return found.drop_nulls().to_numpy()


def classes_of(data: Data, settings: Settings) -> Classes | None:
    """The classes, unless the target is a number or has shown only one value so far."""
    words = data.table[settings.target[0]]
    if settings.quantity or words.drop_nulls().n_unique() < 2:
        return None
    return Classes.read(words, settings)


def target_values(data: Data, settings: Settings) -> Floats:
    """The target as numbers, with NaN where there is no label."""
    if settings.quantity:
        return read_labels(data.table, settings).values
    words, classes = data.table[settings.target[0]], classes_of(data, settings)
    return classes.of(words) if classes else np.where(words.is_null(), np.nan, 0)
