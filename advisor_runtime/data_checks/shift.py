"""Rows that differ by when, or by where, they were collected."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import as_keys
from advisor_runtime.columns.names import SITE_WORDS, hints
from advisor_runtime.data.findings import Finding
from advisor_runtime.data.labels import NO, YES
from advisor_runtime.settings import name_key
from advisor_runtime.utils.errors import listed

from .identifiers import INDIRECT
from .view import Ints, View, clearly_explained, is_timestamp, is_whole, is_year, numbers, ranks

# A column of such a name counts time if it goes past the calendar's own cycle.
PERIODS = {"day": 31, "week": 53, "month": 12, "quarter": 4, "period": 12, "step": 12, "t": 12}


def time_drift(view: View) -> Iterator[Finding]:
    """Find a date along which the target, its causes or the inputs change."""
    found = []
    for name in view.inputs("date", "number", "category"):
        if _is_time(view, name) and (changes := _changes(view, name)):
            stated = name_key(name) == name_key(view.settings.split.time or "")
            found.append((stated, sum(changes.values()), name, list(changes)))
    if found:
        (*_, name, changed), *others = sorted(found, reverse=True)
        view.set_aside([name])
        yield Finding(
            id="time_drift",
            columns=[name],
            others=[other[2] for other in others],
            evidence=f"Over {name} there is a change in {listed(changed, 4)}.",
            consequence="A random split would let the model learn from the future.",
        )


def _is_time(view: View, name: str) -> bool:
    """Dates, Unix times, recent years, periods such as 202401 or 2024Q1, and named counters."""
    column, is_date = view.table[name], view.survey.columns[name].kind == "date"
    if column.dtype == pl.String:
        filled = column.null_count() <= 0.2 * len(column)
        return name in view.periods and filled and column.n_unique() >= 5
    values = numbers(column)
    if name_key(name) == name_key(view.settings.split.time or ""):
        return column.n_unique() >= 5
    if not (is_date or is_whole(values)) or column.null_count() > 0.2 * len(column):
        return False
    if column.n_unique() < 5 or hints(name, f"{INDIRECT['dates of birth']}|built"):
        return False
    low, high = np.nanmin(values), np.nanmax(values)
    recent = high - low < 40 and (low >= 1990 or hints(name, "year|yr"))
    years = is_year(values) and (recent or name_key(name) == "year")
    months = low > 190_000 and high < 210_000 and np.nanmax((values - 1) % 100) < 12
    # A count that starts again for each patient is time since enrolment, not the calendar.
    restarts = len(np.unique(view.units[values == low])) > len(np.unique(view.units)) / 2
    counter = high > PERIODS.get(name_key(name), np.inf) and not restarts
    return bool(is_date or years or months or counter or is_timestamp(values))


def _may_be_births(view: View, name: str) -> bool:
    """Outcomes follow age, so along such dates only a change in what drives them is drift."""
    if view.survey.columns[name].kind != "date":
        return False
    values = numbers(view.table[name]) / (365.25 * 86_400e6)
    return bool(np.nanmedian(values) < 25 and np.nanstd(values) > 8)


def _changes(view: View, name: str) -> dict[str, float]:
    times = view.periods[name] if name in view.periods else numbers(view.table[name])
    position = np.nan_to_num(ranks(times) / (len(view.table) + 1), nan=0.5)
    blocks: list[Ints] = [(position * count).astype(np.int64) for count in (3, 8, 24)]
    others = [other for other in view.leading(25, "number", "category") if other != name]
    changes: dict[str, float] = {}
    if view.outcome.size:
        x = np.column_stack([*map(view.ranks, others), np.ones(len(position))])[view.known]
        for y in view.outcome.T[:3]:
            residual = y - x @ np.linalg.lstsq(x, y, rcond=None)[0]
            level = max(clearly_explained(b[view.known], residual, 0.005) for b in blocks)
            changes[view.target] = max(level, changes.get(view.target, 0))
            for other, column in zip(others, x.T, strict=False):
                slope = (
                    clearly_explained(b[view.known], residual * column, 0.003) for b in blocks[:2]
                )
                if share := max(slope):
                    changes[f"how {other} bears on {view.target}"] = share
    for other in others:
        changes[other] = clearly_explained(blocks[1], view.ranks(other), 0.15) / 10
    only = "how " if _may_be_births(view, name) else ""
    return {what: share for what, share in changes.items() if share and what.startswith(only)}


def _is_flag(view: View, name: str) -> bool:
    return as_keys(view.table[name].unique()).drop_nulls().is_in(YES | NO).all()


def site_shift(view: View) -> Iterator[Finding]:
    """Find a category that marks different sources: other ranges, other blanks, other outcomes."""
    found = []
    for name in view.leading(40, "category", "number"):
        levels = view.table[name].n_unique()
        named = hints(name, SITE_WORDS) or name_key(name) == name_key(
            view.settings.split.site or ""
        )
        if not 2 <= levels <= (200 if named else 30):
            continue
        if not named and (view.survey.columns[name].kind == "number" or _is_flag(view, name)):
            continue
        groups = view.bins(name)
        others = [other for other in view.leading(40) if other != name]
        moved = [
            n for n in others if clearly_explained(groups, view.ranks(n), 0.04 if named else 0.1)
        ]
        gaps = [
            other
            for other in others
            if view.survey.missing[other]
            and clearly_explained(groups, (view.bins(other) == 0).astype(float), 0.2)
        ]
        outcome = any(clearly_explained(groups[view.known], y, 0.02) for y in view.outcome.T)
        widespread = levels >= 3 and len(moved) + len(gaps) >= max(2, len(others) / 2)
        if (named and (moved or gaps or outcome)) or (len(gaps) > 1 and moved) or widespread:
            what = [view.target] * outcome + moved + [f"the blanks in {other}" for other in gaps]
            found.append((named, len(what), name, levels, what))
    if found:
        *_, name, levels, what = max(found)
        yield Finding(
            id="site_shift",
            columns=[name],
            evidence=f"The {levels} values of {name} differ in {listed(what, 4)}.",
            consequence="If these are sites or sources, the model may do worse at a new one.",
        )
