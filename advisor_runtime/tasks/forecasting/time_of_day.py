"""Times that a file splits over two columns: the date, and the time of day."""

import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.columns.quantities import as_seconds
from advisor_runtime.settings import Column
from advisor_runtime.utils.errors import InputError

from .working_week import DAY, HOUR


def find_time_of_day(
    table: pl.DataFrame, time: str, series: list[str], others: dict[str, Column]
) -> str | None:
    """The one column of clock times that tells apart the rows of a date, if dates repeat."""
    dates, keys = table[time], [*series, time]
    if dates.dtype != pl.Datetime or dates.drop_nulls().dt.time().n_unique() > 1:
        return None
    if (days := table.n_unique(keys)) > 0.75 * len(table):
        return None
    found = [
        name
        for name, column in others.items()
        if name in table.columns
        and _reads_as_clock(table[name].drop_nulls(), column)
        and table.n_unique([*keys, name]) > max(days, 0.95 * len(table))
        and table[name].n_unique() <= len(table) / 2  # the same times come round each day
    ]
    return found[0] if len(found) == 1 else None


def _reads_as_clock(cells: pl.Series, column: Column) -> bool:
    if cells.dtype == pl.String:
        return not _seconds(cells, column).has_nulls()
    if column.format == "duration":
        return cells.is_between(0, DAY).all()
    # Other runs of whole numbers could as well number some shops.
    return cells.dtype.is_numeric() and set(cells.unique()) == set(range(24))


def _seconds(cells: pl.Series, column: Column | None) -> pl.Series:
    if cells.dtype == pl.String:
        return as_seconds(cells)
    return cells if column and column.format == "duration" else cells * HOUR


def with_time_of_day(
    table: pl.DataFrame, time: str, name: str, column: Column | None
) -> pl.DataFrame:
    """Add a column of clock times, or of hours, to the dates."""
    if name not in table.columns:
        raise InputError(f"{name} holds the time of day. Add it to `needs` in train.py.")
    if table[time].dtype != pl.Datetime or table[name].dtype == pl.Datetime:
        raise InputError(f"`time_of_day` takes dates in {time}, and times such as 09:30 in {name}.")
    seconds = _seconds(table[name], column)
    if len(odd := table[ROW].filter(~seconds.is_between(0, DAY).fill_null(False))):
        raise InputError(f"{name} holds no time of day in row {odd[0]}. Write one, such as 09:30.")
    offsets = (seconds * 10**6).round().cast(pl.Int64).cast(pl.Duration("us"))
    return table.with_columns((table[time].dt.truncate("1d") + offsets).alias(time))
