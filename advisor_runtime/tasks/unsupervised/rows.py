"""Choosing the rows to work on, and making some up."""

from collections.abc import Callable, Sequence

import numpy as np
import polars as pl
from scipy.special import ndtr

from advisor_runtime.columns.cells import ROW, as_numbers
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.made_up import ROWS, WORDS, sample_inputs
from advisor_runtime.model_selection.splits import Fold
from advisor_runtime.reporting.result import Evidence
from advisor_runtime.settings import Settings
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import InputError

MIN_ROWS = 20


def require_rows(rows: int, purpose: str) -> None:
    """Stop if there is too little to learn anything from."""
    if rows < MIN_ROWS:
        raise InputError(f"{rows} rows are too few to {purpose}. Give at least {MIN_ROWS}.")


def where(data: Data) -> pl.Series:
    """What to look each row up by: the name of its picture, or its number in the file."""
    numbers = data.table[ROW].cast(pl.String)
    for name in data.of_kind("image"):
        return data.table[name].str.extract(r"([^/\\]+.[^/\\]+\.\w+)$").fill_null(numbers)
    return numbers


def sample_note(used: int, read: int) -> list[str]:
    """A sentence for the verdict, if only some rows were used."""
    note = f"This rests on a random {used:,} of the {read:,} rows read; `fit_rows` sets how many."
    return [note] if used < read else []


def rows_used(used: int, read: int) -> Evidence:
    """How many rows a result rests on."""
    return Evidence(verdict=sample_note(used, read), facts={"rows_read": read, "rows_used": used})


def folds_until(folds: Sequence[Fold], enough: Callable[[Ints], object]) -> list[Fold]:
    """The fewest folds, last first, whose test rows are enough. More would only cost time."""
    taken: list[Fold] = []
    for fold in reversed(folds):
        taken.append(fold)
        if enough(np.concatenate([f.test for f in taken])):
            break
    return taken


def planted(settings: Settings, hidden: Callable[[int], Floats]) -> pl.DataFrame:
    """Made-up rows in which input number i follows `hidden(i)`, on a standard normal scale."""
    pool, _ = sample_inputs(settings, 4 * ROWS)
    table = pool.head(ROWS)
    unused = {*settings.roles, *settings.exclude, *settings.left_out} - set(settings.keep)
    for at, name in enumerate(n for n in pool.columns if n not in unused):
        places = (ndtr(hidden(at)) * (len(pool) - 1)).astype(int)
        ordered = _low_to_high(pool[name].cast(pl.String))
        cells = ordered.gather(places)
        if cells.str.contains(" ").any():  # texts that often repeat would be read as categories
            cells += " " + ordered.gather(
                (places + np.arange(ROWS) % 199 - 99).clip(0, len(pool) - 1)
            )
        table = table.with_columns(cells.alias(name))
    return table


def _low_to_high(cells: pl.Series) -> pl.Series:
    words = cells.str.split(" ").list.eval(pl.element().cast(pl.Enum(WORDS), strict=False))
    texts = words.list.eval(pl.element().to_physical()).list.mean()
    keys = [as_numbers(cells.str.replace(",", ".")), texts, cells]
    return cells.gather(next((key for key in keys if key.count()), cells).arg_sort())
