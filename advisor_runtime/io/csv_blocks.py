"""Text files in blocks of whole rows. Given a path, polars would map or unzip far more."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from .formats import open_bytes

MAX_BYTES = 2**24


def csv_cells(
    path: Path, separator: str, width: int, skipped: int, size: int
) -> Iterator[pl.DataFrame]:
    """Read strict UTF-8 CSV as text, about `size` bytes at a time, after `skipped` lines."""
    schema = dict.fromkeys(map(str, range(width)), pl.String)
    # Under a header, a block's first line is read like any other, even if it is blank.
    header = f"{separator.join(schema)}\n".encode()
    with open_bytes(path) as file:
        for _ in range(skipped):
            file.readline()
        while block := file.read(min(size, MAX_BYTES)):
            quotes = block.count(b'"') if b'"' in block else 0  # looking is quicker than counting
            lines, extra = [header, block], 0
            while line := file.readline():
                lines.append(line)
                quotes, extra = quotes + line.count(b'"'), extra + len(line)
                if quotes % 2 == 0:
                    break
                if extra > MAX_BYTES:
                    raise pl.exceptions.ComputeError("a quote is never closed")
            yield pl.read_csv(b"".join(lines), separator=separator, schema=schema)
