"""The day of the month on which a value falls: the 15th, the last working day, the first Monday."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal

import numpy as np

Rule = Callable[[np.ndarray], np.ndarray]  # from months to a date in each
WORKING_DAYS = ["Mon Tue Wed Thu Fri", "Mon Tue Wed Thu Fri Sat", "Sun Mon Tue Wed Thu"]
EVERY_DAY = "1111111"
AGREEING = 0.7  # of the dates; holidays move the others


def learn_month_day(days: np.ndarray) -> Rule | None:
    """The rule that gives most of the dates, the plainest if several do, or None if none fits."""
    days = np.unique(days)
    months = days.astype("datetime64[M]")
    share, rule = max(((np.mean(r(months) == days), r) for r in _rules()), key=lambda fit: fit[0])
    return rule if share >= AGREEING else None


def _rules() -> Iterator[Rule]:
    for open_days in [EVERY_DAY, *WORKING_DAYS]:
        for day in range(31, 0, -1):
            yield partial(_rolled, day, "modifiedpreceding", open_days)
            yield partial(_rolled, day, "modifiedfollowing", open_days)
    for weekday in ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"):
        for day in (31, 1, 8, 15, 22):  # the last of that weekday, then the first to the fourth
            yield partial(_rolled, day, "modifiedfollowing", weekday)


def _rolled(
    day: int,
    roll: Literal["modifiedpreceding", "modifiedfollowing"],
    open_days: str,
    months: np.ndarray,
) -> np.ndarray:
    """A day of each month, or its last, moved to an open day of the same month."""
    first, last = months.astype("datetime64[D]"), (months + 1).astype("datetime64[D]") - 1
    return np.asarray(np.busday_offset(np.minimum(first + day - 1, last), 0, roll, open_days))
