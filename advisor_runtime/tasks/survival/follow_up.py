"""How rows make up cases: late entry, start/stop rows and repeated visits."""

from dataclasses import dataclass, field

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.columns.names import hints
from advisor_runtime.data.dataset import Data
from advisor_runtime.model_selection.splits import group_numbers
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import InputError, UnclearError, listed

from .outcomes import CASE, ENTRY, MIN_EVENTS
from .settings import Settings

NEARLY_ALL = 0.95  # real files hold a few slips
ENTRY_WORDS = r"entry|enter\w*|t?start\w*|begin|enrol\w*|recruit\w*|baseline|trunc\w*"
TIME, STATUS, AT = pl.col("time"), pl.col("status"), pl.col("at")
REPEATED = pl.len().over(CASE) > 1
ENDS = (STATUS > 0).any().over(CASE)


@dataclass(frozen=True)
class FollowUp:
    """The rows to learn from: `at`, a position in the data, then time, status, ENTRY and CASE."""

    rows: pl.DataFrame
    notes: list[str] = field(default_factory=list)
    clock: str | None = None  # the column that says when each row starts; it is no input


def read_follow_up(data: Data, time: Floats, status: Floats, settings: Settings) -> FollowUp:
    """Work out from the values whether the rows of a `group` are one case or several."""
    clock = settings.entry[0] if settings.entry else None
    entry = _entry(data, clock, settings) if clock else np.zeros(len(data))
    columns = {"at": np.arange(len(data)), "time": time, "status": status, ENTRY: entry}
    rows = pl.DataFrame(columns | {CASE: _groups(data, settings)}).drop_nans()
    if settings.entry != [] and rows[CASE].is_duplicated().any():
        who, target = listed(settings.split.group), settings.target[0]
        if start := _interval_start(data, rows, clock, settings):
            return _intervals(data, rows, start, who, target)
        if _repeats_the_outcome(rows):
            return _first_visits(data, rows, clock, settings)
        if _ends_on_its_last_row(rows.sort("time", "status")) and _times_differ(rows):
            return _joined_visits(rows, clock, who, target)
        if not clock and _ends_on_its_last_row(rows):
            raise InputError(
                f"Each {who} ends only on its last row, so its rows look like stretches of one "
                f"case, but {target} does not count from that case's start. Make it do so. If "
                "every row is a case of its own, set `entry` to none."
            )
        if not clock and _flags_every_visit(rows):
            raise InputError(
                f"{target} grows over the rows of each {who}, as the times of its visits would, "
                f"but {settings.event} is the same in all of them. Mark the event only in the row "
                "where it happened. If every row is a case of its own, set `entry` to none."
            )
    return FollowUp(rows.with_columns(AT.alias(CASE)), clock=clock)


def _groups(data: Data, settings: Settings) -> np.ndarray:
    """A row with no group is one of its own."""
    names, alone = settings.split.group, np.arange(len(data))
    if not names or not set(names) <= set(data.table.columns):
        return alone
    return group_numbers(data, names)


def _entry(data: Data, name: str, settings: Settings) -> Floats:
    if not data.table[name].dtype.is_numeric():
        raise InputError(
            f"`entry` is {name}, which does not hold numbers. It must be on the same clock as "
            f"{settings.target[0]}, such as the age at joining where that is the age at the end."
        )
    return data.table[name].cast(pl.Float64).to_numpy()


def _numbers(data: Data, settings: Settings) -> list[str]:
    names = (name for name in data.columns if name in data.table.columns)
    others = (name for name in names if name not in (*settings.target, settings.event))
    return [name for name in others if data.table[name].dtype.is_numeric()]


def _mostly(rows: pl.DataFrame, holds: pl.Expr, among: pl.Expr, least: int = MIN_EVENTS) -> bool:
    found = rows.select(holds.filter(among).fill_null(False)).to_series().to_numpy()
    return len(found) >= least and bool(found.mean() >= NEARLY_ALL)


def _interval_start(
    data: Data, rows: pl.DataFrame, clock: str | None, settings: Settings
) -> str | None:
    """The column at which each row of a group takes up where the one before it stopped."""
    rows = rows.sort("time").with_columns(before=TIME.shift().over(CASE))
    start, before = pl.col("start"), pl.col("before")
    for name in [clock] if clock else _numbers(data, settings):
        tried = rows.with_columns(start=data.table[name].gather(rows["at"]))
        follows = start.is_between(before, TIME, "left")
        least = 1 if clock else MIN_EVENTS
        if _mostly(tried, follows, before.is_not_null(), least):
            return name
    return None


def _repeats_the_outcome(rows: pl.DataFrame) -> bool:
    same = (TIME.n_unique().over(CASE) == 1) & (STATUS.n_unique().over(CASE) == 1)
    return _mostly(rows, same, REPEATED & ENDS & pl.col(CASE).is_first_distinct())


def _ends_on_its_last_row(rows: pl.DataFrame) -> bool:
    return _mostly(rows, pl.col(CASE).is_last_distinct(), REPEATED & (STATUS > 0))


def _flags_every_visit(rows: pl.DataFrame) -> bool:
    """The time that is left from each visit would shrink instead, and make each a fair case."""
    growing = (TIME.diff() > 0).all().over(CASE) & (STATUS.n_unique().over(CASE) == 1)
    return _mostly(rows, growing, REPEATED & ENDS & pl.col(CASE).is_first_distinct())


def _times_differ(rows: pl.DataFrame) -> bool:
    """Times from one start seldom tie within a case, as the lengths of its stretches do."""
    return _mostly(
        rows, TIME.diff().over(CASE, order_by="time") > 0, TIME.rank("ordinal").over(CASE) > 1
    )


def _intervals(data: Data, rows: pl.DataFrame, start: str, who: str, target: str) -> FollowUp:
    rows = rows.with_columns(data.table[start].gather(rows["at"]).cast(pl.Float64).alias(ENTRY))
    rows = rows.drop_nulls()
    ended = TIME.filter(STATUS > 0).min().over(CASE)
    kept = rows.filter(ended.is_null() | (ended >= TIME))
    notes = [
        f"The {len(kept):,} rows are intervals of {kept[CASE].n_unique():,} cases ({who}). Each is "
        f"at risk only from {start} to {target}, with its own inputs. A probability assumes that "
        "the inputs stay as they are, and is tested from each case's first row."
    ]
    if later := len(rows) - len(kept):
        notes.append(f"{later:,} rows after a case's first event were not used.")
    return FollowUp(kept, notes, start)


def _first_visits(
    data: Data, rows: pl.DataFrame, clock: str | None, settings: Settings
) -> FollowUp:
    """Every visit carries the case's one outcome, and only the first is known at its start."""
    order = clock or _visit_order(data, rows, settings)
    when = data.table[order].gather(rows["at"]) if order else rows["at"]
    ordered = rows.with_columns(when=when).sort("when", "at", nulls_last=True)
    kept = ordered.filter(pl.col(CASE).is_first_distinct()).drop("when").sort("at")
    note = (
        f"The {len(rows):,} rows are visits of {len(kept):,} cases ({listed(settings.split.group)})"
        f", and repeat one outcome. Each case counts once, with the inputs of its first row "
        f"{f'by {order}' if order else 'in the file'}."
    )
    return FollowUp(kept, [note], clock)


def _visit_order(data: Data, rows: pl.DataFrame, settings: Settings) -> str | None:
    """A date, or a time or count that starts at one value, which differs between a case's rows."""
    dates = [name for name in data.table.columns if data.table[name].dtype == pl.Datetime]
    when = pl.col("when")
    for name in [*dates, *_numbers(data, settings)]:
        tried = rows.with_columns(when=data.table[name].gather(rows["at"]))
        distinct = _mostly(tried, when.is_unique().over(CASE), REPEATED)
        if distinct and (
            name in dates or _mostly(tried, when.min().over(CASE) == when.min(), REPEATED)
        ):
            return name
    return None


def _joined_visits(rows: pl.DataFrame, clock: str | None, who: str, target: str) -> FollowUp:
    """A visit's inputs may have been measured at its end, so only the first row's are used."""
    cases = rows.sort("time", "status").group_by(CASE, maintain_order=True)
    kept = cases.agg(AT.first(), TIME.last(), STATUS.last(), pl.col(ENTRY).min()).sort("at")
    note = (
        f"The {len(rows):,} rows are visits of {len(kept):,} cases ({who}). Each case counts once, "
        f"with the inputs of its lowest {target} and the outcome of its highest. To use inputs "
        "that change, give each row's start as `entry`."
    )
    return FollowUp(kept, [note], clock)


def check_entry(data: Data, follow_up: FollowUp, settings: Settings) -> None:
    """Refuse an entry that cannot be, and ask about a column that behaves as one."""
    rows, target = follow_up.rows, settings.target[0]
    if name := follow_up.clock:
        wrong = rows.filter(~pl.col(ENTRY).is_between(0, TIME))["at"]
        if len(wrong):
            raise InputError(
                f"{name}, the `entry`, is negative or after {target} in row"
                f"{'s' * (len(wrong) > 1)} {listed(data.table[ROW].gather(wrong))}. Both must "
                "count from the same start. Correct or empty those cells."
            )
    elif settings.entry is None:
        decided = {*settings.exclude, *settings.keep, *settings.split.group}
        names = [
            name
            for name in _numbers(data, settings)
            if name not in decided or hints(name, ENTRY_WORDS)
            if _precedes(data.table[name].gather(rows["at"]), rows["time"].to_numpy())
        ]
        if names:
            raise UnclearError(
                f"{listed(names)} {'are' if len(names) > 1 else 'is'} never after {target}, as the "
                "time at which a case came into view would be (late entry). Such a case could not "
                "have been seen to end sooner, so ignoring that inflates the score and lowers "
                "every risk. If it is no such time, and was not known at the start, `exclude` it.",
                "entry",
                [*names, "none"],
            )


def _precedes(column: pl.Series, time: Floats) -> bool:
    """Whether values stay under their own row's duration, far more often than under another's."""
    values = column.to_numpy()
    known = ~np.isnan(values)
    if known.mean() < 0.5 or (values[known] < 0).mean() > 0.01:
        return False
    values, time = values[known], time[known]
    if (values == time).mean() > 0.2 and not hints(column.name, ENTRY_WORDS):
        return False  # the time to another event, which is a leak
    by_chance = np.searchsorted(np.sort(time), values).sum() / len(time)
    return bool(by_chance >= 12 and (values > time).sum() <= by_chance / 20)
