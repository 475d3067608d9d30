"""The check that no feature depends on a record from after its moment."""

import numpy as np
import polars as pl

from advisor_runtime.project.canary import is_same
from advisor_runtime.reporting.result import Check
from advisor_runtime.utils.errors import listed

from .history import Records
from .layout import History, history_of
from .timeline import MOMENT

ID = "point-in-time"
MOMENTS, ROWS_EACH = 4, 100
MOST_RECORDS = 10_000_000  # that are gone through, over all moments


def ignores_later_records(function: History, rows: pl.DataFrame, records: Records) -> Check:
    """Build some rows again with every later record of every entity deleted, and compare."""
    moments, moved, tested = records.places(rows)[MOMENT], set(), 0
    count = MOMENTS
    if moments.n_unique() > len(rows) / 10:  # few rows share a moment, so it takes more moments
        count = int(np.clip(MOST_RECORDS / sum(map(len, records.tables.values())), count, 25))
    for moment in set(np.quantile(moments, np.linspace(0.1, 0.9, count), method="nearest")):
        some = rows.filter(moments == moment)
        some = some.gather_every(len(some) // ROWS_EACH + 1)
        again = history_of(function, some, records.until(moment))
        moved |= {c.name for c in again if c.name in some and not is_same(c, some[c.name])}
        tested += len(some)
    if moved:
        fix = "Compute it from rows whose `KNOWN` is before the moment, as `as_of` does."
        return Check(
            ID, "fail", f"{listed(sorted(moved))} changed once later records were deleted. {fix}"
        )
    return Check(
        ID, "pass", f"With all later records deleted, {tested} rows get the same features."
    )
