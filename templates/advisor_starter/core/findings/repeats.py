"""The same patient, customer or machine in many rows; and the same row twice."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from ..decisions import Finding
from ..settings import find_columns
from .identity import KEY_WORDS
from .view import Floats, Ints, View, codes, hints, is_whole, is_year, numbers, ranks

UNIT_WORDS = KEY_WORDS + "|patient|subject|subj|person|participant|customer|user|account|respondent"
MAX_CANDIDATES = 30


@dataclass(frozen=True)
class _Candidate:
    name: str
    units: int
    rows_each: float
    likeness: float


def repeated_entities(view: View) -> Iterator[Finding]:
    """Find the column whose repeats are the same thing seen again, not just the same category."""
    names = [name for name in view.inputs("number", "category") if _could_name_units(view, name)]
    names.sort(key=lambda name: (not hints(name, UNIT_WORDS), -view.table[name].n_unique()))
    found = [candidate for name in names[:MAX_CANDIDATES] if (candidate := _judge(view, name))]
    if not found:
        return
    best = max(found, key=lambda candidate: candidate.likeness)
    view.units = codes(view.table[best.name])
    view.set_aside([best.name])
    yield Finding(
        id="repeated_entities",
        columns=[best.name],
        evidence=f"{best.name} repeats: {best.units:,} different values, about "
        f"{best.rows_each:.{int(best.rows_each < 3)}f} rows each.",
        consequence="A random split would test on ones already seen, and flatter the score.",
    )


def _could_name_units(view: View, name: str) -> bool:
    column = view.table[name]
    if column.dtype == pl.String:
        return column.n_unique() >= 8
    values = numbers(column)
    if not is_whole(values) or (distinct := column.n_unique()) < 8:
        return False
    if hints(name, UNIT_WORDS) or name in view.survey.by_value:
        return True
    low, high = np.nanmin(values), np.nanmax(values)
    counted = distinct > 0.6 * (high - low) and not is_year(values)
    return bool(low >= 0 and (counted or (low >= 1_000 and distinct >= 50 and _is_even(column))))


def _is_even(column: pl.Series) -> bool:
    """Codes spread evenly over their range, where measurements bunch."""
    quartiles = np.nanquantile(numbers(column.unique()), [0, 0.25, 0.5, 0.75, 1])
    return bool(np.ptp(np.diff(quartiles)) < 0.2 * np.ptp(quartiles))


def _judge(view: View, name: str) -> _Candidate | None:
    table = view.survey.by_value.get(name, view.table)
    table = table.filter(table[name].is_not_null())
    groups = codes(table[name]) - 1
    sizes = np.bincount(groups)
    if len(sizes) < 8 or sizes[sizes > 1].sum() < 0.1 * len(table) or sizes.max() > len(table) / 4:
        return None
    scale = (view.survey.rows - view.survey.missing[name]) / len(table)
    followed = name in view.survey.by_value
    units = round(len(sizes) * scale) if followed else len(sizes)
    rows_each = float(sizes.mean()) * (1 if followed else scale)

    pairs = _pairs(groups, sizes)
    doubt = 4 / np.sqrt(len(table) - len(sizes))
    others = [other for other in view.leading(40) if other != name]
    target = find_columns(view.settings.target[:1], table.columns, "`target`")
    alike = {other: _likeness(table[other], *pairs) for other in [*others, *target]}
    alike = {other: value if value > min(doubt, 0.7) else 0 for other, value in alike.items()}
    outcome = alike.pop(target[0]) if target else 0
    marks = [v for n, v in alike.items() if table[n].dtype != pl.String or rows_each <= 30]
    fixed = sum(value > 0.7 for value in marks)

    named = hints(name, UNIT_WORDS)
    many = units >= 100 and rows_each <= 30
    if named:
        verdict = many or outcome > 0.03 or any(value > 0.2 for value in alike.values())
    elif units < 15:
        verdict = False
    elif rows_each > max(50, units):
        verdict = sum(value > 0.3 for value in marks) >= max(3, len(marks) / 2)
    else:
        verdict = fixed >= 2 or (fixed and outcome > 0.15) or outcome > (0.08 if many else 0.5)
        verdict = verdict or (many and sum(value > 0.3 for value in marks) >= 2)
    likeness = sum(alike.values()) + outcome + 1.5 * named
    return _Candidate(name, units, rows_each, likeness) if verdict else None


def _pairs(groups: Ints, sizes: Ints) -> tuple[Ints, Ints, Ints]:
    """Pair rows with another of the same value, and with one of the next value up.

    Rows of the same age are no more alike than rows a year apart; rows of one patient are.
    """
    rng = np.random.default_rng(0)
    order = np.lexsort((rng.random(len(groups)), groups))
    same = groups[order[:-1]] == groups[order[1:]]
    rows, twins = order[:-1][same], order[1:][same]
    following = np.where(groups[rows] + 1 < len(sizes), groups[rows] + 1, groups[rows] - 1)
    starts = np.cumsum(sizes) - sizes
    return rows, twins, order[starts[following] + rng.integers(sizes[following])]


def _likeness(column: pl.Series, rows: Ints, twins: Ints, neighbours: Ints) -> float:
    """1 if rows of one value always agree in this column; 0 if no more than neighbours do."""
    values = codes(column).astype(float) if column.dtype == pl.String else ranks(numbers(column))

    def distance(others: Ints) -> Floats:
        gaps = values[rows] - values[others]
        return (
            (gaps != 0).astype(float) if column.dtype == pl.String else gaps[~np.isnan(gaps)] ** 2
        )

    near, far = distance(twins), distance(neighbours)
    anyone = distance(np.random.default_rng(1).permutation(neighbours))
    if min(len(near), np.count_nonzero(far), len(anyone)) < 10 or far.mean() < 0.25 * anyone.mean():
        return 0.0
    return float(1 - near.mean() / min(far.mean(), anyone.mean() or np.inf))


def duplicate_rows(view: View) -> Iterator[Finding]:
    """Count rows that copy another in everything but their identifiers."""
    copies, rows = view.survey.copies, view.survey.rows
    if extra := int(copies.sum()) - len(copies):
        yield Finding(
            id="duplicate_rows",
            columns=[],
            evidence=f"{extra:,} of {rows:,} rows ({extra / rows:.1%}) repeat another row; the "
            f"most common occurs {copies.max():,} times.",
            consequence="A copy on each side of a split tests memory, not prediction.",
        )
