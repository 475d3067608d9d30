"""Numbers that are written as more than digits: bounds, durations, and amounts with a unit."""

import re

import numpy as np
import polars as pl

from .cells import as_numbers, unread

BOUND = r"^\s*(?P<sign>[<>]=?|[≤≥])?\s*(?P<number>.*?\d.*?)\s*(?P<more>\+)?\s*$"
CLOCK = (
    r"(?i)^\s*\+?(?P<minus>-)?(?:(?P<d>\d+) days?,? )?(?P<a>\d{1,5}):(?P<b>[0-5]\d)"
    r"(?::(?P<c>[0-5]\d))?(?P<part>[.,]\d+)? ?(?P<half>[ap]m)?\s*$"
)
SPELLED = (
    r"(?i)^\s*(?:P(?:(?P<iso>\d+)D)?T)?(?:(?P<d>\d+) ?d(?:ays?)? ?)?(?:(?P<h>\d+) ?h(?:rs?)? ?)?"
    r"(?:(?P<m>\d+) ?m(?:ins?)? ?)?(?:(?P<s>\d+(?:\.\d+)?) ?s(?:ecs?)?)?\s*$"
)


def as_amounts(cells: pl.Series, decimal_comma: bool, unit: str | None = None) -> pl.Series:
    """Read numbers and bounds. `<1` is the nearest number under 1, so order and rules hold.

    >>> as_amounts(pl.Series(["<1", "> 89 kg", "90+", "2 kg", "2 lb"]), False, "kg").to_list()
    [0.9999999999999999, 89.00000000000001, 90.0, 2.0, None]
    """
    if unit and cells.dtype == pl.String:
        cells = cells.str.replace(rf"(?i)\s*{re.escape(unit)}\s*$", "")
    values = as_numbers(cells, decimal_comma)
    if cells.dtype != pl.String or not len(at := unread(cells, values)):
        return values
    parts = cells.gather(at).str.extract_groups(BOUND).struct.unnest()
    limits = as_numbers(parts["number"], decimal_comma).to_numpy()
    toward = parts["sign"].replace_strict({"<": -np.inf, ">": np.inf}, default=None).to_numpy()
    # Next to zero lie numbers so small that processors and libraries take them for zero.
    beyond = np.where(limits == 0, np.sign(toward) * 1e-12, np.nextafter(limits, toward))
    bounds = np.where(np.isnan(toward), limits, beyond)
    return values.scatter(at, pl.Series(bounds, nan_to_null=True))


def limits_of(cells: pl.Series, values: pl.Series, sign: str) -> list[float]:
    """The commonest few limits in cells such as `<1.0`, given the values that they were read as."""
    bounds = values.filter(cells.str.contains(rf"^\s*{sign}[^=]").fill_null(False)).drop_nulls()
    counts = bounds.alias("limit").value_counts(name="rows").sort("rows", "limit").tail(3)
    return sorted({float(f"{round(limit, 11):.12g}") + 0.0 for limit in counts["limit"]})


def as_seconds(cells: pl.Series, short: bool = False) -> pl.Series:
    """Read durations and times of day. `1:30` is in hours or, if `short`, in minutes.

    >>> as_seconds(pl.Series(["1:23:45", "1:30", "1:30.5", "1:30 PM", "1h 2m", "7"])).to_list()
    [5025.0, 5400.0, 90.5, 48600.0, 3720.0, None]
    """
    text = cells.cast(pl.String)

    def number(name: str) -> pl.Expr:
        return pl.col(name).str.replace("^,", ".").cast(pl.Float64)

    half, a, b = pl.col("half").str.to_lowercase(), number("a"), number("b")
    hours = pl.when(half.is_null()).then(a).otherwise(a % 12 + 12 * (half == "pm"))
    minutes = pl.col("c").is_null() & half.is_null() & (pl.col("part").is_not_null() | short)
    whole = pl.when(minutes).then(60 * a + b).otherwise(3_600 * hours + 60 * b)
    extras = pl.sum_horizontal(86_400 * number("d"), number("c"), number("part"))
    sign = pl.when(pl.col("minus").is_null()).then(1).otherwise(-1)
    seconds = text.str.extract_groups(CLOCK).struct.unnest().select(sign * (whole + extras))
    values = seconds.to_series().alias(cells.name)
    if values.null_count() == text.null_count():
        return values
    sizes = {"iso": 86_400, "d": 86_400, "h": 3_600, "m": 60, "s": 1}
    total = pl.sum_horizontal(size * number(name) for name, size in sizes.items())
    given = pl.when(pl.any_horizontal(pl.all().is_not_null())).then(total)
    return values.fill_null(text.str.extract_groups(SPELLED).struct.unnest().select(given)[:, 0])
