"""Which rows to label next. To try another strategy, change `shortlist`."""

from typing import Any, Literal

import numpy as np
from pydantic import Field
from sklearn.metrics import pairwise_distances

from advisor_runtime.data.dataset import Data
from advisor_runtime.model_selection import splits
from advisor_runtime.settings import Split
from advisor_runtime.supervision import open_target
from advisor_runtime.tasks.supervised.probabilities import logistic
from advisor_runtime.utils.arrays import Floats, Ints

from .ledger import FOLDER

PENALTY = 3
SHORTLIST = 3  # times the size of a batch
MAX_CANDIDATES = 20_000  # drawn afresh for each batch


class Settings(open_target.Settings):
    """The first `test_size` labels are of random rows, and give the score."""

    test_size: int = Field(200, ge=30)
    batch_size: int = Field(25, ge=1, le=2_000)
    strategy: Literal["uncertainty", "random"] = "uncertainty"

    @property
    def sampling(self) -> Literal["never"]:
        """A sample could leave out rows that someone has labelled."""
        return "never"

    @property
    def quantity(self) -> bool:
        """Whether a label is a number, and not a class."""
        return self.output in ("number", "count")

    @property
    def other_files(self) -> list[str]:
        return [f"{FOLDER}/saved/*.json"]


def pick(data: Data, y: Floats, test: Ints, taken: Ints, settings: Settings) -> Ints:
    """Choose a batch from rows not `taken`, without a look at the test rows or their labels."""
    rng = np.random.default_rng([settings.seed, len(taken)])
    y = y.copy()
    y[test] = np.nan
    known = np.flatnonzero(~np.isnan(y))
    # A copy of a test row could not be learned from in the fold that tests it.
    units = splits.units(data, Split())
    free = np.setdiff1d(np.flatnonzero(~np.isin(units, units[test])), np.r_[known, taken])
    free = rng.permutation(free)[:MAX_CANDIDATES]
    size = settings.batch_size
    if settings.strategy == "random" or len(np.unique(y[known])) < 2 or len(free) <= size:
        return free[:size]
    rows = data.take(np.r_[known, free])
    x = rows.encoder("onehot").transform(rows.table)
    labelled, candidates = x[: len(known)], x[len(known) :]
    best = shortlist(labelled, y[known], candidates, settings)[: SHORTLIST * size]
    return np.asarray(free[best[_spread_out(candidates[best], labelled, size)]])


def shortlist(labelled: Any, y: Floats, candidates: Any, settings: Settings) -> Ints:
    """Order the candidates, closest call first. A number has none, so those stay shuffled."""
    if settings.quantity:
        return np.arange(candidates.shape[0])
    chances = np.sort(logistic(labelled, y, PENALTY, None).predict_proba(candidates), axis=1)
    return np.argsort(chances[:, -1] - chances[:, -2], kind="stable")


def _spread_out(x: Any, labelled: Any, size: int) -> list[int]:
    """Keep taking the row farthest from all labelled or taken, since near-copies teach once."""
    apart, nearest = pairwise_distances(x), pairwise_distances(x, labelled[-2_000:]).min(axis=1)
    taken: list[int] = []
    for _ in range(size):
        taken.append(int(nearest.argmax()))
        nearest = np.minimum(nearest, apart[taken[-1]])
        nearest[taken[-1]] = -1
    return taken
