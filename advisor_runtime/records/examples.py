"""Who is predicted for, and when: the active entities, and how far the records reach."""

import numpy as np
import polars as pl

from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import InputError

from .history import Records
from .keys import shown
from .paths import has_dates
from .reading import ENTITY, KNOWN, TIME
from .timeline import MOMENT

MAX_MOMENTS = 1_000


def reach(times: Floats, dated: bool) -> tuple[float, float]:
    """From when to when some records run. A stray date, far from the rest, extends nothing."""
    distinct = np.unique(times)
    low, high = np.searchsorted(distinct, np.quantile(times, [0.01, 0.99], method="nearest"))
    gaps = np.diff(distinct)
    far = np.flatnonzero(gaps > max(3 * gaps[low:high].max(initial=0), 7 * dated))
    start, end = (
        distinct[far[far < low].max(initial=-1) + 1],
        distinct[far[far >= high].min(initial=len(gaps))],
    )
    # A last date with no time of day covers that whole day.
    return float(start), float(end + (end % 1 == 0))


def span(records: Records) -> tuple[float, float]:
    """From when to when the tables run, taken together."""
    dated = has_dates(records.setup)
    ends = [reach(table[TIME].to_numpy(), dated) for table in records.tables.values()]
    return min(start for start, _ in ends), max(end for _, end in ends)


def regular_moments(records: Records, every: float) -> list[float]:
    """Moments on a fixed calendar, so that more records add some and move none."""
    start, end = span(records)
    steps = np.arange(np.ceil((start + records.setup.step) / every), np.floor(end / every) + 1)
    if not len(steps):
        first, last = (shown(time, has_dates(records.setup)) for time in (start, end))
        raise InputError(
            f"The records run only from {first} to {last}, which leaves no moment with a history "
            "before it. Add older records, or lower `records.step` and `every` in spec.yaml."
        )
    return list(steps[-MAX_MOMENTS:] * every)


def active(records: Records, moments: list[float], within: float) -> pl.DataFrame:
    """The `ENTITY` and `MOMENT` of each entity with a record in the `within` before each moment."""
    seen = pl.concat(table.select(ENTITY, KNOWN) for table in records.tables.values())
    grid = np.array(sorted(moments))
    first, beyond = (
        np.searchsorted(grid, seen[KNOWN].to_numpy() + by, "right") for by in (0, within)
    )
    spans = (
        seen.select(ENTITY).with_columns(first=first, beyond=beyond).group_by(ENTITY, "first").max()
    )
    places = spans.select(ENTITY, at=pl.int_ranges("first", "beyond")).explode(
        "at", empty_as_null=False
    )
    places = places.unique().sort("at", ENTITY)
    return places.select(ENTITY).with_columns(pl.Series(MOMENT, grid[places["at"].to_numpy()]))


def longest_silence(records: Records) -> float:
    """How long after its last record a source may still be taken to be up to date."""
    start, end = span(records)
    times = np.unique(
        np.concatenate([t[TIME].unique().to_numpy() for t in records.tables.values()])
    )
    gaps = np.diff(times[(times >= (start + end) / 2) & (times <= end)])
    return float(max(2 * gaps.max(initial=0), min(records.setup.step, 7)) + records.setup.delay)


def require_current(records: Records, end: float, moments: Floats, silence: float) -> None:
    """Records that have stopped arriving would make every entity seem to have gone quiet."""
    if has_dates(records.setup) and (latest := np.nanmax(moments, initial=-np.inf)) > end + silence:
        raise InputError(
            f"The records end on {shown(np.floor(end - 1e-6), True)}, which is too long before "
            f"{shown(latest, True)}: the source seems to have stopped being updated. Bring it up "
            f"to date, or ask about a moment up to {shown(np.floor(end + silence), True)}."
        )
