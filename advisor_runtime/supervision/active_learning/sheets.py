"""The batch as a spreadsheet: writing it out, and reading it back filled in."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import polars as pl

from advisor_runtime import settings as core
from advisor_runtime.columns.cells import ROW, as_keys, as_numbers, as_text
from advisor_runtime.columns.privacy import ALIAS
from advisor_runtime.columns.reader import Reader
from advisor_runtime.data.dataset import Data, cased_in, cell_keys
from advisor_runtime.io.tables import open_table
from advisor_runtime.io.writing import write_csv
from advisor_runtime.project.predicting import beside
from advisor_runtime.settings import Column
from advisor_runtime.supervision.classes import is_binary, revealed
from advisor_runtime.utils.errors import InputError, UnclearError, did_you_mean, listed

from .ledger import row_ids
from .settings import Settings

ID, SKIP = "label_id", "skip"
MAX_FAULTS = 20


def write_sheet(path: Path, ids: pl.Series, target: str, cells: pl.DataFrame) -> None:
    """Write ids, an empty column to fill in, and the rows. A guess would sway the labeller."""
    front = pl.DataFrame([ids.alias(ID), ids.clear(len(ids)).alias(target)])
    shown = cells.drop(ROW, target, strict=False)
    shown = shown.with_columns(pl.col(pl.String).str.replace_all(r"[\r\n]+", " "))
    write_csv(iter([beside(front, shown)]), path)


def read_sheet(
    path: Path, asked: set[str], known: pl.Series, settings: Settings
) -> dict[str, str | None]:
    """Return each filled-in label by id, or name every line that is at fault."""
    table = _open(path)
    try:
        names = core.find_columns([ID, settings.target[0]], table.columns[1:], "`label`")
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    ids, words = as_text(table[names[0]]), as_text(table[names[1]])
    skipped = (as_keys(words) == SKIP).fill_null(False) & (SKIP not in as_keys(known))
    filled = words.set(skipped, None)
    if settings.quantity:
        filled, problems = _numbers(filled, settings)
    else:
        problems = _unknown_classes(filled, known, settings)
    labels: dict[str, str | None] = {}
    faults, fold = [], str if _is_cased(settings) else str.casefold
    for line, key, word, label in zip(table[ROW], ids, words, filled, strict=True):
        if key not in asked:
            problem = f'"{key or ""}" is not the {ID} of a row that was asked for. Restore it.'
        elif word is None:
            continue
        elif word in problems:
            problem = problems[word]
        elif fold(str(labels.setdefault(key, label))) != fold(str(label)):
            problem = f"an earlier line gives {key} another label. Keep one."
        else:
            continue
        faults.append(f"{path}, line {line}: {problem}")
    if faults:
        if len(faults) > MAX_FAULTS:
            faults[MAX_FAULTS:] = [f"And {len(faults) - MAX_FAULTS} more."]
        end = "Correct the file and run `label` again. It and all earlier labels are as they were."
        raise InputError("\n".join([*faults, end]))
    return labels


def reread(
    folder: Path, data: Data, settings: Settings, columns: list[str]
) -> Iterator[tuple[str, str]]:
    """Each id in the batch files, with the id that its cells give as they are read today."""
    kinds = {name: data.columns[name] for name in columns if name in data.columns}
    for path in sorted(folder.glob("batch-*.csv")) if kinds else []:
        with suppress(InputError):  # a spreadsheet may have spoiled it
            sheet = _open(path).with_columns(pl.col(pl.String).str.replace(r"^'([-=+@])", "$1"))
            cells = Reader(sheet, settings).typed({ID: Column(kind="text")} | kinds)
            keys = pl.DataFrame(cell_keys(cells[n], c).fill_null("") for n, c in kinds.items())
            yield from zip(cells[ID], row_ids(keys), strict=True)


def _is_cased(settings: Settings) -> bool:
    return settings.target[0] in cased_in(settings)


def _open(path: Path) -> pl.DataFrame:
    try:
        return open_table(path, core.Settings()).whole()
    except UnclearError as error:
        raise InputError(f"{error.cause} Save the labelled sheet alone, as UTF-8 CSV.") from None


def _numbers(words: pl.Series, settings: Settings) -> tuple[pl.Series, dict[str, str]]:
    first, second = (as_numbers(words, (settings.decimal == "comma") != other) for other in (0, 1))
    numbers = first.fill_null(second)
    wrong = numbers.is_null() | ((numbers < 0) & (settings.output == "count"))
    problems = {
        word: f'"{word}" is not a {settings.output}. Give one, or write {SKIP}.'
        for word in words.filter(wrong).drop_nulls()
    }
    return as_text(numbers), problems


def _unknown_classes(words: pl.Series, known: pl.Series, settings: Settings) -> dict[str, str]:
    """Until two classes are known, the commonest new words are taken to be the classes."""
    words = words.drop_nulls()
    known = revealed(known, words)
    names = dict(zip(as_keys(known, _is_cased(settings)), known, strict=True))
    keys = dict(zip(words, as_keys(words, _is_cased(settings)), strict=True))
    if len(names) < 2:
        most = 2 if is_binary(settings) else len(keys) + 1
        for word, _ in Counter(words).most_common():
            if len(names) < most:
                names.setdefault(keys[word], word)
    shown = [name for name in names.values() if not name.startswith(ALIAS)]
    hidden = ["a class that spec.yaml withholds"] if len(shown) < len(names) else []
    return {
        word: f'"{word}" is not a class.{did_you_mean(word, shown)} Write '
        f"{listed([*shown, *hidden, SKIP], 20, 'or')}, or add it to `classes` in spec.yaml."
        for word, key in keys.items()
        if key not in names or word.startswith(ALIAS)
    }
