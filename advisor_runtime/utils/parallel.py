"""Running independent fits side by side."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from typing import TypeVar

from joblib import cpu_count
from threadpoolctl import threadpool_limits

from .errors import notice

T = TypeVar("T")
SIDE_BY_SIDE_ROWS = 200_000  # up to here, folds run at once on a core each
ONE_THREAD_ROWS = 50_000  # and up to here, more threads would not speed one fit up
# LightGBM keeps one thread count for the process, and corrupts memory if two fits disagree on it.
SHARING = ContextVar("sharing", default=False)


def run_all(
    jobs: Sequence[Callable[[], T]], rows: int, label: str = "Fitting", side_by_side: bool = True
) -> list[T]:
    """Run independent fits, in parallel if they are small, and show progress."""
    most = SIDE_BY_SIDE_ROWS if cpu_count() <= 2 * len(jobs) else ONE_THREAD_ROWS
    workers = min(cpu_count(), len(jobs) or 1) if side_by_side and rows <= most else 1
    results, mark = [], SHARING.set(SHARING.get() or workers > 1)
    pool = ThreadPoolExecutor(workers)
    try:
        with threadpool_limits(1 if workers > 1 else None):
            for done, job in enumerate(
                [pool.submit(copy_context().run, job) for job in jobs], start=1
            ):
                results.append(job.result())
                notice(f"{label}: {done} of {len(jobs)} done")
    finally:
        SHARING.reset(mark)
        pool.shutdown(wait=False, cancel_futures=True)
    return results


def threads(rows: int) -> int:
    """How many threads one fit should use."""
    return 1 if rows <= ONE_THREAD_ROWS or SHARING.get() else int(cpu_count())
