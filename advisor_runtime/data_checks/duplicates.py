"""The same patient, customer or machine in many rows; and the same row twice."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from advisor_runtime.columns.names import POSTCODES, SITE_WORDS, hints, words_in
from advisor_runtime.data.findings import Finding

from .identifiers import KEY_WORDS
from .view import (
    SURE,
    Floats,
    Ints,
    View,
    code_ranks,
    codes,
    explained,
    group_means,
    is_whole,
    is_year,
    numbers,
    ranks,
    standard,
)

UNITS = "patient|subject|subj|person|participant|customer|client|user|account|respondent|household"
UNIT_NAME = rf"({KEY_WORDS}|{UNITS})( (no|nr|num|number|code|name))?$|^(id|nr)\b.*"
MAX_CANDIDATES = 30
MAX_LEVELS = 250  # that a model tells apart


@dataclass(frozen=True)
class _Candidate:
    name: str
    units: int
    rows_each: float
    likeness: float


def repeated_entities(view: View) -> Iterator[Finding]:
    """Find the column whose repeats are the same thing seen again, not just the same category."""
    if entity := view.settings.split.entity:
        view.set_aside([entity])
        if view.table[entity].n_unique() < 0.97 * len(view.table):
            view.units = codes(view.table[entity])  # they will be scored again, so it is no fault
            return
    names = [name for name in view.inputs("number", "category") if _could_name_units(view, name)]
    names.sort(key=lambda name: (not hints(name, UNIT_NAME), -view.table[name].n_unique()))
    found = [candidate for name in names[:MAX_CANDIDATES] if (candidate := _judge(view, name))]
    if not found:
        return
    best = max(found, key=lambda candidate: candidate.likeness)
    narrower: list[str] = []
    for wider in sorted(found, key=lambda candidate: -candidate.units):
        if wider.units < best.units and _contains(view, wider, best):
            best, narrower = wider, [*narrower, best.name]
    narrower += [c.name for c in found if c.units > best.units and _contains(view, best, c)]
    view.units = codes(view.table[best.name])
    view.set_aside([best.name])
    yield Finding(
        id="repeated_entities",
        columns=[best.name],
        evidence=f"{best.name} repeats: {best.units:,} different values, about "
        f"{best.rows_each:.{int(best.rows_each < 3)}f} rows each.",
        consequence="A random split would test on ones already seen, and flatter the score.",
        thin=best.units > MAX_LEVELS and best.rows_each < 30,
    )
    for name in dict.fromkeys(narrower):
        view.set_aside([name])
        yield Finding(
            id="identifier",
            columns=[name],
            evidence=f"Each {name} belongs to one {best.name}, like an identifier.",
            consequence="It says nothing about new rows.",
            unsafe=[name],
        )


def _contains(view: View, wider: _Candidate, narrower: _Candidate) -> bool:
    """Whether one entity holds the other, as a person does their stays. A place is no entity."""
    is_place = re.search(f"{SITE_WORDS}|ward|region|city|county|state", words_in(wider.name))
    is_key = hints(wider.name, UNIT_NAME) or wider.units >= narrower.units / 5
    if is_place or not is_key or wider.units < 30:
        return False
    table = view.survey.by_value.get(narrower.name, view.table)
    pairs = table.select(narrower.name, wider.name).drop_nulls().unique()
    return len(pairs) <= 1.01 * pairs[narrower.name].n_unique()


def _could_name_units(view: View, name: str) -> bool:
    column = view.table[name]
    if name in view.settings.categories and not hints(name, UNIT_NAME):
        return False  # the user has said that these are codes
    if view.survey.columns[name].separator:
        return False
    if name in view.periods or (column.dtype != pl.String and not is_whole(numbers(column))):
        return False
    if (distinct := column.n_unique()) < 8 or hints(name, POSTCODES):
        return False
    if column.dtype == pl.String or hints(name, UNIT_NAME):
        return True
    values = numbers(column)
    # Codes spread their rows evenly over the values in use, where measurements bunch.
    middles = np.quantile(codes(column.drop_nulls()), [0.25, 0.5, 0.75]) / distinct
    even = np.abs(middles - [0.25, 0.5, 0.75]).max() < 0.1
    low, middle, high = np.nanquantile(values, [0, 0.5, 1])
    counted = distinct > 0.6 * (high - low)
    rounded = np.mean(values % 5 == 0) > 0.4
    scattered = distinct >= 50 and not rounded and 0.25 < (middle - low) / (high - low) < 0.75
    return bool(low >= 0 and not is_year(values) and even and (counted or scattered))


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
    doubt = min(0.7, 4 / np.sqrt(len(table) - len(sizes)))
    others = [other for other in view.leading(40) if other != name]
    alike = {other: value for other in others if (value := _likeness(table[other], *pairs)) > doubt}
    marks = [
        value
        for other, value in alike.items()
        if table[other].dtype != pl.String or rows_each <= 30
    ]
    fixed, near = (sum(value > level for value in marks) for level in (0.7, 0.3))
    outcome = _shared_outcome(view, table, name, others, groups)

    named = hints(name, UNIT_NAME)
    many = units >= 100 and rows_each <= 50
    panel = sizes.std() < 0.6 * sizes.mean()  # a category's sizes are far more uneven
    if named:
        verdict = many or outcome > 0.02 or any(value > 0.2 for value in alike.values())
    elif many:
        verdict = near >= 2 or outcome > 0.08 or bool(fixed and outcome)
    elif units < 15 or not panel:
        verdict = False
    elif rows_each > max(50, units):
        verdict = near >= max(3, len(others) / 2)
    else:
        verdict = fixed >= 2 or outcome > (
            0.15 if fixed or sizes.std() < 0.25 * sizes.mean() else 0.5
        )
    likeness = sum(alike.values()) + outcome + 1.5 * named
    return _Candidate(name, units, rows_each, likeness) if verdict else None


def _shared_outcome(
    view: View, table: pl.DataFrame, name: str, others: list[str], groups: Ints
) -> float:
    """How much of what the other columns leave unexplained belongs to each value of this one."""
    if not view.outcome.size:
        return 0.0
    target = table[view.settings.target[0]]
    known = target.is_not_null().to_numpy()
    if known.sum() < 30:
        return 0.0

    def scaled(column: pl.Series) -> Floats:
        return standard(code_ranks(codes(column.filter(known))))

    numeric = [
        n for n in [name, *others[:15]] if table[n].dtype != pl.String or table[n].n_unique() < 4
    ]
    x, y = (
        np.column_stack([np.ones(known.sum()), *(scaled(table[n]) for n in numeric)]),
        scaled(target),
    )
    left, groups = y - x @ np.linalg.lstsq(x, y, rcond=None)[0], groups[known]
    if table[name].dtype != pl.String:  # a smooth effect, as of the hour of day, is not identity
        means = group_means(groups, left)[np.bincount(groups) > 0]
        if len(means) < 8 or np.diff(means).var() < 1.2 * means.var():
            return 0.0
    share, z = explained(groups, left)
    return share if z > SURE else 0.0


def _pairs(groups: Ints, sizes: Ints) -> tuple[Ints, Ints, Ints, Ints]:
    """Pair rows with another of the same value, with one of the next value up, and with any.

    Rows of the same age are no more alike than rows a year apart; rows of one patient are.
    """
    rng = np.random.default_rng(0)
    order = np.lexsort((rng.random(len(groups)), groups))
    same = groups[order[:-1]] == groups[order[1:]]
    rows, twins = order[:-1][same], order[1:][same]
    following = np.where(groups[rows] + 1 < len(sizes), groups[rows] + 1, groups[rows] - 1)
    starts = np.cumsum(sizes) - sizes
    neighbours = order[starts[following] + rng.integers(sizes[following])]
    return rows, twins, neighbours, np.random.default_rng(1).permutation(neighbours)


def _likeness(
    column: pl.Series, rows: Ints, twins: Ints, neighbours: Ints, strangers: Ints
) -> float:
    """1 if rows of one value always agree in this column; 0 if no more than neighbours do."""
    words = column.dtype == pl.String
    values = codes(column).astype(float) if words else ranks(numbers(column))

    own = values[rows]

    def distance(others: Ints) -> float:
        gaps = own - values[others]
        gaps = gaps[~np.isnan(gaps)]
        return float(np.mean(gaps != 0 if words else gaps**2)) if len(gaps) >= 10 else np.nan

    far, anyone = distance(neighbours), distance(strangers)
    varies = np.count_nonzero(own != values[neighbours]) >= 10
    return 1 - distance(twins) / min(far, anyone) if varies and far > 0.25 * anyone > 0 else 0.0


def duplicate_rows(view: View) -> Iterator[Finding]:
    """Count rows that copy another in everything but their identifiers."""
    hashes = view.survey.hashes
    copies, rows = hashes.copies(ignoring=view.identifiers), len(hashes.values)
    if view.identifiers and len(copies) and len(copies) < 2 * _by_chance(view, rows):
        copies = hashes.copies(ignoring=())
    which = "rows" if rows == view.survey.rows else "sampled rows"
    if extra := int(copies.sum()) - len(copies):
        yield Finding(
            id="duplicate_rows",
            columns=[],
            evidence=f"{extra:,} of {rows:,} {which} ({extra / rows:.1%}) repeat another row; the "
            f"most common occurs {copies.max():,} times.",
            consequence="A copy on each side of a split tests memory, not prediction.",
        )


def _by_chance(view: View, rows: int) -> float:
    """Nearly the most pairs of different rows that would agree in all but their identifiers."""
    pairs = rows**2 / 2
    for name in list(view.survey.columns)[:100]:
        if name not in view.identifiers:
            counts = view.table[name].hash().unique_counts().to_numpy().astype(float)
            if view.table[name].dtype == pl.String and 2 * len(counts) > len(view.table):
                return 0.0  # the copies themselves would be taken for how often texts agree
            pairs *= (counts @ (counts - 1) + 1) / (len(view.table) * (len(view.table) - 1))
    return float(pairs + 2 * np.sqrt(pairs))
