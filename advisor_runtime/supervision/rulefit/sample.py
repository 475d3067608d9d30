"""Made-up rows that hold a rule."""

import numpy as np
import polars as pl

from advisor_runtime.data.made_up import sample_inputs
from advisor_runtime.settings import Settings

ROWS = 450
SHARE = 0.15  # of the rows, for which the rule holds


def with_a_rule(table: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """A task's sample follows a straight line. Give one input's lowest values high outcomes too."""
    table, signal = table.head(ROWS), sample_inputs(settings)[1][:ROWS]
    target = table[settings.target[0]]
    varied = [c for c in table if c.name not in settings.roles and c.n_unique() > 1]
    ranks = [column.rank("min").to_numpy() for column in varied]
    if not (drivers := [rank for rank in ranks if np.corrcoef(rank, signal)[0, 1] > 0.3]):
        return table
    lowest = np.flatnonzero(drivers[0] <= SHARE * len(table))
    highest = target.gather(np.argsort(-signal)[: len(lowest)])
    return table.with_columns(target.clone().scatter(lowest, highest))
