"""The verified sample: `review` draws it at random, a person fills it in, `train` reads it."""

import argparse
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from ...core.cells import as_keys
from ...core.columns import Reader
from ...core.dataset import Data, Floats
from ...core.errors import InputError, listed
from ...core.header import ROW
from ...core.labels import NO, YES, read_labels
from ...core.predicting import check_output
from ...core.project import Project
from ...core.settings import find_columns
from ...core.writing import write_csv
from ..wrapping.side_file import open_beside
from .settings import Settings

ANSWER, SOURCE_ROW = "verified_answer", "row_in_data"
DEFAULT = Path("data/review.csv")


def add_commands(commands: Any) -> None:
    """Add `review`."""
    command = commands.add_parser("review", help="draw unmarked rows at random, to be checked")
    command.add_argument("-o", "--out", type=Path, metavar="OUT.csv", help=f"default: {DEFAULT}")
    command.add_argument("--rows", type=int, default=200, help="how many (default: 200)")
    command.set_defaults(run=_review)


def _review(project: Project, options: argparse.Namespace) -> None:
    source, out = project.data_path, options.out or project.root / DEFAULT
    if source is None:
        raise InputError("There is no data file to draw from. Set `data` in spec.yaml.")
    if options.rows < 1:
        raise InputError(f"--rows is {options.rows}. Ask for at least one.")
    check_output(project, source, out)
    if out.exists():
        raise InputError(f"{out} exists and may hold answers. Give -o another name.")
    data, settings = project.load(source)
    unmarked = data.table[ROW].filter(read_labels(data.table, settings).values != 1)
    drawn = unmarked.shuffle(settings.seed).head(options.rows).to_frame()
    batches = project.open(source).batches()
    cells = pl.concat(batch.join(drawn, ROW, "semi") for batch in batches)
    cells = drawn.join(cells, ROW, maintain_order="left").drop(ANSWER, SOURCE_ROW, strict=False)
    sheet = cells.rename({ROW: SOURCE_ROW}).insert_column(0, pl.lit(None, pl.String).alias(ANSWER))
    print(
        f"Wrote {write_csv(iter([sheet]), out):,} rows to {out}\n"
        f"Put yes or no under {ANSWER}, from the top down, skipping none because it is hard.\n"
        "Then name the file as `verified` under `setup` in spec.yaml, and run `train`."
    )


def read_verified(data: Data, settings: Settings) -> Floats:
    """For each row of the data: 1 or 0 if a person checked it, and NaN if not."""
    truth = np.full(len(data), np.nan)
    if (table := open_beside(data, settings.verified)) is None:
        return truth
    answer, source = find_columns([ANSWER, SOURCE_ROW], table.names, str(table.path))
    cells = table.whole()
    cells = cells.filter(as_keys(cells[answer]).is_not_null())
    keys = as_keys(cells[answer])
    rows = as_keys(cells[source]).cast(pl.Int64, strict=False)
    for faulty, fix in (
        (~keys.is_in(YES | NO), f"{answer} must be yes, no or blank"),
        (rows.is_null(), f"{source} is no row number; restore it"),
        (~rows.is_first_distinct(), f"this {source} is there twice; delete one"),
    ):
        if faulty.any():
            raise InputError(f"{table.path}, row {listed(cells[ROW].filter(faulty), 5)}: {fix}.")
    numbers = data.table[ROW].to_numpy()
    found = np.isin(rows, numbers)
    places = np.searchsorted(numbers, rows.filter(found))
    written = data.layout.needs if data.layout else data.features
    inputs = {name: data.columns[name] for name in written if data.columns[name].kind != "image"}
    seen = Reader(cells.filter(found), settings, table.separator).typed(inputs, str(table.path))
    # `check` scrambles some rows on purpose, and a spreadsheet may reword a few cells.
    if (
        len(cells)
        and inputs
        and not data.pinned
        and _agreement(seen.drop(ROW), data.table[places]) < 0.5
    ):
        raise InputError(
            f"The rows in {table.path} are not those at {source} in the data, which must have "
            "been changed or reordered since `review`. Restore its order, or draw a new sample."
        )
    truth[places] = keys.filter(found).is_in(YES).to_numpy()
    return truth


def _agreement(seen: pl.DataFrame, rows: pl.DataFrame) -> float:
    same = [
        np.isclose(cells, rows[cells.name], rtol=1e-3, equal_nan=True)
        if cells.dtype.is_numeric()
        else as_keys(cells).eq_missing(as_keys(rows[cells.name])).to_numpy()
        for cells in seen
    ]
    return float(np.all(same, axis=0).sum() / max(len(seen), 1))
