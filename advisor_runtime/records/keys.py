"""Keys and times in the forms that joins and windows work on."""

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import as_keys, as_spelled
from advisor_runtime.utils.arrays import Floats

DAY = 86_400e6  # microseconds
MIXED = r"^(?:.*\p{Ll}.*\p{Lu}.*)$"


def hashed(cells: pl.Series) -> pl.Series:
    """A number for each key, the same however a file spells it. A blank stays blank.

    >>> hashed(pl.Series(["C1 ", "c1", "7.0", "007", "aB1", "Ab1"])).n_unique()
    4
    """
    whole = cells.cast(pl.Int64, strict=False) if not cells.dtype.is_float() else None
    if whole is not None and whole.null_count() == cells.null_count():
        return whole.reinterpret(signed=False)
    distinct = cells.drop_nulls().unique()
    spelled = as_spelled(distinct)
    # A capital after a small letter marks a random code, in which case tells keys apart.
    words = spelled.zip_with(spelled.str.contains(MIXED).fill_null(False), as_keys(spelled))
    numbers = spelled.cast(pl.Int64, strict=False).reinterpret(signed=False)
    keys = numbers.fill_null(words.hash()).set(words.is_null(), None)
    return cells.replace_strict(distinct, keys, default=None, return_dtype=pl.UInt64)


def on_axis(times: pl.Series) -> Floats:
    """Dates as days, and offsets as they are. A blank is NaN."""
    if times.dtype == pl.Datetime:
        return np.asarray(times.dt.epoch("us").cast(pl.Float64).to_numpy() / DAY)
    return times.cast(pl.Float64).to_numpy()


def off_axis(name: str, times: Floats, dated: bool) -> pl.Series:
    """The way back."""
    if not dated:
        return pl.Series(name, times)
    return pl.Series(name, (times * DAY).round()).cast(pl.Int64).cast(pl.Datetime("us"))


def written(times: pl.Series) -> pl.Series:
    """Moments as the cells of a file: dates alone, unless some have a time of day."""
    if times.dtype != pl.Datetime:
        return times
    whole_days = (times.dt.truncate("1d") == times).all()
    return times.dt.to_string("%Y-%m-%d" if whole_days else "%Y-%m-%d %H:%M:%S%.f")


def shown(time: float, dated: bool) -> str:
    """One moment, for a message."""
    return str(written(off_axis("", np.array([time]), True))[0]) if dated else f"{time:g}"
