"""From rows to a matrix with a line for each series, naming whatever is repeated or missing."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import polars as pl
from pydantic import Field

from advisor_runtime import settings as core
from advisor_runtime.columns.cells import ROW
from advisor_runtime.columns.reader import as_codes
from advisor_runtime.data.dataset import cased_in
from advisor_runtime.data.labels import read_labels
from advisor_runtime.tasks import keyed
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import InputError, listed

from .calendar import Clock, Frequency, read_clock

MAX_STEPS = 5_000  # older values are not used
MAX_CELLS = 100_000_000


class Settings(keyed.Settings):
    """`horizon` and `season` are in steps. Left out, they follow from the times and the values."""

    target: core.Names = Field(min_length=1, max_length=1)
    series: core.Names = []
    horizon: int | None = Field(None, ge=1, le=MAX_STEPS // 2)
    frequency: Frequency | None = None
    season: int | None = Field(None, ge=1, le=MAX_STEPS // 2)
    missing_steps: Literal["unknown", "zero"] = "unknown"
    coverage: float = Field(0.9, gt=0, lt=1)  # the share of true values that intervals should hold

    @property
    def keys(self) -> list[str]:
        return self.series

    @property
    def time(self) -> str:
        """The column of times."""
        return self.split.time or "date"

    @property
    def roles(self) -> list[str]:
        return [*super().roles, self.time]

    @property
    def together(self) -> list[str]:
        """Rows that share these are only of use as a whole."""
        return self.series


@dataclass(frozen=True)
class History:
    """Series that end in the last column. NaN is a gap, or the time before a series began."""

    values: Floats
    ends: Ints  # the step number of each one's last column

    def __post_init__(self) -> None:
        self.values.setflags(write=False)  # every candidate is handed the same array

    def __getitem__(self, series: np.ndarray) -> "History":
        return History(self.values[series], self.ends[series])

    @cached_property
    def counts(self) -> Ints:
        """The number of values in each series."""
        return np.asarray(np.isfinite(self.values).sum(axis=1))

    @cached_property
    def filled(self) -> Floats:
        """The values, with the last known one carried across each gap."""
        steps = np.arange(self.values.shape[1])
        last = np.maximum.accumulate(np.isfinite(self.values) * steps, axis=1)
        return np.take_along_axis(self.values, last, axis=1)

    def cut(self, back: Ints, horizon: int) -> tuple["History", Floats]:
        """Stand some steps before each end. Gives what was known then, and what came next."""
        width = self.values.shape[1]
        at = np.arange(width + horizon) - back[:, None]
        moved = np.take_along_axis(self.values, at.clip(0, width - 1), axis=1)
        moved[(at < 0) | (at >= width)] = np.nan
        return History(moved[:, :width], self.ends - back), moved[:, width:]

    def typical_change(self, lag: int, last: int = MAX_STEPS) -> Floats:
        """The mean size of a change over `lag` steps lately: a series' own unit of error."""
        size = np.zeros(len(self.values))
        for step, values in ((lag, self.values[:, -last - lag :]), (1, self.filled)):
            size = np.where(size > 0, size, mean(np.abs(values[:, step:] - values[:, :-step])))
        size = np.where(size > 0, size, 0.1 * np.abs(self.filled[:, -1]))
        return np.where(size > 0, size, np.median(size[size > 0]) if (size > 0).any() else 1)


def mean(values: Floats, axis: int = 1) -> Floats:
    """The mean of the values that are there, or 0 if none is."""
    return np.asarray(np.nansum(values, axis) / np.maximum(np.isfinite(values).sum(axis), 1))


@dataclass(frozen=True)
class Panel:
    """The series of a table."""

    table: pl.DataFrame  # the rows that have a value
    series: Ints  # the series of each row
    last_rows: Ints
    clock: Clock
    history: History
    settings: Settings
    notes: list[str]

    def name(self, series: int) -> str:
        """How messages and plots call a series."""
        return _name(self.table, int(self.last_rows[series]), self.settings)

    def named_with_rows(self, series: Ints) -> str:
        """List some series, each with the rows that it spans in the file."""

        def entry(at: int) -> str:
            rows = self.table[ROW].to_numpy()[self.series == at]
            span = f"{len(rows)} values, rows {rows.min()} to {rows.max()}"
            return f"{self.name(at)} ({span if len(rows) > 1 else f'1 value, row {rows[0]}'})"

        return listed([*map(entry, series[:3]), *series[3:]], 3)

    def times(self, series: Ints, ahead: Ints) -> pl.Series:
        """The times that lie some steps after the ends of some series."""
        rows = self.last_rows[series]
        return self.clock.after(rows, self.history.ends[series] - self.clock.steps[rows] + ahead)


def read_panel(table: pl.DataFrame, settings: Settings) -> Panel:
    """Lay the rows out by series and step, in whatever order they come."""
    target, time = settings.target[0], settings.time
    y = read_labels(table, settings.model_copy(update={"output": "number"})).values
    table = table.with_columns(pl.Series(target, y)).filter(~np.isnan(y))
    if table.is_empty():
        raise InputError(f"{target} is blank in every row. Give the history to continue.")
    if len(undated := table[ROW].filter(table[time].is_null())):
        rows = "rows" if len(undated) > 1 else "row"
        raise InputError(
            f"{time} is blank in {rows} {listed(undated)}, where {target} "
            "has a value. Fill in the time, or remove the row."
        )
    series = np.zeros(len(table), dtype=np.int64)
    if settings.series:
        series = as_codes(table, settings.series, cased_in(settings)).cast(pl.Int64).to_numpy()
    clock = read_clock(table[time], series, settings.frequency)
    order = np.lexsort((clock.steps, series))
    same, jump = np.diff(series[order]) == 0, np.diff(clock.steps[order])
    if len(repeats := np.flatnonzero(same & (jump == 0))):
        raise _repeated(table, order[repeats[0] :][:2], len(repeats), clock, settings)

    last_rows = order[np.append(~same, True)]
    ends, zero = clock.steps[last_rows], settings.missing_steps == "zero"
    ends = np.full_like(ends, ends.max()) if zero else ends
    age = ends[series] - clock.steps
    width = min(int(age.max()) + 1, MAX_STEPS, max(MAX_CELLS // len(ends), 100))
    values, kept = np.full((len(ends), width), np.nan), age < width
    values[series[kept], width - 1 - age[kept]] = table[target].to_numpy()[kept]
    if zero:
        oldest = np.maximum.reduceat(age[order], np.flatnonzero(np.append(True, ~same)))
        values[np.isnan(values) & (np.arange(width)[::-1] <= oldest[:, None])] = 0

    notes = [] if kept.all() else [f"Only the last {width:,} steps of each series are used."]
    if len(gaps := np.flatnonzero(same & (jump > 1))):
        notes.append(_gaps(table, order[gaps], int((jump[gaps] - 1).sum()), clock, settings))
    return Panel(table, series, last_rows, clock, History(values, ends), settings, notes)


def _gaps(table: pl.DataFrame, before: Ints, steps: int, clock: Clock, settings: Settings) -> str:
    starts = clock.after(before[:3], np.ones_like(before[:3]))
    where = [f"{_name(table, int(before[at]), settings)} at {s}" for at, s in enumerate(starts)]
    zero = settings.missing_steps == "zero"
    read = "as 0" if zero else "as unknown; if they mean 0, set missing_steps: zero"
    return (
        f"{steps:,} steps have no {settings.target[0]}, in gaps that start with "
        f"{listed([*where, *before[3:]], 3)}. They are read {read}."
    )


def _name(table: pl.DataFrame, row: int, settings: Settings) -> str:
    parts = (f"{name} {table[name][row] or '(blank)'}" for name in settings.series)
    return ", ".join(parts) or settings.target[0]


def _repeated(
    table: pl.DataFrame, pair: Ints, count: int, clock: Clock, settings: Settings
) -> InputError:
    first, second = table[ROW].gather(pair)
    when = clock.after(pair[:1], np.zeros(1, dtype=np.int64))[0]
    more = f" ({count:,} repeats in all)" if count > 1 else ""
    return InputError(
        f"{_name(table, int(pair[0]), settings)} has two values for {settings.time} {when}, in "
        f"rows {first} and {second}{more}. Keep one row for each step, or add them up. If they "
        "belong to different series, name the columns that tell those apart in `series`."
    )
