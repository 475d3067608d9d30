"""The spans of time that suit the records: windows, snapshots, and whose clock counts."""

import numpy as np
import polars as pl

from advisor.spec.answers import Answers
from advisor_runtime.records import paths
from advisor_runtime.records.examples import active, span
from advisor_runtime.records.history import Records
from advisor_runtime.records.reading import ENTITY, TIME

STEPS = [1 / 24, 1, 7, 30, 90]  # days
MOST_EXAMPLES, FEWEST_MOMENTS = 100_000, 8


def clocks(records: Records) -> dict[str, object]:
    """Offsets are each entity's own if nearly all begin together and they end far apart."""
    if paths.has_dates(records.setup):
        return {}
    seen = pl.concat(table.select(ENTITY, TIME) for table in records.tables.values())
    ends = seen.group_by(ENTITY).agg(pl.col(TIME).quantile(0.02).alias("first"), pl.col(TIME).max())
    first, last = (np.ptp(np.quantile(ends[name], [0.1, 0.9])) for name in ("first", TIME))
    start, end = span(records)
    stays = isinstance(records.setup.at, float) or not records.setup.label
    own = bool(
        stays
        or (
            last > 4 * first
            and last > (end - start) / 5
            and records.setup.label
            and records.setup.label.rule != "no_event"
        )
    )
    return {"own_clocks": own, "active_days": max(365, end - start) if own else 365}


def spans(records: Records, answers: Answers) -> dict[str, float]:
    """A window that holds a few of an entity's records, and enough snapshots but no flood."""
    setup, (start, end) = records.setup, span(records)
    if isinstance(setup.at, float):
        return {"step": abs(setup.at) / 12 or 1}
    largest = max(records.tables.values(), key=len).head(1_000_000)
    gaps = largest.select(pl.col(TIME).diff().over(ENTITY)).to_series().to_numpy()
    usual = 1.5 * float(np.median(gaps[gaps > 0])) if (gaps > 0).any() else end - start
    steps = (
        STEPS if paths.has_dates(setup) else [m * 10.0**p for p in range(-2, 12) for m in (1, 2, 5)]
    )
    fitting = [step for step in steps if step <= (end - start) / 12] or steps[:1]
    step = next((step for step in fitting if step >= usual), fitting[-1])
    if setup.examples or not setup.label:
        return {"step": step}
    window = setup.label.window or step
    usable = end - start - step - window
    every = max([s for s in steps if s <= min(window, usable / FEWEST_MOMENTS)] or steps[:1])
    within = float(str(answers.get("active_days", setup.active_days)))
    middle = len(active(records, [(start + 3 * end) / 4], within))
    crowded = min(middle * usable / MOST_EXAMPLES, usable / FEWEST_MOMENTS)
    return {"step": step, "every": every * max(1, int(crowded / every))}
