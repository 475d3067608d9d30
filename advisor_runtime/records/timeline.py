"""Where each example's windows lie among the rows of a table."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import polars as pl

from advisor_runtime.utils.arrays import Floats, Ints

from .reading import ENTITY, TIME
from .windows import EVER, Aggregate, Values, Window

MOMENT = "(moment)"
NOBODY = 2**63  # stands for a blank key
Plan = Mapping[Aggregate, Sequence[float]]  # each aggregate, and the windows to take it over


class Timeline:
    """A table's rows in order of when they were known, and where each example's windows lie."""

    def __init__(self, table: pl.DataFrame, known: str, places: pl.DataFrame) -> None:
        self.table = table
        ids = table[ENTITY].to_numpy()
        self.entity = np.cumsum(np.append(0, ids[1:] != ids[:-1]))[: len(ids)]
        self.time, self.moment = table[TIME].to_numpy(), places[MOMENT].to_numpy()
        own = places[ENTITY].fill_null(NOBODY).to_numpy()
        self.first, self._end = (np.searchsorted(ids, own, side) for side in ("left", "right"))
        # Complex numbers sort by their real part and then the other, so one search does for both.
        self._keys = self.entity.astype(complex)
        self._keys.imag = table[known].to_numpy()
        self._own = np.append(self.entity, 0)[self.first]
        self._starts: dict[float, Ints] = {EVER: self.first}

    def start(self, span: float) -> Ints:
        """The first of each example's rows that was known `span` before its moment, or since."""
        if span not in self._starts:
            wanted = self._own.astype(complex)
            wanted.imag = self.moment - span
            self._starts[span] = np.searchsorted(self._keys, wanted).clip(self.first, self._end)
        return self._starts[span]

    def summarised(self, x: Floats, plan: Plan) -> Iterator[tuple[str, float, Floats]]:
        """Each aggregate of the values that are not NaN, with its name and its window."""
        given = ~np.isnan(x)
        before = np.append(0, np.cumsum(given))
        values = Values(self.entity[given], self.time[given], x[given])
        first, high = before[self.first], before[self.start(0)]
        windows: dict[float, Window] = {}
        for aggregate, spans in plan.items():
            for span in spans:
                if span not in windows:
                    low, rows = before[self.start(span)], self.start(0) - self.start(span)
                    windows[span] = Window(values, first, low, high, self.moment, rows)
                yield aggregate.__name__, span, aggregate(windows[span])
