"""Reading a random sample of a new file, in bounded memory, as the model's examples."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from ..core.cells import as_text
from ..core.columns import Reader
from ..core.header import ROW
from ..core.settings import find_columns, name_key
from ..core.store import Saved
from ..core.tables import Table

LOT = "(lot)"


@dataclass(frozen=True)
class Sample:
    """Cells drawn from all of a file's rows, and from those with an outcome."""

    rows: int
    anyone: pl.DataFrame
    labelled: pl.DataFrame


def present(names: Sequence[str], table: Table) -> list[str]:
    """Some columns as the file spells them, or none unless it has them all."""
    has_all = set(map(name_key, names)) <= set(map(name_key, table.names))
    return find_columns(names, table.names, "") if has_all else []


def draw(
    table: Table, saved: Saved, others: list[str], outcome: list[str], lists: list[str], most: int
) -> Sample:
    """Keep the rows that draw the lowest lots. Rows that share `lists` share a lot."""
    needed = find_columns(saved.needs, table.names, "the model")
    names = list(dict.fromkeys([ROW, *needed, *others, *outcome]))
    if saved.layout and saved.layout.whole:  # a row means nothing without its neighbours
        cells = table.whole().select(names)
        return Sample(len(cells), cells, cells if outcome else cells.clear())
    # Where a blank means no, the rows with a blank outcome are labelled too.
    closed = set(map(name_key, saved.settings.blank_is_no)) & set(map(name_key, outcome))
    telling = [] if closed or saved.settings.blank_means == "negative" else outcome[:1]
    rows, anyone, labelled = 0, pl.DataFrame(), pl.DataFrame()
    for batch in table.batches():
        rows += len(batch)
        batch = batch.select(*names, batch.select(lists or ROW).hash_rows().alias(LOT))
        anyone = pl.concat([anyone, batch]).bottom_k(most, by=LOT)
        if outcome:
            batch = batch.filter(*(as_text(batch[name]).is_not_null() for name in telling), True)
            labelled = pl.concat([labelled, batch]).bottom_k(most, by=LOT)
    return Sample(rows, *(c.drop(LOT).sort(ROW) if c.width else c for c in (anyone, labelled)))


def as_examples(cells: pl.DataFrame, table: Table, saved: Saved, extra: list[str]) -> pl.DataFrame:
    """Type some cells and lay them out as `predict` does. `extra` columns are carried along."""
    reader = Reader(cells, saved.settings, table.separator)
    rows = reader.typed(saved.needs, "the model")
    carried = reader.typed({name: saved.settings.columns[name] for name in extra})
    if not saved.layout:
        return rows.with_columns(carried)
    examples, owners = saved.layout.examples(rows, table.path)
    last = np.zeros(len(examples), dtype=int)
    np.maximum.at(last, owners, np.arange(len(owners)))
    return examples.with_columns(carried[last]).sort(ROW)
