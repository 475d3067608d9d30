"""Offsets from UTC. A date is read by its local clock, and its offset is kept beside it."""

import polars as pl

OFFSET = r"[Zz]|[+-]\d\d(?::?\d\d)?"
_AFTER_A_CLOCK = rf"\d:\d\d(?::[\d.]+)?(?: ?[AaPp][Mm])? ?({OFFSET})(?: UTC)?\s*$"


def offset_name(name: str) -> str:
    """The column of a typed table that holds the offsets of a `zoned` one."""
    return f"(offset of {name})"


def are_zoned(cells: pl.Series) -> bool:
    """Whether any time is written with an offset."""
    return cells.cast(pl.String).str.contains(_AFTER_A_CLOCK).any()


def as_offsets(cells: pl.Series) -> pl.Series:
    """How far each time is ahead of UTC. One with no offset is taken to be in UTC.

    >>> times = ["2024-07-06T00:30:00-03:30", "2024-07-06 00:30+09", "2024-07-06"]
    >>> as_offsets(pl.Series(times)).dt.total_minutes().to_list()
    [-210, 540, 0]
    """
    written = cells.cast(pl.String).str.extract(_AFTER_A_CLOCK).str.replace(":", "")
    packed = written.str.pad_end(5, "0").cast(pl.Int64, strict=False).fill_null(0)
    minutes = packed.sign() * (packed.abs() // 100 * 60 + packed.abs() % 100)
    return (minutes * 60_000_000).cast(pl.Duration("us"))


def offsets_in(table: pl.DataFrame, names: list[str]) -> list[str]:
    """The columns that hold the offsets of any of these."""
    return [offset for offset in map(offset_name, names) if offset in table]


def instants(table: pl.DataFrame, name: str) -> pl.Series:
    """A time column as it orders the rows: in UTC if it has offsets, and otherwise as it is."""
    offset = offset_name(name)
    return table[name] - table[offset] if offset in table else table[name]
