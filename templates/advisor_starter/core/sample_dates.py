"""Writing made-up dates as the real column holds them, so that they are read the same way."""

import polars as pl

from .settings import Column

SERIAL_1970 = 25_569  # how a spreadsheet writes 1970-01-01


def as_written(dates: pl.Series, column: Column | None, pattern: str = "%Y-%m-%d") -> pl.Series:
    """The cells that a column would hold. `pattern` is for one with no format of its own."""
    written = column.format if column else None
    if written == "serial":
        return (dates.dt.epoch("s") / 86_400 + SERIAL_1970).cast(pl.String)
    return dates.dt.to_string("%Y%m%d" if written == "digits" else pattern)
