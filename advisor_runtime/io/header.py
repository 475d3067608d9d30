"""Finding the table in a sheet: the header under its title, and the end above its totals."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import polars as pl

from advisor_runtime.columns.cells import BLANKS, NOT_NUMBERS, ROW
from advisor_runtime.columns.privacy import is_personal
from advisor_runtime.settings import Settings, name_key
from advisor_runtime.utils.errors import InputError, UnclearError

MAX_COLUMNS = 10_000
NUMBER = re.compile(r"[-+]?[\d.,]*\d([eE][-+]?\d+)?")
VALUE = re.compile(r"[^\w(\[]{0,2}\d[\d.,:/ TZ+-]*(?:[eE][-+]?\d+)? ?[%€]?")  # a number or a date
UNIT = re.compile(
    r"[(\[].+[)\]]|\w{0,4}/\w{1,5}|[%$€£]|°?[CFK]|[kcmµun]?[gmlsLVAWJ]|k?Pa|kWh|mmHg|bpm|bar|lbs?"
    r"|min|sec|h|(year|month|week|day|hour|yr)s?|USD|EUR|GBP"
)
RULE = re.compile(r"[-=_+:|\s\u2013\u2014]*")
NOTHING = {*BLANKS, *NOT_NUMBERS}
TOTAL = re.compile(
    r"(?:grand |sub)?(?:totals?|totale|totaal|summe|gesamt|(sum|average|mean))\b:?(.*)", re.I
)
Cells = Sequence[str]


def filled(row: Cells) -> int:
    """Count the cells that hold something, as a ruled line does not."""
    count = sum(map(bool, map(str.strip, row)))
    return 0 if count and "--" in "".join(row) and all(map(RULE.fullmatch, row)) else count


@dataclass(frozen=True)
class Header:
    """The columns' names as the file has them, and the position of the first row of data."""

    cells: Cells
    start: int
    notes: set[str] = field(default_factory=set)


def find_header(rows: Sequence[Cells], source: str, settings: Settings) -> Header:
    """Locate the header among a file's first rows. Titles and notes fill fewer cells."""
    counts = Counter(count for row in rows if (count := filled(row)))
    if not counts:
        raise InputError(f"{source} is empty. Export the table again, with a header and rows.")
    if len(counts) > 1 and counts[1] <= 10:
        del counts[1]
    usual = max(counts, key=lambda count: (counts[count], count))
    width = max(map(len, rows))
    full = [[*map(str.strip, row), *[""] * (width - len(row))] for row in rows]
    if settings.header is False:
        start = next(at for at, row in enumerate(rows) if 2 * filled(row) >= usual)
        used = [any(row[at] for row in full[start:]) for at in range(width)]
        return Header([f"column_{at + 1}" * used[at] for at in range(width)], start)
    at = _names_row(rows, usual)
    known = set(map(name_key, [*settings.columns, *settings.target]))
    named = settings.header or known & set(map(name_key, rows[at]))
    if not named and _is_example(full[at], full[at + 1 :]):
        raise UnclearError(
            f"{source}, row {at + 1} looks like an example, where the column names should be. "
            "Add a header row, or say whether there is one: without, the columns are called "
            "column_1, column_2 and so on.",
            "header",
            ["no", "yes"],
        )
    cells, start, notes = rows[at], at + 1, set()
    body = [row for row in full[start:] if filled(row)]
    if _repeats(cells) and body and _describes(body[0], body[1:], sure=True):
        cells, start = _joined(full[at], body[0]), full.index(body[0], start) + 1
    elif at and filled(full[at - 1]) > 1 and not any(map(VALUE.fullmatch, full[at - 1])):
        above = full[at - 1][: len(cells)]
        pairs = zip(cells, above, strict=True)
        cells = _joined(above, cells) if _repeats(cells) else [c.strip() or up for c, up in pairs]
    for row in range(start, min(start + 3, len(full))):
        if filled(full[row]):
            if not _describes(full[row], full[row + 1 :], sure=False):
                break
            notes.add(f"Row {row + 1} gives units or describes the columns, so it was skipped.")
            start = row + 1
    return Header(cells, start, notes)


def _names_row(rows: Sequence[Cells], usual: int) -> int:
    first = next(at for at, row in enumerate(rows) if filled(row) >= usual)
    above = rows[first - 1] if first else []
    # Under a header of two rows, pandas leaves one empty.
    at = first - 2 if first > 1 and not filled(above) and _numbers(rows[first]) else first - 1
    if first and filled(rows[at]) == usual - 1 == len(rows[at]) - 1 > 0 and not rows[at][0].strip():
        return at  # a header with no name over saved row labels
    gappy = 2 * filled(above) >= usual and not _numbers(above)
    return first - 1 if gappy and _numbers(rows[first]) else first


def _numbers(row: Cells) -> list[str]:
    return [cell.strip() for cell in row if NUMBER.fullmatch(cell.strip())]


def _columns(row: Cells, below: Sequence[Cells]) -> Iterator[tuple[str, list[str]]]:
    """Each of a row's first cells, with what stands under it."""
    for at, cell in enumerate(row[:200]):
        yield cell, [other[at] for other in below if other[at].lower() not in NOTHING]


def _are_values(cells: list[str]) -> bool:
    return bool(cells) and sum(bool(VALUE.fullmatch(cell)) for cell in cells) >= 0.8 * len(cells)


def _is_example(row: Cells, below: Sequence[Cells]) -> bool:
    """Whether a row is like those under it in some column, and unlike them in none."""
    numbers = _numbers(row)
    whole = len(numbers) > 1 and all(map(str.isdecimal, numbers))
    steps = {int(b) - int(a) for a, b in pairwise(numbers)} if whole else {0}
    counting = min(steps) > 0 and (len(numbers) > 3 or max(steps) == 1)  # years, or 0, 1, 2
    alike = 0
    for cell, under in _columns(row, [other for other in below if other != row]):
        if cell.lower() in NOTHING:
            continue
        if VALUE.fullmatch(cell) and _are_values(under):
            alike += not counting and any(map(_shape(cell).__eq__, map(_shape, under)))
        elif _are_values(under):
            return False
        else:
            alike += under.count(cell) > 1 or is_personal(cell)
    return alike > 0 or (not counting and 2 * len(numbers) > filled(row))


def _shape(cell: str) -> str:
    return re.sub(r"\d", "9", re.sub(r"^-|\.\d+$", "", cell))


def _describes(row: Cells, below: Sequence[Cells], sure: bool) -> bool:
    """Whether a row has words over columns of numbers or dates, and no example's cell."""
    words = []
    for cell, under in _columns(row, below):
        if _are_values(under) and cell.lower() not in NOTHING:
            words.append(cell)
        elif cell in under and not sure:
            return False
    if not words or any(map(VALUE.fullmatch, words)) or len(below) < 2:
        return False
    return sure or len(set(words)) > 1 or bool(UNIT.fullmatch(words[0]))


def _repeats(row: Cells) -> bool:
    names = [name_key(cell) for cell in row if cell.strip()]
    return len(set(names)) < len(names)


def _joined(upper: Cells, lower: Cells) -> list[str]:
    """Name columns from two rows. A merged cell above stands for all up to the next."""
    starts = [at for at, top in enumerate(upper) if top]
    # Nothing shows where the last merged cell ends, so it is no wider than the others.
    end = max((starts[-1] + b - a for a, b in pairwise(starts)), default=len(lower))
    names, group = [], ""
    for at, (top, own) in enumerate(zip(upper, lower, strict=True)):
        if at >= end and lower.count(own) == 1:
            group = ""
        own = "" if own.startswith("Unnamed: ") or RULE.fullmatch(own) else own.strip()
        group = top or group
        names.append(f"{group} {own}".strip() if own and own != group else top or own)
        group = group if own else ""
    return names


def name_columns(header: Cells, rows: Sequence[Cells], source: str) -> dict[int, str]:
    """Name the columns by position, passing over those with neither a name nor values."""
    names = {
        at: " ".join(cell.split()) or f"unnamed_{at + 1}"
        for at, cell in enumerate(header)
        if cell.strip() or any(row[at].strip() for row in rows if at < len(row))
    }
    if len(names) > MAX_COLUMNS:
        raise InputError(
            f"{source} has {len(names):,} columns, over the limit of {MAX_COLUMNS:,}. "
            "Each row should be one example: is the table sideways?"
        )
    seen: dict[str, int] = {}
    for at, name in names.items():
        if (first := seen.setdefault(name_key(name), at)) != at:
            raise InputError(
                f'{source}: columns {first + 1} and {at + 1} are both called "{name}". Rename one.'
            )
        if name in (ROW, "*") or (name.startswith("^") and name.endswith("$")):
            raise InputError(f'{source}: the column name "{name}" is reserved. Rename it.')
    return names


def drop_filler(batch: pl.DataFrame, ruled: bool = True) -> pl.DataFrame:
    """Remove empty rows, ruled lines, and the headers inside files that were joined together."""
    names = [name for name in batch.columns if name != ROW]
    if batch.schema[names[0]] != pl.String:
        return batch.filter(pl.any_horizontal(pl.col(names).is_not_null()))
    first = pl.col(names[0]).str.strip_chars().fill_null("")
    marks = "-=_+:| \u2013\u2014" if ruled and len(names) > 1 else " "
    suspects = batch.filter((first.str.strip_chars_start(marks) == "") | (first == names[0]))
    if suspects.is_empty():
        return batch
    cells = {name: pl.col(name).cast(pl.String).str.strip_chars().fill_null("") for name in names}
    empty = pl.all_horizontal(cell.str.strip_chars(marks) == "" for cell in cells.values())
    header = pl.all_horizontal(cell == name for name, cell in cells.items())
    return batch.filter(~pl.col(ROW).is_in(suspects.filter(empty | header)[ROW].implode()))


def is_footer(batch: pl.DataFrame) -> bool:
    """Whether the last row is a total or a footnote rather than an example."""
    if len(batch) < 4:
        return False
    body = batch.drop(ROW)
    last = {name: str(cell).strip() for name, cell in body.row(-1, named=True).items() if cell}
    if not last:
        return False
    name, label = next(iter(last.items()))
    above = body[name].head(-1).cast(pl.String).str.strip_chars()
    sums = sum(_is_sum(body[n]) for n in [n for n, c in last.items() if NUMBER.fullmatch(c)][:20])
    if (total := TOTAL.fullmatch(label)) and not (above == label).any():
        # "Average" and "Total Recall" can be values, so they need a second sign.
        among_numbers = above.str.contains(r"^[\d.,]+$").all()
        if not any(total.groups()) or sums or among_numbers:
            return True
    if len(last) == 1 and body.width > 2 and name == body.columns[0]:
        prose = above.str.contains(" .* ").any()
        return not prose and (label.count(" ") >= 2 or ": " in label or label.startswith("```"))
    return len(batch) > 10 and sums >= 2


def _is_sum(cells: pl.Series) -> bool:
    values = cells.cast(pl.String).str.replace(",", ".").cast(pl.Float64, strict=False)
    above, last = values.head(-1), values[-1]
    return bool(last) and (above != 0).sum() > 5 and abs(above.sum() - last) < 1e-6 * abs(last)
