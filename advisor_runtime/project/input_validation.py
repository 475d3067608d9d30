"""Input validation: signs that a file is unlike the training data, as after a broken export."""

import zlib
from collections import Counter
from collections.abc import Iterator

import polars as pl

from advisor_runtime.columns.cells import as_keys
from advisor_runtime.columns.lists import values_of
from advisor_runtime.utils.errors import listed

from .store import Saved

Violations = Counter[tuple[str, str]]  # the rows for each kind of violation and column
WILD = 5  # times the usual range, beyond either end of it


def checksums(categories: pl.Series, cased: bool = False) -> list[int]:
    """Stand-ins for categories: enough to notice a new one, without storing any."""
    return [zlib.crc32((key or "").encode()) for key in as_keys(categories, cased).to_list()]


def unseen_in(rows: pl.DataFrame, saved: Saved) -> dict[str, int]:
    """For each column with a category that training did not have, how many rows have one."""
    unseen = Counter[str]()
    for cased in {saved.needs[name].cased for name in saved.levels}:
        columns = {n: saved.needs[n] for n in saved.levels if saved.needs[n].cased == cased}
        counts = [
            (n, *pair) for n, c in columns.items() for pair in _counted(values_of(rows[n], c))
        ]
        codes = checksums(pl.Series([value for _, value, _ in counts], dtype=pl.String), cased)
        known = {name: set(saved.levels[name]) for name in columns}
        for (name, _, count), code in zip(counts, codes, strict=True):
            unseen[name] += count * (code not in known[name])
    return {name: min(count, len(rows)) for name, count in unseen.items() if count}


def _counted(cells: pl.Series) -> list[tuple[str, int]]:
    if len(cells) == 1:
        return [(value, 1) for value in cells.to_list() if value is not None]
    return cells.drop_nulls().alias("value").value_counts().rows()


def violations_in(rows: pl.DataFrame, saved: Saved) -> Violations:
    """Count them in one batch."""
    found = Counter({("unseen", name): count for name, count in unseen_in(rows, saved).items()})
    found.update({("blank", name): rows[name].null_count() for name in saved.filled})
    for name, (low, high) in (saved.ranges or {}).items():
        reach = WILD * (high - low) or float("inf")
        found["beyond", name] = int((~rows[name].is_between(low, high)).sum())
        found["wild", name] = int((~rows[name].is_between(low - reach, high + reach)).sum())
    return found


def warnings(found: Violations, rows: int) -> Iterator[str]:
    """What to tell of the violations in a whole file."""

    def columns(kind: str, over: float) -> str:
        counts = {name: count for (each, name), count in found.items() if each == kind}
        return listed(f"{n} ({c:,} row{'s' * (c > 1)})" for n, c in counts.items() if c > over)

    if names := columns("unseen", 0):
        yield f"Categories not seen in training, scored as unknown, in: {names}."
    if names := columns("blank", max(2, rows / 2)):
        yield (
            f"Mostly blank here, but seldom in training: {names}. If the export lost those values, "
            "these predictions are wrong."
        )
    if names := columns("beyond", max(2, rows / 2)):
        yield (
            f"Most values lie outside the range seen in training, in: {names}. If the unit has "
            "changed, these predictions are wrong: convert it back and predict again."
        )
    elif names := columns("wild", 0):
        yield f"Values far outside the usual range, which may be slips, in: {names}."
