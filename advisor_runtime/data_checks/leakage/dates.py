"""Dates that the outcome sets, such as that of the last change of status."""

import re
from collections.abc import Iterator
from itertools import permutations

import numpy as np

from advisor_runtime.columns.names import BIRTHS, hints, words_in
from advisor_runtime.data_checks.view import View

from .follow_up import EVENT
from .scoring import Leak, auc, correlation, has_classes, values

CLOSING = (
    "status|end|ended|closed?|closing|cancell?ed|cancel|death|died|dod|exit|stop|resolved|finish"
    "|finished|completed|updated|modified|discharged?|fu|follow|followup|last seen|last contact"
    "|termination|terminated|left|returned|paid|delivered|outcome|event"
)


def outcome_dates(view: View) -> Iterator[Leak]:
    """Find two dates whose distance gives the target, or spans the follow-up of an event."""
    dates = [name for name in view.inputs("date") if not hints(name, BIRTHS)][:12]
    is_event = has_classes(view) and re.search(EVENT, words_in(view.target))
    for start, end in permutations(dates, 2):
        gap = values(view, end) - values(view, start)
        if np.isfinite(gap).sum() < 20:
            continue
        named = hints(end, CLOSING) - hints(start, CLOSING)
        if named < 0 or (not named and np.nanmedian(gap) <= 0):
            continue
        if has_classes(view):
            strength = 2 * max(abs(auc(gap, y) - 0.5) for y in view.outcome.T)
        else:
            strength = correlation(gap, view.outcome[:, 0]) ** 2
        if strength > (0.6 if named else 0.95):
            yield Leak([end], f"The time from {start} to {end} nearly gives {view.target}.")
        elif named and is_event and np.nanquantile(gap, 0.01) >= 0:
            yield Leak([end], f"The time from {start} to {end} looks like each case's follow-up.")
        else:
            continue
        for name in (name for name in dates if name not in (start, end)):
            since = values(view, name) - values(view, start)
            given = np.isfinite(since + gap)
            since, until = since[given], gap[given]
            if len(since) >= 10 and np.median(since) > 0 and np.mean(since <= until) > 0.98:
                yield Leak([name], f"{name} falls after {start}, on the way to {end}.")
