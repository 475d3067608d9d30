"""From a file's rows to the cases that a survival model learns from."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.columns.reader import times_in
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.labels import Labels, read_labels
from advisor_runtime.utils.errors import InputError, listed

from .follow_up import check_entry, read_follow_up
from .outcomes import CASE, COMPETING, ENTRY, EVENT, MIN_EVENTS, Outcomes
from .settings import Settings
from .status import Status, read_status

DAYS = {"hours": 1 / 24, "days": 1, "weeks": 7, "months": 365.25 / 12, "years": 365.25}
MIN_AT_RISK = 20  # with late entry, curves start once this many cases have come into view


@dataclass(frozen=True, kw_only=True)
class Cases(Data):
    """The rows with a known outcome, as `Outcomes.of` takes them."""

    rows_read: int
    reading: list[str]  # how they were read, in words
    entry: str | None  # the column at which each row starts, whether it was named or found


def read_outcomes(data: Data, settings: Settings) -> tuple[Labels, Status]:
    """The duration and the event of every row. Refuses what cannot be learned from."""
    target, name = settings.target[0], settings.event
    if name == target:
        raise InputError(f"{name} cannot be both `target` (how long) and `event` (whether).")
    if settings.entry and settings.entry[0] in (target, name):
        raise InputError(f"{settings.entry[0]} cannot be the `entry` too. Name another column.")
    time = read_labels(data.table, settings.model_copy(update={"blank_means": "never_checked"}))
    if len(rows := data.table[ROW].filter(time.values < 0)):
        raise InputError(
            f"{target} is negative in row{'s' * (len(rows) > 1)} {listed(rows)}, and a duration "
            "cannot be. Look for an end before its start, and correct or empty those cells."
        )
    status = read_status(data.table, time.values, settings)
    known = time.known & status.event.known
    if (events := int(status.event.values[known].sum())) < MIN_EVENTS:
        raise InputError(
            f"{name} shows the event in {events} rows that have a {target}, and at least "
            f"{MIN_EVENTS} are needed. Add cases, follow them for longer, or check `event_is`."
        )
    return time, status


def without_entry(data: Data, settings: Settings) -> Data:
    """Check when each row came into view, and take that column from the inputs."""
    time, status = read_outcomes(data, settings)
    follow_up = read_follow_up(data, time.values, status.codes, settings)
    check_entry(data, follow_up, settings)
    if not follow_up.clock or settings.entry:
        return data
    features = [name for name in data.features if name != follow_up.clock]
    left_out = data.left_out | {follow_up.clock: "the start of each interval"}
    return replace(data, features=features, left_out=left_out)


def read_cases(data: Data, settings: Settings) -> Cases:
    """Settle how each row ended, when it came into view and which case it belongs to."""
    target, name = settings.target[0], settings.event
    time, status = read_outcomes(data, settings)
    follow_up = read_follow_up(data, time.values, status.codes, settings)
    rows, start = _from_common_start(follow_up.rows, follow_up.clock, target)
    events, competing = ((rows["status"] == code).sum() for code in (EVENT, COMPETING))
    if events < MIN_EVENTS:
        raise InputError(
            f"{events} cases have the event while in view, and at least {MIN_EVENTS} are needed. "
            "Add cases, follow them for longer, or check `entry`."
        )
    notes = [
        f"{name} = {status.event.classes[1]} was read as the event (`event_is` changes that): "
        f"{events:,} of {rows[CASE].n_unique():,} cases."
    ]
    if competing:
        notes[0] += (
            f" {name} = {listed(status.competing, word='or')} was read as a competing event in "
            f"{competing:,} (`censored_is` changes that), so each probability is a cumulative "
            "incidence."
        )
    notes[0] += " The rest count as open until last seen, never as a no."
    blank = ~(time.known & status.event.known)
    if follow_up.clock:
        blank |= data.table[follow_up.clock].is_null().to_numpy()
    if blank.any():
        needed = listed(filter(None, [target, name, follow_up.clock]), word="or")
        notes.append(f"{blank.sum():,} rows with a blank {needed} were not used.")
    table = data.table[rows["at"]].with_columns(
        rows["time"].alias(target), rows["status"].alias(name), rows[ENTRY], rows[CASE]
    )
    reading = [*notes, *follow_up.notes, *start]
    kept = vars(replace(data, table=table))
    return Cases(**kept, rows_read=len(data), reading=reading, entry=follow_up.clock)


def _from_common_start(
    rows: pl.DataFrame, clock: str | None, target: str
) -> tuple[pl.DataFrame, list[str]]:
    """One event among the first few entrants would move every later probability by a large step."""
    entries = np.sort(rows.group_by(CASE).agg(pl.col(ENTRY).min())[ENTRY].to_numpy())
    if not entries.any():
        return rows, []
    note = f"Each case is at risk only after its {clock} (late entry)."
    if not (start := entries[min(MIN_AT_RISK, len(entries) // 5)]):
        return rows, [note]
    kept = rows.filter(pl.col("time") > start).with_columns(pl.col(ENTRY).clip(start))
    note += (
        f" Too few are in view before {start:g}, so each prediction is for a case that is still "
        f"open at {target} = {start:g}."
    )
    if dropped := len(rows) - len(kept):
        note += f" Rows that end by then were not used: {dropped:,}."
    return kept, [note]


def as_known_then(train: Data, test: Data, settings: Settings) -> Data:
    """In a split by date, reopen the cases that ended after the test period began.

    A row's date is taken as that of its entry, or of its case's entry if its rows share a date.
    """
    name = settings.split.time
    if not (name and settings.duration_unit and train.table[name].dtype == pl.Datetime):
        return train
    today = times_in(test.table, name).to_numpy().min() - settings.split.gap_days
    elapsed = (today - times_in(train.table, name).to_numpy()) / DAYS[settings.duration_unit]
    followed = elapsed + train.table.select(pl.col(ENTRY).min().over(CASE, name))[ENTRY].to_numpy()
    y = Outcomes.of(train.table, settings)
    table = train.table.with_columns(
        pl.Series(settings.target[0], np.minimum(y.time, followed)),
        pl.col(settings.event) * pl.Series(y.time <= followed),
    )
    return replace(train, table=table).take(~(y.entry > followed))
