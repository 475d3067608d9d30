"""A random sample of a new file, drawn in bounded memory and read as the model's examples."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW, as_text
from advisor_runtime.data.dataset import Data
from advisor_runtime.io.tables import Table
from advisor_runtime.metrics.metric import Metric, Score
from advisor_runtime.model_selection import splits
from advisor_runtime.project.predicting import Overrides
from advisor_runtime.project.project import Project
from advisor_runtime.project.store import Saved
from advisor_runtime.settings import Settings, Split, find_columns, name_key
from advisor_runtime.utils.arrays import Ints
from advisor_runtime.utils.errors import InputError, listed

from .reference import Reference, rows_to_compare

LOT = "(lot)"
MAX_PICTURES = 2_000


@dataclass(frozen=True)
class Labelled:
    """New rows with their outcomes, and what the model said of them."""

    data: Data
    units: Ints
    added: pl.DataFrame
    settings: Settings
    reference: Reference

    def reported(self, scorable: Sequence[Metric]) -> tuple[Metric, Score]:
        """Of the metrics that can be had from new rows, the first that `train` reported."""
        by_name = {metric.name: metric for metric in scorable}
        for name, score in self.reference.reported.items():
            if name in by_name:
                return by_name[name], score
        raise InputError(f"To score new rows, METRICS must hold {listed(by_name, word='or')}.")


def as_trained(project: Project, saved: Saved) -> Settings:
    """The settings that the model was trained under, even if the spec has changed since."""
    return project.settings.model_copy(update=dict(saved.settings))


class NewData:
    """Draws from all of a file's rows, and again from those with an `outcome`."""

    def __init__(
        self,
        project: Project,
        saved: Saved,
        table: Table,
        overrides: Overrides,
        group: list[str],
        outcome: list[str],
    ) -> None:
        self.project, self.saved, self.table, self.outcome = project, saved, table, outcome
        self.overrides = overrides
        self.group = group if self._spelled(group) else []
        self.rows, self._anyone, self._labelled = self._draw(self._spelled(outcome))

    def anyone(self) -> tuple[Data, Ints]:
        """The examples, and the unit that each belongs to."""
        return self._read(self._anyone, [])

    @property
    def compared(self) -> int:
        """How many rows were drawn."""
        return len(self._anyone)

    def labelled(self, reference: Reference) -> Labelled | None:
        """The examples with an outcome, if there are any."""
        if self._labelled.is_empty():
            return None
        data, units = self._read(self._labelled, self.outcome)
        added = self.saved.outputs(data.table)
        return Labelled(data, units, added, as_trained(self.project, self.saved), reference)

    def _spelled(self, names: Sequence[str]) -> list[str]:
        """Some columns as the file spells them, or none unless it has them all."""
        has_all = set(map(name_key, names)) <= set(map(name_key, self.table.names))
        return find_columns(names, self.table.names, "") if has_all else []

    def _draw(self, outcome: list[str]) -> tuple[int, pl.DataFrame, pl.DataFrame]:
        """Keep the rows that draw the lowest lots. The rows of one list or episode share a lot."""
        saved, table = self.saved, self.table
        needed = find_columns(saved.needs, table.names, "the model")
        names = list(dict.fromkeys([ROW, *needed, *self._spelled(self.group), *outcome]))
        if saved.layout and saved.layout.whole:  # a row means nothing without its neighbours
            cells = table.whole().select(names)
            return len(cells), cells, cells if outcome else cells.clear()
        pictures = any(column.kind == "image" for column in saved.needs.values())
        most = MAX_PICTURES if pictures else rows_to_compare(len(saved.needs))
        lists = self._spelled(self.project.settings.together or []) if self.outcome else []
        # Where a blank means no, the rows with a blank outcome are labelled too.
        closed = set(map(name_key, saved.settings.blank_is_no)) & set(map(name_key, outcome))
        telling = [] if closed or saved.settings.blank_means == "negative" else outcome[:1]
        rows, anyone, labelled = 0, pl.DataFrame(), pl.DataFrame()
        for batch in table.batches():
            rows += len(batch)
            batch = batch.select(*names, batch.select(lists or ROW).hash_rows().alias(LOT))
            anyone = pl.concat([anyone, batch]).bottom_k(most, by=LOT)
            if outcome:
                known = batch.filter(*(as_text(batch[n]).is_not_null() for n in telling), True)
                labelled = pl.concat([labelled, known]).bottom_k(most, by=LOT)
        anyone, labelled = (c.drop(LOT).sort(ROW) if c.width else c for c in (anyone, labelled))
        return rows, anyone, labelled

    def _read(self, cells: pl.DataFrame, extra: list[str]) -> tuple[Data, Ints]:
        """Type some cells and lay them out as `predict` does. `extra` columns are carried along."""
        saved, known = self.saved, self.saved.settings.columns
        typed = partial(self.overrides.typed, cells, self.table.separator, saved.settings)
        rows = typed(saved.needs)
        carried = typed({name: known[name] for name in [*self.group, *extra]})
        if saved.layout:
            rows, owners = saved.layout.examples(rows, self.table.path)
            last = np.zeros(len(rows), dtype=int)
            np.maximum.at(last, owners, np.arange(len(owners)))
            carried = carried[last]
        rows = rows.with_columns(carried).sort(ROW)
        features = [name for name in saved.needs if name in rows.columns]
        data = Data(rows, known | saved.needs, features, self.project.inputs.encoder)
        return data, splits.units(data, Split(group=self.group))
