"""Forecasting: continue one series or many, with intervals."""

import argparse
from dataclasses import replace
from functools import partial
from typing import get_args

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.made_up import sample_inputs
from advisor_runtime.data.made_up_dates import as_written
from advisor_runtime.io.writing import write_csv
from advisor_runtime.project.applying import load_model, open_source, read_whole
from advisor_runtime.project.approach import Approach, Commands, Read
from advisor_runtime.project.predicting import (
    add_predict,
    add_reading,
    beside,
    check_output,
    say_written,
)
from advisor_runtime.project.project import Project
from advisor_runtime.project.store import Saved
from advisor_runtime.settings import Column
from advisor_runtime.utils.errors import InputError, UnclearError, listed, notice

from .backtest import ForecastModel
from .calendar import Frequency
from .future_rows import require_future, with_known
from .origins import MIN_HISTORY
from .panel import Panel, Settings, read_panel

CHECKS = ["beats-repeating", "interval-coverage"]


def screen(data: Data, settings: Settings) -> Data:
    """The only inputs are the columns that are known ahead."""
    others = settings.needs[: len(settings.needs) - len(settings.known_ahead)]
    if taken := [name for name in settings.known_ahead if name in (*others, *settings.exclude)]:
        raise InputError(
            f"`known_ahead` names {listed(taken)}, which is the target, the time, a series or "
            "excluded. Name only other columns, such as a price or a holiday."
        )
    return replace(data, features=[*data.features, *settings.known_ahead])


def read_history(model: ForecastModel, table: pl.DataFrame) -> Panel:
    """Read rows by the calendar of training, which a few sales of one item would not show."""
    settings = model.settings
    try:
        panel = read_panel(table, settings, model.week)
    except UnclearError as error:
        spacing = model.frequency.partition(" (")[0]
        if error.question != "frequency" or spacing not in get_args(Frequency):
            raise
        panel = read_panel(table, settings.model_copy(update={"frequency": spacing}), model.week)
    if panel.clock.name != model.frequency:
        raise InputError(
            f"The model was trained on {model.frequency} values, and the spacing of "
            f"{settings.time} here reads as: {panel.clock.name}. Give each series' whole history."
        )
    return with_known(panel, model.codings)


def forecast(model: ForecastModel, table: pl.DataFrame) -> pl.DataFrame:
    """Continue the series in some rows: one row for each series and step."""
    settings, horizon = model.settings, model.horizon
    panel = read_history(model, table)
    series, step = np.divmod(np.arange(len(panel.last_rows) * horizon), horizon)
    ahead = panel.waits[series] + step + 1
    is_open = panel.is_open(series, ahead)
    for note in [*panel.notes, *require_future(panel, series[is_open], ahead[is_open])]:
        notice(note)
    if len(short := np.flatnonzero(panel.history.counts < max(horizon, MIN_HISTORY))):
        notice(f"Little history to go on, so expect larger errors: {panel.named_with_rows(short)}.")
    if len(early := np.flatnonzero(panel.waits)):
        notice(f"Ending early, and forecast from the file's end: {panel.named_with_rows(early)}.")
    keys = [panel.table[name].gather(panel.last_rows[series]) for name in settings.labels]
    times = panel.times(series, ahead).alias(settings.time)
    names, parts = (
        ["prediction", "prediction_low", "prediction_high"],
        model(panel.history, panel.waits),
    )
    values = {name: part.ravel() for name, part in zip(names, parts, strict=True)}
    rows = beside(pl.DataFrame([*keys, times]), pl.DataFrame({"step": step + 1} | values))
    return rows.filter(is_open)


def add_commands(commands: Commands) -> None:
    """`predict` takes history, and writes rows of its own."""
    add_reading(add_predict(commands, "continue each series in a file of history", _predict))


def _predict(project: Project, options: argparse.Namespace) -> None:
    check_output(project, options.source, options.out)
    saved = load_model(project)
    rows = predict_table(saved, partial(read_whole, *open_source(project, options), saved))
    say_written(write_csv([rows], options.out), options.out)


def predict_table(saved: Saved, read: Read) -> pl.DataFrame:
    """The forecasts that follow a table of history."""
    assert isinstance(saved.model, ForecastModel)
    return forecast(saved.model, read(saved.needs))


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up series with a trend, a season, noise, and a lift from what is known ahead."""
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
    for at, name in enumerate(settings.known_ahead):
        on = np.random.default_rng([settings.seed, at]).random(len(step)) < 0.2
        values = values * (1 + 0.3 * on)
        in_words = name in settings.columns and settings.columns[name].kind != "number"
        table = table.with_columns(
            pl.Series(name, np.where(on, "yes", "no") if in_words else 1 * on)
        )
    if hours := settings.time_of_day:
        clock = settings.columns.get(hours)
        in_hours = clock and clock.kind == "number" and not clock.format
        table = table.with_columns(pl.lit("0" if in_hours else "00:00:00").alias(hours))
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


APPROACH = Approach(
    "forecasting",
    Settings,
    CHECKS,
    sample,
    add_commands=add_commands,
    screen=screen,
    predict_table=predict_table,
)
