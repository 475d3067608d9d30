"""Finding the table in a sheet: the header under its title, and the end above its totals."""

import re
from collections import Counter
from collections.abc import Sequence

import polars as pl

from .errors import InputError
from .settings import name_key

ROW = "(row)"  # each row's number in the file, for messages
MAX_COLUMNS = 10_000
NUMBER = re.compile(r"[-+]?[\d.,]*\d([eE][-+]?\d+)?")
TOTAL = re.compile(
    r"(?:grand |sub)?(?:totals?|totale|totaal|summe|gesamt|(sum|average|mean))\b:?(.*)", re.I
)
Cells = Sequence[str]


def filled(row: Cells) -> int:
    """Count the cells that hold something."""
    return sum(bool(cell.strip()) for cell in row)


def find_header(rows: Sequence[Cells], source: str) -> int:
    """Locate the header among a file's first rows. Titles and notes fill fewer cells."""
    counts = Counter(count for row in rows if (count := filled(row)))
    if not counts:
        raise InputError(f"{source} is empty. Export the table again, with a header and rows.")
    if len(counts) > 1 and counts[1] <= 10:
        del counts[1]
    usual = max(counts, key=lambda count: (counts[count], count))
    first = next(at for at, row in enumerate(rows) if filled(row) >= usual)
    above = rows[first - 1] if first else []
    if filled(above) == usual - 1 == len(above) - 1 > 0 and not above[0].strip():
        return first - 1  # a header with no name over saved row labels
    if not (numbers := _numbers(rows[first])):
        return first
    if first and 2 * filled(rows[first - 1]) >= usual and not _numbers(rows[first - 1]):
        return first - 1  # a header with a blank cell
    counting = all(map(str.isdecimal, numbers)) and numbers == sorted(set(numbers), key=int)
    if 2 * len(numbers) > filled(rows[first]) and not counting:
        raise InputError(
            f"{source}, row {first + 1} holds numbers where the column names should be. "
            "Add a header row that names each column."
        )
    return first


def _numbers(row: Cells) -> list[str]:
    return [cell.strip() for cell in row if NUMBER.fullmatch(cell.strip())]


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


def drop_filler(batch: pl.DataFrame) -> pl.DataFrame:
    """Remove empty rows, and the headers left inside files that were joined together."""
    names = [name for name in batch.columns if name != ROW]
    if batch.schema[names[0]] != pl.String:
        return batch.filter(pl.any_horizontal(pl.col(names).is_not_null()))
    first = pl.col(names[0]).str.strip_chars().fill_null("")
    suspects = batch.filter(first.is_in(["", names[0]]))
    if suspects.is_empty():
        return batch
    cells = {name: pl.col(name).cast(pl.String).str.strip_chars().fill_null("") for name in names}
    empty = pl.all_horizontal(cell == "" for cell in cells.values())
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
