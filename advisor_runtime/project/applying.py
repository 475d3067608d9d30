"""What the commands share that apply a saved model to a file in a way of their own."""

import argparse
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.io.tables import Table
from advisor_runtime.io.writing import write_csv
from advisor_runtime.reporting.html import SAMPLE_WARNING
from advisor_runtime.settings import Column
from advisor_runtime.utils.errors import notice

from .predicting import Overrides, beside, reading_of
from .project import Project
from .store import Saved


def load_model(project: Project) -> Saved:
    """The saved model, with a warning if it knows only made-up rows."""
    saved = project.saved()
    if saved.sample:
        notice(SAMPLE_WARNING)
    return saved


def open_source(project: Project, options: argparse.Namespace) -> tuple[Table, Overrides]:
    """Open a command's IN as the flags of `add_reading` say."""
    reading = reading_of(options)
    return project.open(options.source, **reading), Overrides.of(project, reading)


def read_whole(
    table: Table, overrides: Overrides, saved: Saved, columns: Mapping[str, Column]
) -> pl.DataFrame:
    """Some columns of a file, read as they were in training."""
    rows = overrides.typed(table.whole(), table.separator, saved.settings, columns)
    _tell_notes(table)
    return rows


def write_beside(
    table: Table,
    batches: Iterable[pl.DataFrame],
    added: Callable[[pl.DataFrame], pl.DataFrame],
    out: Path,
) -> int:
    """Write a file's rows under its own header, with new columns. Returns how many there were."""
    rows = (beside(cells.drop(ROW), added(cells)).rename(table.written) for cells in batches)
    count = write_csv(rows, out)
    _tell_notes(table)
    return count


def _tell_notes(table: Table) -> None:
    for note in sorted(table.notes):
        notice(note)
