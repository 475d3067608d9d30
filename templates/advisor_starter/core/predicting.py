"""The `predict` command: the input's rows, order and columns, with the model's columns added."""

import argparse
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import polars as pl

from .columns import Reader
from .dataset import Layout
from .errors import InputError, listed, notice
from .files import replacing
from .header import ROW
from .project import Project
from .report import SAMPLE_WARNING
from .settings import name_key
from .store import Saved
from .tables import Table
from .training import checksums

# What a spreadsheet would run. A number or a lone sign is safe as it is.
FORMULA = r"^(\s*(?:[=@]|[-+].*[A-DF-Za-df-z(|!]).*)"


def predict(project: Project, source: Path, out: Path, **reading: str | None) -> int:
    """Score a file batch by batch, and return the number of rows written."""
    check_output(project, source, out)
    saved = project.saved()
    if saved.sample:
        notice(SAMPLE_WARNING)
    table = project.open(source, **reading)
    unseen: dict[str, int] = {}
    file_rows: list[int] = []

    def scored() -> Iterator[pl.DataFrame]:
        for cells in batches(table, saved.layout):
            file_rows.extend([cells[ROW][0], cells[ROW][-1]] if len(cells) else [])
            rows = Reader(cells, saved.settings, table.separator).typed(saved.needs, "the model")
            for name, known in saved.levels.items():
                counts = rows[name].drop_nulls().alias("value").value_counts(name="rows")
                new = ~pl.Series(checksums(counts["value"]), dtype=pl.Int64).is_in(known)
                unseen[name] = unseen.get(name, 0) + int(counts["rows"].filter(new).sum())
            added = score(project, saved, rows, table.path)
            yield beside(cells.drop(ROW), added).rename(table.written)

    count = write_csv(scored(), out)
    if skipped := file_rows[-1] - file_rows[0] + 1 - count:
        notice(f"Skipped {skipped:,} empty rows or repeated headers.")
    for note in sorted(table.notes):
        notice(note)
    if new := [f"{name} ({rows:,} rows)" for name, rows in unseen.items() if rows]:
        notice(f"Categories not seen in training, scored as unknown, in: {listed(new)}.")
    return count


def batches(table: Table, layout: Layout | None) -> Iterable[pl.DataFrame]:
    """A table in pieces that can be scored apart."""
    return [table.whole()] if layout and layout.whole else table.batches()


def score(project: Project, saved: Saved, rows: pl.DataFrame, source: Path | None) -> pl.DataFrame:
    """The model's columns for typed rows. `source` is the file that they came from, if any."""
    examples, owners = saved.layout.examples(rows, source) if saved.layout else (rows, None)
    added: pl.DataFrame = project.approach.predict(saved.model, examples)
    return added if owners is None else added[owners]


def add_predict(commands: Any, about: str, run: Callable[..., None]) -> argparse.ArgumentParser:
    """Add `predict IN -o OUT.csv`, which takes the same arguments in every approach."""
    command: argparse.ArgumentParser = commands.add_parser("predict", help=about)
    command.add_argument("source", type=Path, metavar="IN")
    command.add_argument("-o", "--out", type=Path, required=True, metavar="OUT.csv")
    command.set_defaults(run=run)
    return command


def say_written(rows: int, out: Path) -> None:
    """Print the result of `predict`."""
    print(f"Wrote {rows:,} row{'s' * (rows != 1)} to {out}")


def check_output(project: Project, source: Path, out: Path) -> None:
    """Refuse an output path that would destroy something, or hide what the file holds."""
    for precious in filter(None, [source, project.data_path]):
        if out.exists() and precious.exists() and out.samefile(precious):
            raise InputError(f"{out} is the input or the training data. Give -o another name.")
    if out.is_dir() or out.suffix.lower() != ".csv":
        raise InputError(f"The output is a CSV file, so give -o a name that ends in .csv: {out}")


def beside(cells: pl.DataFrame, added: pl.DataFrame) -> pl.DataFrame:
    """Join new columns on, prefixing `model_` to any whose name is taken."""
    taken = set(map(name_key, cells.columns))
    for column in added:
        name = column.name
        while name_key(name) in taken or name in cells.columns:
            name = f"model_{name}"
        cells = cells.with_columns(column.alias(name))
    return cells


def write_csv(batches: Iterator[pl.DataFrame], out: Path) -> int:
    """Write a CSV in which no cell runs as a formula; the file appears only when complete."""
    count = 0
    with replacing(out) as scratch, scratch.open("wb") as file:
        for batch in batches:
            batch = batch.with_columns(pl.col(pl.String).str.replace(FORMULA, "'${1}"))
            batch.columns = pl.Series(batch.columns).str.replace(FORMULA, "'${1}").to_list()
            batch.write_csv(file, include_header=not count)
            count += len(batch)
    return count
