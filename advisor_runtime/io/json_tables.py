"""Tables as JSON: an object on each line, a list of objects, or as pandas writes them."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

from advisor_runtime.utils.errors import InputError

from .formats import open_bytes

BLOCK = 2**22
BOM = b"\xef\xbb\xbf"
MAX_BYTES = 2**30  # of one document, which is parsed whole


def is_json_lines(path: Path) -> bool:
    """Whether the first line is an object of its own, and no whole table."""
    with open_bytes(path) as file:
        lines = (line for line in iter(lambda: file.readline(MAX_BYTES), b"") if line.strip())
        first, more = next(lines, b"{}"), next(lines, None)
    if not first.removeprefix(BOM).lstrip().startswith(b"{") or not first.rstrip().endswith(b"}"):
        return ".json" not in path.suffixes and b"[" not in first[:10] and first.strip() != b"{"
    return more is not None or bool({".jsonl", ".ndjson"} & set(path.suffixes))


def read_document(path: Path) -> pl.DataFrame:
    """Every value as text, as in JSON Lines."""
    with open_bytes(path) as file:
        if len(content := file.read(MAX_BYTES + 1)) > MAX_BYTES:
            raise InputError(f"{path} is over the limit of 1 GB. Save it as JSON Lines or Parquet.")
    try:
        rows = _records(json.loads(content, parse_constant=lambda _: None))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid JSON ({error}). Export it again.") from None
    if not (isinstance(rows, list) and rows and all(isinstance(row, dict) for row in rows)):
        raise InputError(f'{path} holds no table. Give a list of objects such as {{"age": 61}}.')
    schema = dict.fromkeys((key for row in rows for key in row), pl.String)
    return pl.read_ndjson("\n".join(map(json.dumps, rows)).encode(), schema=schema)


def _records(document: Any) -> Any:
    match document:
        case {"columns": list(names), "data": list(rows)}:
            return [dict(zip(map(str, names), row, strict=True)) for row in rows]
        case [list(names), *rows] if all(isinstance(name, str) for name in names):
            return _records({"columns": names, "data": rows})
        case dict() if document and all(isinstance(inner, dict) for inner in document.values()):
            inner = list(document.values())
            # Row labels are numbers or, failing that, outnumber the columns.
            by_row = all(map(str.isdigit, document)), len(document)
            if by_row > (all(map(str.isdigit, inner[0])), len(inner[0])):
                return inner
            labels = dict.fromkeys(label for column in inner for label in column)
            return [{name: column.get(at) for name, column in document.items()} for at in labels]
        case dict():
            lists = [inner for inner in document.values() if isinstance(inner, list)]
            tables = [inner for inner in lists if inner and isinstance(inner[0], dict)]
            if len(tables) == 1:  # as in an API's {"count": 80, "results": [...]}
                return tables[0]
            if lists and len(lists) == len(document):
                return _records({"columns": [*document], "data": [*zip(*lists, strict=True)]})
            return None if tables else [document]
    return document


class JsonLines:
    """A file with one JSON object a line. Any line may bring a new key."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.schema: dict[str, pl.DataType] = {}
        self.lax: set[int] = set()  # blocks that polars cannot read as they are
        for line, block in self._blocks():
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
            while block := file.read(BLOCK).removeprefix(BOM):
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
