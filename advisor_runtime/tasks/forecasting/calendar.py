"""Reading a time column as evenly spaced steps, and writing the steps that follow."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
import polars as pl

from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import InputError, UnclearError

from .clock_changes import in_each_zone
from .month_days import learn_month_day
from .working_week import DAY, HOUR, WEEK, WEEKDAYS, WorkingWeek, learn_week

Frequency = Literal["hourly", "daily", "weekdays", "weekly", "monthly", "quarterly", "yearly"]
SECONDS = {"hourly": HOUR, "daily": DAY, "weekly": WEEK}
MONTHS = {"monthly": 1, "quarterly": 3, "yearly": 12}
# The steps in each cycle that a series may repeat over, the main one first.
CYCLES = {
    "hourly": (24, 168),
    "daily": (7, 364),
    "weekdays": (5, 260),
    "weekly": (52,),
    "monthly": (12,),
    "quarterly": (4,),
    "yearly": (1,),
}
PERIOD = r"^(?:(?<year>\d{4})(?<a>\D{1,9})(?<b>\d\d?)|(?<c>\D*)(?<d>\d\d?)(?<e>\D+)(?<f>\d{4}))$"
MONDAY = np.datetime64("1970-01-05")


@dataclass(frozen=True)
class Clock:
    """Each row's time as a step number."""

    steps: Ints
    name: str  # such as "monthly"
    after: Callable[[Ints, Ints], pl.Series]  # the time that lies some steps after some rows
    cycles: tuple[int, ...] = ()  # empty if the times do not tell
    week: WorkingWeek | None = None  # if only some days or hours have values
    outside: np.ndarray | None = None  # marks the rows that lie outside that week


def read_clock(
    times: pl.Series,
    series: Ints,
    frequency: Frequency | None,
    week: WorkingWeek | Literal["learn"] | None = "learn",
) -> Clock:
    """Read dates, step numbers, or labels such as 2015-Q1 and d_17."""
    if times.dtype == pl.Datetime:
        times = times.dt.round("1s")  # a spreadsheet's hours are fractions of a day, and inexact
        if frequency in (None, "quarterly") and _could_be_quarters(times):
            return _periods(times.dt.to_string("%Y-%m"), frequency)
        return _dates(times, series, frequency, week)
    if times.dtype.is_numeric():
        return _numbers(times.cast(pl.Float64), series, frequency)
    if times.str.contains(PERIOD).all():
        return _periods(times, frequency)
    return _counted(times, series, frequency)


def _ask(cause: str, *choices: str) -> UnclearError:
    return UnclearError(cause, "frequency", choices or get_args(Frequency))


def _gaps(ticks: Floats | Ints, series: Ints) -> Floats:
    """The distances between neighbouring times of the same series."""
    order = np.lexsort((ticks, series))
    gaps = np.diff(ticks[order])[np.diff(series[order]) == 0]
    return np.asarray(gaps[gaps > 0], dtype=float)


def _common_gap(ticks: Ints, series: Ints) -> int:
    return int(np.gcd.reduce(_gaps(ticks, series).astype(np.int64))) or 1


def _is_even(ticks: Ints, series: Ints) -> bool:
    """Whether single steps are common in each series or, where those are sparse, in all as one."""
    gaps, stride = _gaps(ticks, series), _common_gap(ticks, series)
    if not len(gaps) or np.mean(gaps == stride) >= 0.2:
        return True
    return bool(np.mean(np.diff(np.unique(ticks)) == stride) >= 0.8)


def _stride(ticks: Ints, series: Ints, name: str) -> int:
    if not _is_even(ticks, series):
        raise _ask(f"The times in {name} are not evenly spaced. How often is there a value?")
    return _common_gap(ticks, series)


def _could_be_quarters(dates: pl.Series) -> bool:
    """2015-01 to 2015-04, then 2016-01, were read as months."""
    firsts = (dates == dates.dt.truncate("1mo")).all()
    return firsts and set(dates.dt.month().unique()) == {1, 2, 3, 4} and dates.n_unique() > 4


def _seconds(dates: pl.Series) -> Ints:
    return np.asarray(dates.dt.epoch("s").to_numpy() - 4 * DAY)  # so weeks start on a Monday


def _later(dates: pl.Series, seconds: Ints) -> pl.Series:
    later = dates + pl.Series(seconds * 10**6).cast(pl.Duration("us"))
    return _written(later.dt.replace_time_zone(None))


def _spacing(stride: int) -> str:
    return next((n for n, s in SECONDS.items() if s == stride), f"every {stride / HOUR:g} hours")


def _dates(
    dates: pl.Series,
    series: Ints,
    frequency: Frequency | None,
    week: WorkingWeek | Literal["learn"] | None,
) -> Clock:
    seconds = _seconds(dates)
    gaps = _gaps(seconds, series)
    monthly = len(gaps) and gaps.min() > 25 * DAY and (gaps % (4 * WEEK)).any()
    if frequency in MONTHS or (monthly and not frequency):
        return _months(dates, series, frequency)
    if frequency == "weekdays":
        if (weekend := dates.filter(dates.dt.weekday() > 5)).len():
            cause = f"{dates.name} holds {weekend[0]:%A %Y-%m-%d}, which is no weekday."
            raise _ask(cause, "daily")
        return _open_steps(dates, WEEKDAYS)
    if not frequency and not _is_even(seconds, series):
        # A logger that keeps its own time moves by an hour on the local clock, twice a year.
        common = _common_gap(seconds, series)
        for zoned in in_each_zone(dates) if common == HOUR else ():
            if (stride := _common_gap(_seconds(zoned), series)) > common:
                return _every_step(zoned, _stride(_seconds(zoned), series, dates.name))
    stride = SECONDS[frequency] if frequency else _common_gap(seconds, series)
    if week == "learn":
        week = learn_week(seconds, stride) if len(gaps) and frequency != "daily" else None
    elif week and stride > DAY:
        week = None
    if week and (frequency or _is_even(week.steps(seconds), series)):
        return _open_steps(dates, week)
    return _every_step(dates, stride if frequency else _stride(seconds, series, dates.name))


def _every_step(dates: pl.Series, stride: int) -> Clock:
    name = _spacing(stride)
    within_days = (DAY // stride, WEEK // stride) if DAY % stride == 0 else ()
    after = lambda rows, ahead: _later(dates[rows], ahead * stride)  # noqa: E731
    return Clock(_seconds(dates) // stride, name, after, CYCLES.get(name, within_days))


def _open_steps(dates: pl.Series, week: WorkingWeek) -> Clock:
    seconds = _seconds(dates)
    steps = week.steps(seconds)

    def after(rows: Ints, ahead: Ints) -> pl.Series:
        return _later(dates[rows], week.seconds(steps[rows] + ahead) - week.seconds(steps[rows]))

    name = "weekdays" if week == WEEKDAYS else f"{_spacing(week.stride)} ({week})"
    return Clock(steps, name, after, week.cycles, week, ~week.holds(seconds))


def _months(dates: pl.Series, series: Ints, frequency: Frequency | None) -> Clock:
    months = (dates.dt.year() * 12 + dates.dt.month() - 1).cast(pl.Int64).to_numpy()
    stride = MONTHS[frequency] if frequency else _stride(months, series, dates.name)
    name = next((n for n, m in MONTHS.items() if m == stride), f"every {stride} months")
    days = dates.dt.date().to_numpy()
    rule = learn_month_day(days)

    def after(rows: Ints, ahead: Ints) -> pl.Series:
        if rule is None:
            return _written(
                dates[rows].dt.offset_by(pl.Series(ahead * stride).cast(pl.String) + "mo")
            )
        later = rule(days[rows].astype("datetime64[M]") + ahead * stride)
        return _later(dates[rows], (later - days[rows]).astype(np.int64) * DAY * (ahead != 0))

    return Clock(months // stride, name, after, (12 // stride,) if 12 % stride == 0 else ())


def _written(times: pl.Series) -> pl.Series:
    midnight = (times == times.dt.truncate("1d")).all()
    return times.dt.to_string("%Y-%m-%d" if midnight else "%Y-%m-%d %H:%M:%S")


def _numbers(numbers: pl.Series, series: Ints, frequency: Frequency | None) -> Clock:
    values, cycles = numbers.to_numpy(), CYCLES.get(frequency or "", ())
    if (values % 1).any():  # such as 1949.083 for February
        gaps = _gaps(values, series)
        stride = float(gaps[gaps < 1.5 * gaps.min()].mean()) if len(gaps) else 1.0
        steps = np.round((values - values.min()) / stride).astype(np.int64)
        if np.abs(values - values.min() - steps * stride).max() > stride / 4:
            raise InputError(f"{numbers.name} is not evenly spaced. Give dates or step numbers.")
        cycles = cycles or ((round(1 / stride),) if 1000 < values.min() < 2200 else ())
        return Clock(
            steps, "steps", lambda at, by: pl.Series(values[at] + by * stride).round(6), cycles
        )
    whole = values.astype(np.int64)
    text = pl.Series(numbers.name, whole).cast(pl.String)
    if text.str.contains(r"^(19|20)\d\d(0[1-9]|1[0-2])$").all():  # such as 201501
        months = _periods(text.str.replace(r"^\d{4}", "${0}-"), frequency)
        unmarked = lambda at, by: months.after(at, by).str.replace("-", "")  # noqa: E731
        return Clock(months.steps, months.name, unmarked, months.cycles)
    step = _common_gap(whole, series)
    return Clock(whole // step, "steps", lambda at, by: pl.Series(whole[at] + by * step), cycles)


def _periods(labels: pl.Series, frequency: Frequency | None) -> Clock:
    """A year and a quarter, month or week in it, in either order."""
    found = labels.str.extract_groups(PERIOD).struct.unnest()
    digits = found["b"].fill_null(found["d"])
    year = found["year"].fill_null(found["f"]).cast(pl.Int64).to_numpy()
    part = digits.cast(pl.Int64).to_numpy()
    letter = labels.str.extract(r"(?i)(?:^|[^a-z])([qmw])").str.to_lowercase()[0]
    name = frequency or {"q": "quarterly", "m": "monthly", "w": "weekly"}.get(letter)
    name = name or {12: "monthly", 52: "weekly", 53: "weekly"}.get(part.max())
    most = {"quarterly": 4, "monthly": 12, "weekly": 53}
    if name not in most or part.max() > most[name] or part.min() < 1:
        example = labels[int(part.argmax() if part.min() else part.argmin())]
        fitting = [n for n, size in most.items() if part.max() <= size and part.min()]
        if not fitting:
            raise InputError(f'{labels.name} holds "{example}". Write dates as 2024-01-31.')
        cause = f'In {labels.name}, is "{example}" a quarter, a month or a week of its year?'
        raise _ask(cause, *fitting)
    size, width = most[name], int(digits.str.len_chars().to_numpy().min())
    steps = year * size + part - 1
    if name == "weekly":  # ISO weeks: the first is the one that holds 4 January
        fourth = (year - 1970).astype("datetime64[Y]").astype("datetime64[D]") + 3
        steps = (fourth - MONDAY).astype(np.int64) // 7 + part - 1

    def after(rows: Ints, ahead: Ints) -> pl.Series:
        later = steps[rows] + ahead
        years, parts = pl.Series(later // size), pl.Series(later % size + 1)
        if name == "weekly":
            days = pl.Series(MONDAY + 7 * later)
            years, parts = days.dt.iso_year(), days.dt.week()
        new_year, new_part = years.cast(pl.String), parts.cast(pl.String).str.zfill(width)
        marks = found[rows]
        year_last = marks["c"] + new_part + marks["e"] + new_year
        return (new_year + marks["a"] + new_part).fill_null(year_last)

    return Clock(steps, name, after, CYCLES[name])


def _counted(labels: pl.Series, series: Ints, frequency: Frequency | None) -> Clock:
    """The same words around a step number."""
    words, number = labels.str.extract_groups(r"^(\D*)(\d{1,15})$").struct.unnest()
    if len(odd := labels.filter((words != (words[0] or "")).fill_null(True))):
        raise InputError(
            f'{labels.name} holds "{odd[0][:40]}", which cannot be placed in time. Write dates as '
            "2024-01-31, periods as 2024-Q1, 2024-01 or 2024-W05, or number the steps."
        )
    clock = _numbers(number.cast(pl.Float64).alias(labels.name), series, frequency)
    width = int(number.str.len_chars().to_numpy().min())

    def after(rows: Ints, ahead: Ints) -> pl.Series:
        return words[rows] + clock.after(rows, ahead).cast(pl.String).str.zfill(width)

    return Clock(clock.steps, clock.name, after, clock.cycles)
