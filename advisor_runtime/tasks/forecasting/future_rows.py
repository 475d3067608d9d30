"""Joining what is known ahead to a panel. Rows with a blank target give the steps to come."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.utils.arrays import Ints
from advisor_runtime.utils.errors import InputError, listed

from .calendar import read_clock
from .clock_changes import clocks_went_back
from .known_ahead import Coding, Known, lay_out
from .panel import MAX_STEPS, Panel, mean, series_numbers

FEW_ABSENT = 0.05  # the share of steps that may lack a row
FEW_ZEROS = 0.01


def with_known(panel: Panel, codings: Sequence[Coding] | None = None) -> Panel:
    """Give the history its `known` values. New files are read with the `codings` of training."""
    settings, history = panel.settings, panel.history
    if not settings.known_ahead:
        return panel
    if codings is None:
        codings = [Coding.of(panel.table[n], settings.columns[n]) for n in settings.known_ahead]
    rows, series, steps, notes = _placed(panel)
    width, ahead = history.values.shape[1], steps - history.ends[series]
    kept = (ahead > -width) & (ahead <= MAX_STEPS)
    at = series[kept], (width - 1 + ahead)[kept]
    has_row = np.zeros((len(history.ends), max(width, at[1].max() + 1)), dtype=bool)
    has_row[at] = True
    known = lay_out(codings, rows.filter(kept), at, (len(has_row), has_row.shape[1]))
    if settings.missing_steps == "zero":
        _fill_zero_steps(known, np.isfinite(history.values) & ~has_row[:, :width], panel)
    valued = np.isfinite(history.values)
    if thin := [
        name
        for name in settings.known_ahead
        if np.isnan(known.at(name)[:, :width][valued]).mean() > 0.5
    ]:
        raise InputError(
            f"{listed(thin)} is blank in most rows of the history. Its effect is measured against "
            "its past values, so give those too."
        )
    return replace(
        panel,
        history=replace(history, known=known),
        notes=[*panel.notes, *notes],
        codings=codings,
        future_rows=has_row[:, width:],
    )


def _placed(panel: Panel) -> tuple[pl.DataFrame, Ints, Ints, list[str]]:
    """The rows with a value and the blank ones, each with its series and step."""
    settings, clock, count = panel.settings, panel.clock, len(panel.table)
    if panel.blank.is_empty():
        return panel.table, panel.series, clock.steps, []
    rows = pl.concat([panel.table, panel.blank])
    numbers = series_numbers(rows, settings)
    place = np.full(numbers.max() + 1, -1)
    place[numbers[:count]] = panel.series
    series = place[numbers]
    longer = read_clock(rows[settings.time], numbers, settings.frequency, clock.week)
    offsets = longer.steps[:count] - clock.steps
    if longer.name != clock.name or np.ptp(offsets):
        raise InputError(
            f"The rows with a blank {settings.value} do not continue the steps of {settings.time} "
            f"({clock.name}). Space them as the history is spaced, or remove them."
        )
    notes, steps = [], longer.steps - offsets[0]
    if len(new := rows[ROW].filter(series < 0).unique().sort()):
        notes.append(f"Not forecast, since their series has no history: rows {listed(new, 3)}.")
    usable = series >= 0 if longer.outside is None else (series >= 0) & ~longer.outside
    rows, series, steps = rows.filter(usable), series[usable], steps[usable]
    cells = pl.DataFrame({"series": series, "step": steps})
    first = cells.select(pl.struct(pl.all()).is_first_distinct()).to_series().to_numpy()
    again = rows.filter(~first & (steps > panel.history.ends[series]))
    times = again[settings.time].unique().sort()
    if len(again) and not (times.dtype == pl.Datetime and clocks_went_back(times)):
        raise InputError(
            f"Row {again[ROW][0]} gives {listed(settings.known_ahead)} for a series and a "
            f"{settings.time} that an earlier row has given. Keep one row for each step."
        )
    return rows.filter(first), series[first], steps[first], notes


def _fill_zero_steps(known: Known, absent: np.ndarray, panel: Panel) -> None:
    """A gap in a column would tell the backtest that nothing was sold, so none may stay."""
    for name, whole in known.arrays.items():
        values = whole[:, : absent.shape[1]]
        low, high = np.fmin.reduce(values), np.fmax.reduce(values)
        if not (high > low).any():  # the same for every series, as a holiday is
            values[:] = np.where(absent, low, values)
        lacking = absent & np.isnan(values)
        if lacking.sum() > FEW_ZEROS * np.isfinite(panel.history.values).sum():
            raise InputError(
                f"{name} is known ahead, but is missing for {lacking.sum():,} steps that have no "
                f"row and count as 0. Those gaps would give the zeros away. Add a row for each, "
                f"with 0 in {panel.settings.value}, or take {name} out of `known_ahead`."
            )
        values[lacking] = np.broadcast_to(mean(values)[:, None], values.shape)[lacking]


def require_future(panel: Panel, series: Ints, ahead: Ints) -> list[str]:
    """Stop unless the steps to forecast have their values. Returns a note on a few absent rows."""
    settings, history = panel.settings, panel.history
    if not settings.known_ahead:
        return []

    def naming(marked: np.ndarray) -> str:
        at = np.flatnonzero(marked)
        times = panel.times(series[at[:3]], ahead[at[:3]])
        first = [f"{panel.name(s)} at {time}" for s, time in zip(series[at], times, strict=False)]
        return (
            f"{len(at):,} of the {len(series):,} steps to forecast: {listed([*first, *at[3:]], 3)}"
        )

    columns, width = listed(settings.known_ahead), history.values.shape[1]
    inside = ahead <= panel.future_rows.shape[1]
    has_row = np.zeros(len(series), dtype=bool)
    has_row[inside] = panel.future_rows[series[inside], ahead[inside] - 1]
    # A series that stopped before the others did is not expected to have plans.
    if not has_row.any() or (~has_row & (panel.waits[series] == 0)).mean() > FEW_ABSENT:
        raise InputError(
            f"The forecast needs the future values of {columns}, and no row gives them for "
            f"{naming(~has_row)}. After the history, add a row for each series and step, with "
            f"{settings.value} left blank."
        )
    at = series, np.where(has_row, width - 1 + ahead, 0)
    blanks = {n: has_row & np.isnan(history.known.at(n)[at]) for n in settings.known_ahead}
    if blanks := {name: blank for name, blank in blanks.items() if blank.any()}:
        raise InputError(
            f"The future value of {listed(blanks)} is blank for "
            f"{naming(np.any([*blanks.values()], axis=0))}. Fill in what is planned or expected."
        )
    if has_row.all():
        return []
    return [f"No row gives {columns}, so usual values are assumed, for {naming(~has_row)}."]
