"""The working week: the days and hours at which values occur, learned from the times."""

from dataclasses import dataclass

import numpy as np

from advisor_runtime.utils.arrays import Ints

HOUR, DAY, WEEK = 3_600, 86_400, 604_800
DAY_NAMES = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]
BY_LUCK = 0.05  # the most of the empty slots that scattered gaps may be expected to explain
RARE = 0.2  # a slot that is filled in under this share of weeks is an exception


@dataclass(frozen=True)
class WorkingWeek:
    """A week in slots of `stride` seconds. Times are given in seconds since some Monday began."""

    stride: int
    slots: tuple[int, ...]  # the open ones, in order

    def holds(self, seconds: Ints) -> np.ndarray:
        """Which times fall in an open slot."""
        return np.isin(seconds % WEEK // self.stride, self.slots)

    def steps(self, seconds: Ints) -> Ints:
        """Count the open slots before each time."""
        within = np.searchsorted(self.slots, seconds % WEEK // self.stride)
        return np.asarray(seconds // WEEK * len(self.slots) + within)

    def seconds(self, steps: Ints) -> Ints:
        """When each step begins."""
        weeks, within = np.divmod(steps, len(self.slots))
        return np.asarray(weeks * WEEK + np.array(self.slots)[within] * self.stride)

    @property
    def cycles(self) -> tuple[int, ...]:
        """The steps in a day and in a week or, with one a day, in a week and in a year."""
        _, per_day = np.unique(np.array(self.slots) * self.stride // DAY, return_counts=True)
        size = len(self.slots)
        if per_day.max() == 1:
            return size, 52 * size
        return (int(per_day[0]), size) if per_day.min() == per_day.max() < size else (size,)

    def __str__(self) -> str:
        days, times = np.divmod(np.array(self.slots) * self.stride, DAY)
        names = ", ".join(DAY_NAMES[day] for day in np.unique(days))
        if self.stride >= DAY:
            return names
        first, last = (f"{at // HOUR:02}:{at % HOUR // 60:02}" for at in (times.min(), times.max()))
        return f"{names}, between {first} and {last}"


WEEKDAYS = WorkingWeek(DAY, (0, 1, 2, 3, 4))


def learn_week(seconds: Ints, stride: int) -> WorkingWeek | None:
    """Find the slots that stay empty week after week. Gives None if there are none."""
    if DAY % stride:
        return None
    ticks, size = np.unique(seconds // stride), WEEK // stride
    if ticks[-1] - ticks[0] >= 2 * size - 1:
        slots = _open_slots(ticks, size)
    else:
        slots = _from_days(ticks, DAY // stride)
    return WorkingWeek(stride, tuple(slots.tolist())) if 1 < len(slots) < size else None


def _open_slots(ticks: Ints, size: int) -> Ints:
    """The slots of a cycle that are in use: all, unless too many are empty for luck to explain."""
    slots, seen = np.unique(ticks % size, return_counts=True)
    latest = ticks[-1] - (ticks[-1] - slots) % size
    chances = (latest - ticks[0]) // size + 1
    newly_open = np.isin(latest, ticks) & np.isin(latest - size, ticks)
    rare = (seen < RARE * chances) & ~newly_open
    if seen[rare].sum() > 0.05 * len(ticks) or seen[~rare].sum() < 0.8 * chances[~rare].sum():
        rare[:] = False
    slots, seen, chances = slots[~rare], seen[~rare], chances[~rare]
    missed = 1 - (seen.sum() + 1) / (chances.sum() + 2)
    by_luck = size * missed ** int(chances.min())
    return slots if by_luck < BY_LUCK * (size - len(slots)) else np.arange(size)


def _from_days(ticks: Ints, per_day: int) -> Ints:
    """Under two weeks can show the hours, which are then taken to be the same on each open day."""
    days, rank = np.unique(ticks // per_day, return_inverse=True)
    if per_day == 1 or len(days) < 3:
        return np.arange(7 * per_day)
    hours = _open_slots(rank * per_day + ticks % per_day, per_day)
    if len(hours) == per_day:
        return np.arange(7 * per_day)
    closed = np.setdiff1d(np.arange(days[0], days[-1]) % 7, days % 7)
    return np.asarray(np.setdiff1d(np.arange(7), closed)[:, None] * per_day + hours).ravel()
