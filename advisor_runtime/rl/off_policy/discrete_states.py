"""Discrete states: they repeat exactly, as an id does, so that each can have its own counts."""

from collections.abc import Sequence

import polars as pl

from advisor_runtime.columns.cells import as_keys
from advisor_runtime.data.dataset import Data
from advisor_runtime.utils.arrays import Ints

MAX_STATES = 20_000


def is_discrete(data: Data) -> bool:
    """Whether the inputs take few enough values. A lone id needs fewer repeats to count."""
    if not data.features:
        return False
    inputs = data.table.select(data.features)
    first = inputs.to_series()
    lone_id = inputs.width == 1 and not (first.dtype.is_float() and (first % 1 != 0).any())
    return inputs.n_unique() <= min(MAX_STATES, len(inputs) / (3 if lone_id else 8))


class DiscreteStates:
    """Each distinct row of inputs is a cell."""

    cased: Sequence[str] = ()

    def __init__(self, data: Data) -> None:
        self.features, self.cased = data.features, data.cased
        self.known = self._keys(data.table).unique(maintain_order=True).with_row_index("cell")
        self.count = len(self.known)

    def cells(self, table: pl.DataFrame) -> Ints:
        """Each row's state, or `count` for one that was never logged."""
        keys = self._keys(table)
        found = keys.join(self.known, keys.columns, "left", nulls_equal=True, maintain_order="left")
        return found["cell"].fill_null(self.count).cast(pl.Int64).to_numpy()

    def _keys(self, table: pl.DataFrame) -> pl.DataFrame:
        columns = (
            as_keys(c, c.name in self.cased) if c.dtype == pl.String else c
            for c in table[self.features]
        )
        return pl.DataFrame({str(at): column for at, column in enumerate(columns)})
