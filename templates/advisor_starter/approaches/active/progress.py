"""Where the labelling stands: the data with every label so far, and what each row is for."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import polars as pl

from ...core.dataset import Data, Floats, Ints
from ...core.files import digest
from ...core.header import ROW
from ...core.labels import read_labels
from ..guided.classes import Classes
from .ledger import Ledger, row_ids
from .picking import Settings, pick

SAMPLE_BATCHES = 4


@dataclass(frozen=True)
class Progress:
    """`test` and `picked` are positions in the data, in the order they were asked for."""

    data: Data
    test: Ints
    picked: Ints
    orphans: int = 0  # saved labels whose row is no longer in the data

    @classmethod
    def saved(cls, data: Data, target: str, ledger: Ledger, ids: pl.Series) -> "Progress":
        """Put the saved labels in the target, over any that the file has."""
        labels = {key: label for key, label in ledger.labels.items() if label is not None}
        given = ids.replace_strict(labels, default=None, return_dtype=pl.String)
        table = data.table.with_columns(given.fill_null(data.table[target]).alias(target))
        test, picked = (positions(ids, ledger.asked(purpose)) for purpose in ("test", "train"))
        return cls(replace(data, table=table), test, picked, len(labels) - given.count())

    @classmethod
    def simulated(cls, data: Data, settings: Settings) -> "Progress":
        """Run the loop on rows whose labels are all known, revealing only those asked for."""
        target = settings.target[0]
        truth, y = target_values(data, settings), np.full(len(data), np.nan)
        test = np.random.default_rng(settings.seed).permutation(len(data))
        test, picked = test[: min(settings.test_size, len(data) // 3)], np.arange(0)
        for _ in range(SAMPLE_BATCHES):
            picked = np.r_[picked, pick(data, y, test, picked, settings)]
            y[picked] = truth[picked]
        hidden = np.setdiff1d(np.arange(len(data)), np.r_[test, picked])
        table = data.table.with_columns(data.table[target].clone().scatter(hidden, None))
        return cls(replace(data, table=table), test, picked)


def ids_of(data: Data, target: str, ledger: Ledger) -> tuple[pl.Series, list[str]]:
    """Each row's id, and the columns that it is made from."""
    names = data.layout.needs if data.layout else data.table.columns
    columns = ledger.columns([name for name in names if name not in (ROW, target)])
    # A picture goes by its content, so that its label survives a move to another folder.
    pictures = (data.table[name] for name in data.of_kind("image"))
    table = data.table.with_columns(pl.Series(c.name, map(_content, c)) for c in pictures)
    return row_ids(table, columns), columns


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
