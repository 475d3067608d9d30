"""Text files in blocks of whole rows. Given a path, polars would map or unzip far more."""

import gzip
import io
import json
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from .errors import InputError

MAX_BYTES = 2**24
JSON_BYTES = 2**22
BOM = b"\xef\xbb\xbf"


def open_bytes(path: Path) -> gzip.GzipFile | io.BufferedReader:
    """Open a file that may be gzipped."""
    return gzip.GzipFile(path) if path.suffix.lower() == ".gz" else path.open("rb")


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


class JsonLines:
    """A file with one JSON object a line. Any line may bring a new key."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.schema: dict[str, pl.DataType] = {}
        self.lax: set[int] = set()  # blocks that polars cannot read as they are
        for line, block in self._blocks():
            if line == 1 and block.lstrip().startswith(b"["):
                raise InputError(
                    f"{path} holds one JSON list. Save it as JSON Lines: one object a line."
                )
            try:
                keys = _keys(block)
            except pl.exceptions.PolarsError:  # it refuses Python's NaN, and names no line
                keys = _keys(self._strict(block, line))
                self.lax.add(line)
            self.schema |= dict.fromkeys(keys, pl.String())

    def cells(self) -> Iterator[pl.DataFrame]:
        """Every value as text."""
        for line, block in self._blocks():
            strict = self._strict(block, line) if line in self.lax else block
            yield pl.read_ndjson(strict, schema=self.schema)

    def _blocks(self) -> Iterator[tuple[int, bytes]]:
        line = 1
        with open_bytes(self.path) as file:
            while block := file.read(JSON_BYTES).removeprefix(BOM):
                if not (line == 1 and block.lstrip().startswith(b"[")):
                    block += file.readline()
                if not block.isspace():
                    yield line, block
                line += block.count(b"\n")

    def _strict(self, block: bytes, first: int) -> bytes:
        lines = []
        for number, line in enumerate(map(bytes.decode, block.splitlines()), start=first):
            try:
                if line.strip():
                    lines.append(json.dumps({**json.loads(line, parse_constant=lambda _: None)}))
            except (ValueError, TypeError):
                raise InputError(
                    f'{self.path}, line {number} is not a JSON object such as {{"age": 61}}. '
                    "Correct or remove it."
                ) from None
        return "\n".join(lines).encode()


def _keys(block: bytes) -> list[str]:
    return pl.scan_ndjson(block, infer_schema_length=None).collect_schema().names()
