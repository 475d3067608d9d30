"""Parquet, as one file or as a folder of parts, in pieces that can be read anywhere."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from urllib.parse import unquote

import polars as pl

from advisor_runtime.utils.errors import InputError, listed

ENDINGS = (".parquet", ".pq")
HIVE_BLANK = "__HIVE_DEFAULT_PARTITION__"


@dataclass(frozen=True)
class Part:
    """One file. `given` holds the columns that its folders stand for, as in year=2024."""

    path: Path
    given: dict[str, str | None]

    def scan(self) -> pl.LazyFrame:
        frame = pl.scan_parquet(self.path, glob=False, hive_partitioning=False)
        own = frame.collect_schema()
        return frame.with_columns(
            pl.lit(value, pl.String).alias(n) for n, value in self.given.items() if n not in own
        )


@dataclass(frozen=True)
class Piece:
    """Some rows of a part. `first` is the number of the first of them in the whole table."""

    part: Part
    schema: pl.Schema
    start: int
    rows: int
    first: int

    def read(self) -> pl.DataFrame:
        """Each read lets go of the file, whose mapped pages would otherwise pile up."""
        frame = self.part.scan().slice(self.start, self.rows).collect()
        return pl.DataFrame([frame[name].cast(kind) for name, kind in self.schema.items()])


def part_files(folder: Path) -> list[Path]:
    """The Parquet files in and below a folder, with part-2 before part-10."""

    def counting(path: Path) -> list[str | int]:
        words = re.split(r"([0-9]+)", path.as_posix())
        return [int(word) if at % 2 else word for at, word in enumerate(words)]

    found = (path for path in folder.rglob("*") if path.suffix.lower() in ENDINGS)
    # Writers keep their notes and unfinished work under names such as _temporary.
    shown = (p for p in found if all(n[0] not in "._" for n in p.relative_to(folder).parts))
    return sorted(filter(Path.is_file, shown), key=counting)


def open_parts(path: Path) -> tuple[list[Part], pl.Schema]:
    """The parts of a file or folder, and column types that fit them all."""
    files = part_files(path) if path.is_dir() else [path]
    parts = [Part(file.resolve(), _given(file.relative_to(path))) for file in files]
    empties = [_empty(part) for part in parts]
    for file, empty in zip(files, empties, strict=True):
        if odd := sorted(set(empty.columns) ^ set(empties[0].columns)):
            raise InputError(
                f"{file} and {files[0]} are not parts of one table: only one of them has "
                f"{listed(odd)}. Give a folder whose Parquet files all have the same columns."
            )
    return parts, pl.concat(empties, how="diagonal_relaxed").schema


def cut(parts: list[Part], schema: pl.Schema, size: int) -> list[Piece]:
    """Cut parts into pieces of at most `size` rows."""
    counts = [part.scan().select(pl.len()).collect().item() for part in parts]
    if sum(counts) >= 2**32:  # polars numbers rows in 32 bits
        raise InputError(
            f"The table has {sum(counts):,} rows, over the limit of 4 billion for one run. "
            "Give one of its subfolders at a time."
        )
    return [
        Piece(part, schema, start, min(size, count - start), before + start + 1)
        for part, count, before in zip(parts, counts, accumulate([0, *counts]), strict=False)
        for start in range(0, count, size)
    ]


def stored(pieces: Iterable[Piece], numbers: pl.Series) -> pl.DataFrame:
    """Some rows, by their rising numbers, with the names and types that the files give them."""
    low, high = numbers[0], numbers[-1]
    around = [piece for piece in pieces if low - piece.rows < piece.first <= high]
    return pl.concat(piece.read() for piece in around)[numbers - around[0].first]


def _given(below: Path) -> dict[str, str | None]:
    pairs = (name.split("=", 1) for name in below.parent.parts if "=" in name)
    return {unquote(key): None if value == HIVE_BLANK else unquote(value) for key, value in pairs}


def _empty(part: Part) -> pl.DataFrame:
    try:
        return pl.DataFrame(schema=part.scan().collect_schema())
    except (pl.exceptions.PolarsError, OSError) as error:
        raise InputError(
            f"Cannot read {part.path}: {str(error).splitlines()[0]}. "
            "Check that it is complete, and is Parquet."
        ) from None
