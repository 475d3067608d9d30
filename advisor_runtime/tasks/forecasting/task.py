"""Forecasting: continue one series or many, with intervals."""

import argparse
from typing import get_args

import numpy as np
import polars as pl

from advisor_runtime.data.made_up import sample_inputs
from advisor_runtime.data.made_up_dates import as_written
from advisor_runtime.io.writing import write_csv
from advisor_runtime.project.applying import load_model, open_source, read_whole
from advisor_runtime.project.approach import Approach, Commands
from advisor_runtime.project.predicting import (
    add_predict,
    add_reading,
    beside,
    check_output,
    say_written,
)
from advisor_runtime.project.project import Project
from advisor_runtime.settings import Column
from advisor_runtime.utils.errors import InputError, UnclearError, notice

from .backtest import ForecastModel
from .calendar import Frequency
from .origins import MIN_HISTORY
from .panel import Panel, Settings, read_panel

CHECKS = ["beats-repeating", "interval-coverage"]


def _read_history(model: ForecastModel, table: pl.DataFrame) -> Panel:
    """Read rows by the calendar of training, which a few sales of one item would not show."""
    try:
        return read_panel(table, model.settings, model.week)
    except UnclearError as error:
        spacing = model.frequency.partition(" (")[0]
        if error.question != "frequency" or spacing not in get_args(Frequency):
            raise
        return read_panel(
            table, model.settings.model_copy(update={"frequency": spacing}), model.week
        )


def forecast(model: ForecastModel, table: pl.DataFrame) -> pl.DataFrame:
    """Continue the series in some rows: one row for each series and step."""
    settings, horizon = model.settings, model.horizon
    panel = _read_history(model, table)
    if panel.clock.name != model.frequency:
        raise InputError(
            f"The model was trained on {model.frequency} values, and the spacing of "
            f"{settings.time} here reads as: {panel.clock.name}. Give each series' whole history."
        )
    for note in panel.notes:
        notice(note)
    if len(short := np.flatnonzero(panel.history.counts < max(horizon, MIN_HISTORY))):
        notice(f"Little history to go on, so expect larger errors: {panel.named_with_rows(short)}.")
    if len(early := np.flatnonzero(panel.waits)):
        notice(f"Ending early, and forecast from the file's end: {panel.named_with_rows(early)}.")
    series, step = np.divmod(np.arange(len(panel.last_rows) * horizon), horizon)
    ahead = panel.waits[series] + step + 1
    keys = [panel.table[name].gather(panel.last_rows[series]) for name in settings.labels]
    times = panel.times(series, ahead).alias(settings.time)
    names, parts = (
        ["prediction", "prediction_low", "prediction_high"],
        model(panel.history, panel.waits),
    )
    values = {name: part.ravel() for name, part in zip(names, parts, strict=True)}
    rows = beside(pl.DataFrame([*keys, times]), pl.DataFrame({"step": step + 1} | values))
    return rows.filter(panel.is_open(series, ahead))


def add_commands(commands: Commands) -> None:
    """`predict` takes history, and writes rows of its own."""
    add_reading(add_predict(commands, "continue each series in a file of history", _predict))


def _predict(project: Project, options: argparse.Namespace) -> None:
    check_output(project, options.source, options.out)
    saved = load_model(project)
    assert isinstance(saved.model, ForecastModel)
    rows = read_whole(*open_source(project, options), saved, saved.needs)
    say_written(write_csv(iter([forecast(saved.model, rows)]), options.out), options.out)


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up series with a trend, a season and noise."""
    count, length = (8 if settings.series else 1), max(96, 4 * (settings.horizon or 0))
    named = settings.columns or {settings.time: Column(kind="date")}
    table, _ = sample_inputs(settings.model_copy(update={"columns": named}), count * length)
    series, step = np.divmod(np.arange(count * length), length)
    column = settings.columns.get(settings.time)
    times = pl.Series(step + 1)
    if column is None or column.kind == "date":
        pattern = "%Y-%m-%d %H:%M" if settings.frequency == "hourly" else "%Y-%m-%d"
        times = as_written(_sample_dates(step, settings.frequency or "monthly"), column, pattern)
    noise = np.random.default_rng(settings.seed).normal(0, 2, len(step))
    values = (1 + series) * (100 + step + 15 * np.sin(2 * np.pi * step / 12) + noise)
    if name := settings.time_of_day:
        clock = settings.columns.get(name)
        in_hours = clock and clock.kind == "number" and not clock.format
        table = table.with_columns(pl.lit("0" if in_hours else "00:00:00").alias(name))
    return table.with_columns(
        *(pl.Series(name, np.char.add("S", (series + 1).astype(str))) for name in settings.series),
        times.alias(settings.time),
        *(pl.Series(name, values.round()).cast(pl.Int64) for name in settings.target),
    )


def _sample_dates(step: np.ndarray, frequency: str) -> pl.Series:
    if frequency == "weekdays":
        return pl.Series(np.busday_offset(np.datetime64("2001-01-01"), step))
    units = {"hourly": "h", "daily": "d", "weekly": "w", "monthly": "mo", "quarterly": "q"}
    offsets = pl.Series(step).cast(pl.String) + units.get(frequency, "y")
    return pl.select(pl.datetime(2001, 1, 1).dt.offset_by(pl.lit(offsets))).to_series()


APPROACH = Approach("forecasting", Settings, CHECKS, sample, add_commands=add_commands)
