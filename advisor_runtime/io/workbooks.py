"""A sheet of an Excel or OpenDocument workbook, as text."""

import io
import re
import zipfile
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from advisor_runtime.settings import name_key
from advisor_runtime.utils.errors import InputError, UnclearError, listed

if TYPE_CHECKING:
    import fastexcel

# The whole rectangle around a sheet's values takes memory. A larger one must be fairly full.
MAX_CELLS, MIN_FILLED = 20_000_000, 0.02
BLOCK = 2**22
FILLED = re.compile(rb'<(?:\w+:)?c r="([A-Z]+)(\d+)"[^>/]*><(?!/)')
SPAN = re.compile(rb'dimension ref="[A-Z]+\d+:([A-Z]+)(\d+)"')
MOMENT = r"^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d(\.\d+)?$"


def read_sheet(path: Path, content: bytes, wanted: str | None) -> pl.DataFrame:
    """Every cell of the wanted sheet, or of the only one that holds anything."""
    import fastexcel

    _require_compact(path, content)
    try:
        book = fastexcel.read_excel(content)
        sheets = _filled(book, hidden=bool(wanted))
        chosen = [name for name in sheets if not wanted or name_key(name) == name_key(wanted)]
        if len(sheets) > 1 and len(chosen) != 1:
            problem = f'no sheet "{wanted}"' if wanted else f"several sheets: {listed(sheets)}"
            raise UnclearError(f"{path} has {problem}.", "sheet", sheets)
        name = (chosen or sheets or book.sheet_names)[0]

        def load(kind: "fastexcel.DType") -> pl.DataFrame:
            return book.load_sheet(name, header_row=None, skip_rows=0, dtypes=kind).to_polars()

        cells = pl.DataFrame(list(map(_unrounded, load("string"), load("float"))))
        timed = [column.name for column in cells if _holds_durations(column)]
        spans = load("duration") if timed else cells
    except fastexcel.FastExcelError as error:
        raise InputError(
            f"Cannot read {path} as a workbook ({str(error).splitlines()[0]}). "
            "Remove any password and save it again, as .xlsx or .csv."
        ) from None
    return cells.with_columns(_on_the_clock(spans[name]).fill_null(cells[name]) for name in timed)


def filled_sheets(path: Path) -> list[str]:
    """The visible sheets that hold anything; none if the workbook cannot be read."""
    import fastexcel

    _require_compact(path, content := path.read_bytes())
    try:
        return _filled(fastexcel.read_excel(content), hidden=False)
    except fastexcel.FastExcelError:
        return []  # `read_sheet` says why


def _filled(book: "fastexcel.ExcelReader", hidden: bool) -> list[str]:
    peeks = (
        book.load_sheet(n, header_row=None, n_rows=1, dtypes="string") for n in book.sheet_names
    )
    return [peek.name for peek in peeks if peek.width and (peek.visible == "visible" or hidden)]


def _unrounded(texts: pl.Series, numbers: pl.Series) -> pl.Series:
    """Restore the digits that fastexcel drops: as text, a number has nine decimals at most."""
    lost = (texts.cast(pl.Float64, strict=False) - numbers).abs()
    return numbers.cast(pl.String).zip_with(((lost > 0) & (lost < 1e-9)).fill_null(False), texts)


def _holds_durations(texts: pl.Series) -> bool:
    """As text, a duration or a time of day comes as a moment soon after the calendar's start."""
    moments = texts.filter(texts.str.contains(MOMENT))
    return bool(len(moments)) and bool((moments < "1905").all())


def _on_the_clock(spans: pl.Series) -> pl.Series:
    ms = pl.first().dt.total_milliseconds()
    minutes, seconds = ((ms.abs() // unit % 60).cast(pl.String) for unit in (60_000, 1_000))
    part = pl.format(".{}", (ms.abs() % 1_000).cast(pl.String).str.zfill(3)).replace(".000", "")
    sign = pl.when(ms < 0).then(pl.lit("-")).otherwise(pl.lit(""))
    parts = sign, ms.abs() // 3_600_000, minutes.str.zfill(2), seconds.str.zfill(2), part
    return spans.to_frame().select(pl.format("{}{}:{}:{}{}", *parts).alias(spans.name)).to_series()


def _require_compact(path: Path, content: bytes) -> None:
    """One far cell would make the library ask for more memory than any machine has, and abort."""
    if not content.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for name in filter(re.compile(r"xl/worksheets/[^/]+\.xml").fullmatch, archive.namelist()):
            with archive.open(name) as file:
                block = file.read(BLOCK)
                if (span := SPAN.search(block, 0, 4_000)) and _area(*span.groups()) <= MAX_CELLS:
                    continue
                widest = lowest = b"A", b"1"
                filled = 0
                while block:
                    cells = FILLED.findall(block)
                    widest = max([widest, *cells], key=lambda cell: (len(cell[0]), cell[0]))
                    lowest, filled = cells[-1] if cells else lowest, filled + len(cells)
                    block = (more := file.read(BLOCK)) and block[-200:] + more
            if _area(widest[0], lowest[1]) > max(MAX_CELLS, filled / MIN_FILLED):
                far = listed(dict.fromkeys(b"".join(cell).decode() for cell in (widest, lowest)))
                raise InputError(
                    f"A sheet of {path} has a value as far out as {far}, so it spans over the "
                    f"limit of {MAX_CELLS:,} mostly empty cells. Delete the stray value."
                )


def _area(letters: bytes, row: bytes) -> int:
    return int(row) * sum(26**at * (letter - 64) for at, letter in enumerate(reversed(letters)))
