"""Running a query strategy, which says what to label next, and k-center greedy selection."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl
from sklearn.metrics import pairwise_distances

from advisor_runtime.data.dataset import Data, Style
from advisor_runtime.model_selection import splits
from advisor_runtime.settings import Split
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.blame import OwnerError, blaming, place_of

from .settings import Settings

MAX_POOL = 20_000  # drawn afresh for each batch


@dataclass(frozen=True)
class Pool:
    """All that a query strategy sees: features only, and no test row. `unlabelled` is shuffled."""

    labelled: Data
    y: Floats  # numbers, or the positions of at least two classes
    unlabelled: Data

    def encoded(self, style: Style = "onehot") -> tuple[Any, Any]:
        """A matrix for the labelled rows, and one for the unlabelled."""
        rows = replace(self.labelled, table=pl.concat([self.labelled.table, self.unlabelled.table]))
        x = rows.encoder(style).transform(rows.table)
        return x[: len(self.y)], x[len(self.y) :]


Query = Callable[[Pool, Settings], Ints]  # gives positions in the pool's unlabelled rows


def pick(query: Query, data: Data, y: Floats, test: Ints, taken: Ints, settings: Settings) -> Ints:
    """Choose a batch from rows not `taken`, without a look at the test rows or their labels."""
    rng = np.random.default_rng([settings.seed, len(taken)])
    y = y.copy()
    y[test] = np.nan
    known = np.flatnonzero(~np.isnan(y))
    # A copy of a test row could not be learned from in the fold that tests it.
    units = splits.units(data, Split())
    free = np.setdiff1d(np.flatnonzero(~np.isin(units, units[test])), np.r_[known, taken])
    free = rng.permutation(free)[:MAX_POOL]
    size = settings.batch_size
    if settings.strategy == "random" or len(np.unique(y[known])) < 2 or len(free) <= size:
        return free[:size]
    inputs = replace(data, table=data.table.select(data.features))
    pool = Pool(inputs.take(known), y[known], inputs.take(free))
    return np.asarray(free[_asked(query, pool, settings)])


def _asked(query: Query, pool: Pool, settings: Settings) -> Ints:
    """A batch is recorded for good, so a faulty one is refused first."""
    place = place_of(query.__code__.co_filename, query.__code__.co_firstlineno)
    with blaming(place, "the query strategy"):
        asked = np.asarray(query(pool, settings))
    rows, size = len(pool.unlabelled), settings.batch_size
    positions = asked.ndim == 1 and asked.dtype.kind in "iu" and np.isin(asked, range(rows)).all()
    if not (positions and 0 < len(np.unique(asked)) == len(asked) <= size):
        raise OwnerError(
            f"{place}: the query strategy must return from 1 to batch_size ({size}) different "
            f"positions in pool.unlabelled, each from 0 to {rows - 1}."
        )
    return asked


def k_center_greedy(x: Any, labelled: Any, size: int) -> Ints:
    """Keep taking the row of `x` that is farthest from all that are labelled or taken."""
    nearest = pairwise_distances(x, labelled[-2_000:]).min(axis=1)
    taken: list[int] = []
    for _ in range(min(size, x.shape[0])):
        taken.append(at := int(nearest.argmax()))
        nearest = np.minimum(nearest, pairwise_distances(x, x[at : at + 1])[:, 0])
        nearest[at] = -1
    return np.array(taken)
