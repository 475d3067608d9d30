"""The ladder: a trivial guess, a simple model, stronger ones. Inner splits choose what ships."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Protocol, TypeVar

import numpy as np
import polars as pl
from joblib import cpu_count
from threadpoolctl import threadpool_limits

from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import notice

T = TypeVar("T")
SIDE_BY_SIDE_ROWS = 200_000  # up to here, folds run at once on a core each


class Model(Protocol):
    """Anything fitted that predicts for each row."""

    def predict(self, table: pl.DataFrame) -> Floats: ...


@dataclass(frozen=True)
class FittedCandidate:
    """A fitted model, and what it predicted for the inner test rows while they were held out."""

    name: str
    model: Model
    inner: Floats
    ships: bool = True  # False for a rung that is shown only for comparison
    about: str = ""  # in the report, if the name does not say enough


def choose(
    rungs: Sequence[FittedCandidate], loss: Callable[[Floats], Floats], units: Ints
) -> FittedCandidate:
    """Climb from the simplest rung, only to one that is better by over a standard error."""
    best, *others = (rung for rung in rungs if rung.ships)
    for rung in others:
        gain = loss(best.inner) - loss(rung.inner)
        noise = np.linalg.norm(np.bincount(units, gain - gain.mean()))
        if gain.sum() > noise:
            best = rung
    return best


def run_all(jobs: Sequence[Callable[[], T]], rows: int, label: str = "Fitting") -> list[T]:
    """Run independent fits, in parallel if they are small, and show progress."""
    workers = min(cpu_count(), len(jobs) or 1) if rows <= SIDE_BY_SIDE_ROWS else 1
    results = []
    pool = ThreadPoolExecutor(workers)
    try:
        with threadpool_limits(1 if workers > 1 else None):
            for done, job in enumerate([pool.submit(job) for job in jobs], start=1):
                results.append(job.result())
                notice(f"{label}: {done} of {len(jobs)} done")
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    return results


def threads(rows: int) -> int:
    """How many threads one fit should use."""
    return 1 if rows <= SIDE_BY_SIDE_ROWS / 4 else int(cpu_count())
