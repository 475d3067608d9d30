"""Columns of a typed file as cells: numbers as they are, and all else as text."""

import json
from typing import Literal

import polars as pl

from advisor_runtime.utils.errors import InputError

# pandas counts periods from 1970: how many seconds, or months, make each unit.
SECONDS = {"D": 86_400, "h": 3_600, "H": 3_600, "min": 60, "T": 60, "s": 1, "S": 1}
FRACTIONS: dict[str, Literal["ms", "us", "ns"]] = {"ms": "ms", "us": "us", "ns": "ns"}
MONTHS = {"M": 1, "Q": 3, "Y": 12, "A": 12}
WEEKDAYS = ["SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT"]
YEAR_ENDS = ["JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"]


def as_cells(column: pl.Series) -> pl.Series:
    """Lose nothing: a duration keeps its fractions of a second, and a list all its items."""
    kind = column.dtype
    if isinstance(kind, pl.Extension):
        if kind.ext_name() == "pandas.period":
            return _starts(column.ext.storage(), json.loads(kind.ext_metadata() or "")["freq"])
        return as_cells(column.ext.storage())
    if kind == pl.Duration:
        return column.dt.total_seconds(fractional=True)
    if isinstance(kind, pl.List | pl.Array) and kind.inner.is_numeric():
        texts = column.cast(pl.List(pl.String)).list.eval(pl.element().fill_null("nan"))
        return ("[" + texts.list.join(", ") + "]").alias(column.name)
    if kind.is_nested() or kind == pl.Binary:
        cells = [None if cell is None else str(cell) for cell in column.to_list()]
        return pl.Series(column.name, cells, pl.String)
    return column if kind.is_numeric() else column.cast(pl.String)


def _starts(ordinals: pl.Series, frequency: str) -> pl.Series:
    """The moment at which each of pandas' periods begins."""
    unit, _, end = frequency.lstrip("0123456789").partition("-")
    count = pl.first()
    if unit in MONTHS:
        months = count * MONTHS[unit] + YEAR_ENDS.index(end or "DEC") - 11
        start = pl.date(1970 + months // 12, months % 12 + 1, 1)
    elif unit == "W":
        start = (count * 7 + WEEKDAYS.index(end or "SUN") - 10).cast(pl.Date)
    elif unit == "B":  # working days, of which the first was a Thursday
        start = ((count + 3) // 5 * 7 + (count + 3) % 5 - 3).cast(pl.Date)
    elif unit in FRACTIONS:
        start = count.cast(pl.Datetime(FRACTIONS[unit]))
    elif unit in SECONDS:
        start = pl.from_epoch(count * SECONDS[unit])
        start = start.dt.date() if unit == "D" else start
    else:
        raise InputError(
            f'{ordinals.name} holds periods of "{frequency}", which are not read. '
            "Convert them with .dt.to_timestamp() before saving."
        )
    return ordinals.to_frame().select(start.cast(pl.String).alias(ordinals.name)).to_series()
