"""Cutting recordings into windows. No window crosses a recording, and in training none overlap."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW, as_keys
from advisor_runtime.columns.offsets import instants
from advisor_runtime.columns.reader import as_codes, as_times
from advisor_runtime.settings import Column
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import InputError, listed

from .window_statistics import summaries

READINGS = "readings"  # the column that holds each window whole, for networks
PADDING = -1
NUMBERED = re.compile(r"(.*?)[\W_]*(\d+)")
MIN_SPREAD = 12  # numbered columns that make a recording


def in_order(rows: pl.DataFrame, keys: list[str], order: str | None) -> tuple[Ints, Ints]:
    """The positions of the rows, recording by recording in time; and where each recording ends."""
    recording = np.zeros(len(rows), dtype=np.int64)
    if keys:  # the reader has left one spelling of each name, so any other case is meant
        recording = as_codes(rows, keys, cased=keys).to_numpy()
    if order is None:
        places = np.argsort(recording, kind="stable")
    else:
        if len(blank := rows[ROW].filter(rows[order].is_null())):
            raise InputError(f"{order} is blank in row {listed(blank, 5)}. Each reading needs one.")
        places = np.lexsort((clock(rows, order), recording))
    return places, np.cumsum(np.bincount(recording))


def clock(rows: pl.DataFrame, name: str) -> Floats:
    """Times as numbers: seconds, if they are dates."""
    values = instants(rows, name)
    dated = values.dtype == pl.Datetime
    return (values.dt.epoch("us") / 1e6 if dated else as_times(values)).to_numpy()


def tiles(places: Ints, ends: Ints, window: int) -> tuple[Ints, Ints, Ints]:
    """Lay windows back from the end of each recording, so that its last reading ends one.

    Returns the rows of each window, oldest first; the window of each row; and the windows that
    overlap none. A leftover start gets a full window that does overlap, or padding if that is all.
    """
    lengths = np.diff(ends, prepend=0)
    counts = -(-lengths // window)
    recording = np.repeat(np.arange(len(ends)), counts)
    first, last = (ends - lengths)[recording], ends[recording]
    stop = last - window * (np.cumsum(counts)[recording] - 1 - np.arange(len(recording)))
    owners = np.empty(len(places), dtype=np.int64)
    owners[places] = np.repeat(np.arange(len(stop)), np.diff(stop, prepend=0))
    full = np.minimum(np.maximum(stop, first + window), last)
    at = full[:, None] + np.arange(-window, 0)
    grid = np.where(at >= first[:, None], places[at.clip(0)], PADDING)
    return grid, owners, np.flatnonzero(full == stop)


def gathered(values: Floats, grid: Ints) -> Floats:
    """A column's values in each window, with NaN as padding."""
    return np.where(grid == PADDING, np.nan, values[grid])


def _with_readings(
    last: pl.DataFrame, made: dict[str, pl.Series], channels: list[Floats]
) -> pl.DataFrame:
    readings = pl.Series(READINGS, np.stack(channels, axis=1).astype(np.float32))
    return last.with_columns(*(v.fill_nan(None).alias(n) for n, v in made.items()), readings)


@dataclass(frozen=True)
class Windows:
    """For a row per reading. An example is a window's last row, with summaries of the window."""

    needs: dict[str, Column]
    keys: list[str]
    order: str | None
    window: int
    numbers: list[str]
    events: dict[str, list[str]]  # the common values of each column of events
    fewest: int = 1  # readings in a window of the training data
    whole = True

    def examples(self, rows: pl.DataFrame, source: Path | None) -> tuple[pl.DataFrame, Ints]:
        grid, owners, _ = tiles(*in_order(rows, self.keys, self.order), self.window)
        if source is None and 2 * (grid != PADDING).sum(axis=1).min() < self.fewest:
            raise InputError(
                f"A recording has too few readings. Send the last {self.window:,} of each, "
                "as a list of rows."
            )
        return self.describe(rows, grid), owners

    def describe(self, rows: pl.DataFrame, grid: Ints) -> pl.DataFrame:
        """An example for each window of `grid`."""
        present = grid != PADDING
        times = gathered(clock(rows, self.order), grid) if self.order else None
        made, channels = {"window (readings)": pl.Series(present.sum(axis=1), dtype=pl.Float64)}, []
        for name in self.numbers:
            channels.append(gathered(rows[name].to_numpy(), grid))
            made |= summaries(name, channels[-1], times)
        for name, levels in self.events.items():
            keys = as_keys(rows[name]).fill_null("")
            for level in levels:
                channels.append(gathered((keys == level).cast(pl.Float64).to_numpy(), grid))
                made[f"{name} (share of {level})"] = pl.Series(np.nanmean(channels[-1], axis=1))
        if times is not None:
            gaps = np.diff(times, axis=1, prepend=np.nan)
            channels.append(np.log1p(gaps))
            # Rounded, or the last digits of an even clock would tell early windows from late.
            made["window (duration)"] = pl.Series(np.nansum(gaps, axis=1)).round_sig_figs(4)
            made["window (longest gap)"] = pl.Series(np.fmax.reduce(gaps, 1)).round_sig_figs(4)
        return _with_readings(rows[grid[:, -1]], made, channels)


@dataclass(frozen=True)
class Spread:
    """For a row per recording, whose readings are in numbered columns such as x1, x2, ..."""

    needs: dict[str, Column]
    channels: dict[str, list[str]]
    whole = False

    def examples(self, rows: pl.DataFrame, source: Path | None) -> tuple[pl.DataFrame, Ints]:
        made: dict[str, pl.Series] = {}
        channels = []
        width = max(map(len, self.channels.values()))
        for name, columns in self.channels.items():
            values = rows.select(columns).to_numpy()
            made |= summaries(name, values, None)
            channels.append(np.pad(values, [(0, 0), (width - len(columns), 0)], "edge"))
        return _with_readings(rows, made, channels), np.arange(len(rows))


def numbered(names: list[str]) -> dict[str, list[str]]:
    """Runs of numbered columns, by what their names share.

    >>> numbered([f"x_{n}" for n in range(12, 0, -1)] + ["age"])["x"][:2]
    ['x_1', 'x_2']
    """
    runs: dict[str, dict[int, str]] = {}
    for match in filter(None, map(NUMBERED.fullmatch, names)):
        runs.setdefault(match[1] or "reading", {})[int(match[2])] = match[0]
    return {k: [run[n] for n in sorted(run)] for k, run in runs.items() if len(run) >= MIN_SPREAD}
