"""Right-censored outcomes: how long each case was followed, and whether the event ended it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
import polars as pl
from pydantic import Field

from advisor_runtime.columns.cells import ROW, as_keys
from advisor_runtime.columns.names import hints
from advisor_runtime.columns.reader import as_times
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.labels import NO, YES, Labels, read_labels
from advisor_runtime.model_selection.settings import Depth, SupervisedSettings
from advisor_runtime.settings import Names
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import InputError, UnclearError, listed

MIN_EVENTS = 10
DAYS = {"hours": 1 / 24, "days": 1, "weeks": 7, "months": 365.25 / 12, "years": 365.25}
ENDED = YES | {"event", "dead", "died", "death", "deceased", "failed", "churned", "relapsed"}
OPEN = NO | {"censored", "alive", "living", "active", "open", "ongoing"}


class Settings(SupervisedSettings):
    """`target` is the duration. `horizon` is in its unit; without one, the median is used."""

    target: Names = Field(min_length=1, max_length=1)
    event: str = "event"
    event_is: Names = []  # the values of `event` that mean that it happened
    horizon: float | None = Field(None, gt=0)
    duration_unit: Literal["hours", "days", "weeks", "months", "years"] | None = None
    trees: Depth = "shallow"

    @property
    def roles(self) -> list[str]:
        return [*super().roles, self.event]


@dataclass
class Outcomes:
    """Durations, and 1 where the event ended them or 0 where the case was still open."""

    time: Floats
    event: Floats

    @classmethod
    def of(cls, table: pl.DataFrame, settings: Settings) -> "Outcomes":
        """Take them from rows that `read_cases` has prepared."""
        return cls(table[settings.target[0]].to_numpy(), table[settings.event].to_numpy())

    @classmethod
    def from_matrix(cls, y: Floats) -> "Outcomes":
        """Take them from a task's `y`."""
        return cls(y[:, 0], y[:, 1])

    @classmethod
    def from_structured(cls, y: Any) -> "Outcomes":
        """Take them from scikit-survival's form, in which the first field is the event."""
        event, time = y.dtype.names
        return cls(y[time].astype(float), y[event].astype(float))

    def matrix(self) -> Floats:
        """A row for each case: its duration, then its event."""
        return np.column_stack([self.time, self.event])

    def structured(self) -> Any:
        """scikit-survival's form: an array with the fields `event` and `time`."""
        y = np.empty(len(self.time), dtype=[("event", bool), ("time", float)])
        y["event"], y["time"] = self.event, self.time
        return y

    def __getitem__(self, rows: np.ndarray) -> "Outcomes":
        return Outcomes(self.time[rows], self.event[rows])

    @cached_property
    def times(self) -> Floats:
        """The distinct durations, in order."""
        return np.unique(self.time)

    @cached_property
    def step(self) -> Ints:
        """Each row's place in `times`."""
        return np.searchsorted(self.times, self.time)

    def at_risk(self, weights: Floats | None = None) -> Floats:
        """The weight of the cases that lasted at least to each of `times`."""
        return np.asarray(np.bincount(self.step, weights)[::-1].cumsum()[::-1], dtype=float)

    def hazard(self, weights: Floats | None = None) -> Floats:
        """Breslow's estimate: the events at each of `times`, over the weight at risk."""
        return np.bincount(self.step, self.event) / self.at_risk(weights)

    def surviving(self) -> Floats:
        """The Kaplan-Meier estimate of the share without the event after each of `times`."""
        return np.asarray(np.cumprod(1 - self.hazard()))


def read_outcomes(data: Data, settings: Settings) -> tuple[Labels, Labels]:
    """The duration and the event of every row. Refuses what cannot be learned from."""
    target, name = settings.target[0], settings.event
    if name == target:
        raise InputError(f"{name} cannot be both `target` (how long) and `event` (whether).")
    time = read_labels(data.table, settings.model_copy(update={"blank_means": "never_checked"}))
    if len(rows := data.table[ROW].filter(time.values < 0)):
        raise InputError(
            f"{target} is negative in row{'s' * (len(rows) > 1)} {listed(rows)}, and a duration "
            "cannot be. Look for an end before its start, and correct or empty those cells."
        )
    event = _read_event(data.table, settings)
    known = time.known & event.known
    if (events := int(event.values[known].sum())) < MIN_EVENTS:
        raise InputError(
            f"{name} shows the event in {events} rows that have a {target}, and at least "
            f"{MIN_EVENTS} are needed. Add cases, follow them for longer, or check `event_is`."
        )
    return time, event


def read_cases(data: Data, settings: Settings) -> tuple[Data, list[str]]:
    """Keep the rows with a known outcome, with the event as 1 or 0. Also says how it was read."""
    target, name = settings.target[0], settings.event
    time, event = read_outcomes(data, settings)
    known = time.known & event.known
    events = int(event.values[known].sum())
    notes = [
        f"{name} = {event.classes[1]} was read as the event (`event_is` changes that): {events:,} "
        f"of {known.sum():,} cases. The rest count as open until last seen, never as a no."
    ]
    if unknown := int((~known).sum()):
        notes.append(f"{unknown:,} rows with a blank {target} or {name} were not used.")
    table = data.table.with_columns(pl.Series(target, time.values), pl.Series(name, event.values))
    return replace(data, table=table).take(known), notes


def _read_event(table: pl.DataFrame, settings: Settings) -> Labels:
    name = settings.event
    values = set(as_keys(table[name]).drop_nulls())
    if len(values) == 1 and table[name].has_nulls() and settings.blank_means != "negative":
        raise UnclearError(
            f"{name} holds one value and blanks. Dropping the blanks would drop every open case. "
            "If a blank means that the event has not happened:",
            "blank_is_no",
            [name],
        )
    positive = settings.event_is or _event_values(name, values)
    reading = {"target": [name], "output": "category", "positive": positive, "classes": []}
    try:
        return read_labels(table, settings.model_copy(update=reading))
    except InputError as error:
        raise InputError(str(error).replace("`positive`", "`event_is`")) from None


def _event_values(name: str, values: set[str]) -> list[str]:
    """Tell the event from the open cases by the usual codings, or ask."""
    if values <= OPEN:
        raise InputError(f"{name} shows no event in any row, so there is nothing to learn yet.")
    # A 1 under "censored" is as often the open case as the event.
    if not (hints(name, "censored|alive|active|survived") and values & YES):
        if values == {"1", "2"}:  # as R's survival package codes it
            return ["2"]
        if values <= ENDED | OPEN:
            return sorted(values & ENDED)
        if len(ended := values - OPEN) == 1:
            return sorted(ended)
    cause = f"Which values of {name} mean that the event happened? The others count as still open."
    raise UnclearError(cause, "event_is", sorted(values))


def as_known_then(train: Data, test: Data, settings: Settings) -> Data:
    """In a split by date, reopen the cases that ended after the test period began."""
    name = settings.split.time
    if not (name and settings.duration_unit and train.table[name].dtype == pl.Datetime):
        return train
    today = as_times(test.table[name]).to_numpy().min() - settings.split.gap_days
    followed = (today - as_times(train.table[name]).to_numpy()) / DAYS[settings.duration_unit]
    y = Outcomes.of(train.table, settings)
    table = train.table.with_columns(
        pl.Series(settings.target[0], np.minimum(y.time, followed)),
        pl.Series(settings.event, y.event * (y.time <= followed)),
    )
    return replace(train, table=table)
