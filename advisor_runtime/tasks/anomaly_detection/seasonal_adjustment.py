"""Contextual anomalies: a number is judged against what is usual for its hour and day."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.utils.arrays import Floats, Ints

SLOTS = 7 * 24  # the last slot is for a blank time
MAX_ERROR = 0.9  # of the error under a simpler cycle, for a finer one to be used
PRIOR_ROWS = 10  # a slot's spread counts for half once it has so many


def _cycles(times: pl.Series) -> list[Ints]:
    """Each row's slot in each cycle, simplest first: none, the week, the day, and both."""
    times = times.cast(pl.Datetime)
    day, hour = times.dt.weekday().cast(pl.Int64) - 1, times.dt.hour().cast(pl.Int64)
    slots = [0 * day, day, hour, 24 * (day // 5) + hour, 24 * day + hour]
    return [each.fill_null(SLOTS).to_numpy() for each in slots]


def _medians(values: Floats, slots: Ints) -> Floats:
    """One for each slot. A slot with no rows gets that of all."""
    found = pl.DataFrame({"slot": slots, "value": values}).group_by("slot").median()
    medians = np.full(SLOTS + 1, np.median(values))
    medians[found["slot"].to_numpy()] = found["value"].to_numpy()
    return medians


def _held_out_errors(values: Floats, slots: Ints) -> Floats:
    """How far each row lies from its slot's median among the other half of the rows."""
    half = pl.DataFrame({"slot": slots}).select(pl.int_range(pl.len()).over("slot") % 2 == 0)
    first, errors = half.to_series().to_numpy(), np.empty(len(values))
    for side in (first, ~first):
        errors[side] = values[side] - _medians(values[~side], slots[~side])[slots[side]]
    return np.abs(errors)


@dataclass(frozen=True)
class Season:
    """One column's usual level and spread in each slot of a cycle."""

    cycle: int
    levels: Floats
    spreads: Floats

    @classmethod
    def of(cls, values: Floats, cycles: list[Ints]) -> "Season | None":
        """The cycle that foretells held-out rows best, if any clearly does."""
        known = np.isfinite(values)
        if known.sum() <= SLOTS / 4:
            return None
        values, cycles = values[known], [slots[known] for slots in cycles]
        chosen, errors = 0, _held_out_errors(values, cycles[0])
        overall = errors.mean()
        for at, slots in enumerate(cycles[1:], 1):
            if np.bincount(slots).max() > 1:
                found = _held_out_errors(values, slots)
                if found.mean() < MAX_ERROR * errors.mean():
                    chosen, errors = at, found
        if not chosen:
            return None
        slots, typical = cycles[chosen], max(errors.mean(), overall / 100)
        errors = np.minimum(errors, np.quantile(errors, 0.98))  # or anomalies would hide their like
        counts, sums = (np.bincount(slots, each, SLOTS + 1) for each in (None, errors))
        spreads = np.where(counts, (sums + PRIOR_ROWS * typical) / (counts + PRIOR_ROWS), overall)
        return cls(chosen, _medians(values, slots), spreads)


class SeasonalAdjustment:
    """Standardises each number that follows the clock or the week, within its slot."""

    def __init__(self, data: Data, time: str | None) -> None:
        self.time = time if time and data.columns[time].kind == "date" else ""
        cycles = _cycles(data.table[self.time]) if self.time else []
        self.seasons = {
            name: season
            for name in data.of_kind("number")
            if cycles and (season := Season.of(data.table[name].to_numpy(), cycles))
        }

    def transform(self, table: pl.DataFrame) -> pl.DataFrame:
        """The same table, with those numbers adjusted."""
        cycles = _cycles(table[self.time]) if self.seasons else []
        return table.with_columns(
            (table[name] - each.levels[cycles[each.cycle]]) / each.spreads[cycles[each.cycle]]
            for name, each in self.seasons.items()
        )
