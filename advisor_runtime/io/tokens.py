"""Words as a table with a row for each: from CoNLL files, from a table, or a folder of either."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.columns.names import hints
from advisor_runtime.settings import Column, Settings, find_columns, name_key
from advisor_runtime.utils.errors import InputError, UnclearError

from . import conll
from .header import drop_filler, name_columns
from .tables import WORKBOOKS, Batches, Table, naming_faults, open_table

TABLES = (".csv", ".parquet", ".pq", ".jsonl", ".ndjson", ".json", *WORKBOOKS)
WORD = r"(tokens?|words?|form|text)$"
TAG = r"(tags?|labels?|ner|bio|iob|upos)$"
SENTENCE = "sentences?|sent|sid|sentenceid|utterance|seq|sequence"
DOCUMENT = r"(documents?|doc|docid|article|note|report)( (id|idx|no|nr|num|number|name))?$"
SIDES = {"train": "train", "validation": "dev|val|valid|validation|testa", "test": "test|testb"}
MIN_DOCUMENTS = 20  # with fewer, a test on whole documents would rest on two or three
LONE_SENTENCE = 200  # words; a table this short may be one sentence


class Words(Table):
    """A table that has no footer, since "Total" is a word like any other."""

    def batches(self) -> Batches:
        with naming_faults(self.path):
            rows = [drop_filler(batch, ruled=False) for batch in self.source()]
        if not sum(map(len, rows)):
            raise InputError(f"{self.path} has a header and no rows. Export it again with rows.")
        yield pl.concat(rows)


def is_conll(path: Path, encoding: str | None) -> bool:
    """Whether a file, or any in a folder, is CoNLL beyond doubt."""
    if path.is_dir():
        return any(is_conll(inner, encoding) for inner in _files_in(path))
    if path.is_file() and not conll.is_named_conll(path) and not _is_table(path):
        with suppress(InputError), naming_faults(path):
            return conll.looks_tagged(conll.read_lines(path, encoding, 500))
    return conll.is_named_conll(path)


def open_data(path: Path, settings: Settings) -> Table:
    """Open the words, and say which columns hold the word, its sentence and its tag."""
    table = _open_folder(path, settings) if path.is_dir() else _open_file(path, settings)
    rows = table.whole()
    roles = {"text": _word_column(rows, settings), "target": _tag_column(rows, settings)}
    if not (sentence := _sentence_column(rows, settings, list(roles.values()))):
        sentence, rows = "sentence", rows.with_columns(sentence=_between_gaps(rows, path))
    roles["sentence"] = sentence
    # A model trained on one layout takes the other, so columns get the names that it knows.
    asked = {"text": settings.text, "sentence": settings.inputs.series}
    taken = set(map(name_key, rows.columns))
    new = {roles[k]: v[0] for k, v in asked.items() if v and name_key(v[0]) not in taken}
    rows, roles = rows.rename(new), {role: new.get(name, name) for role, name in roles.items()}
    written = {name: table.written.get(old, old) for old, name in new.items()}
    written |= {name: spelled for name, spelled in table.written.items() if name not in new}

    documents = [name for name in rows.columns if hints(name, DOCUMENT)]
    groups = [name for name in documents if rows[name].n_unique() >= MIN_DOCUMENTS]
    implies = {"data_kind": "text", "output": "tags", "labels": "all"} | table.implies | roles
    implies["group"] = next(iter(groups), roles["sentence"])
    plain = [*table.known, *documents, *roles.values()]
    known = {name: Column(kind="text") for name in rows.columns if name in plain}
    implies = {question: answer for question, answer in implies.items() if answer}
    names = rows.drop(ROW).columns
    return Words(path, names, lambda: [rows], table.separator, written, set(), known, implies)


def files(path: Path, settings: Settings) -> list[Path]:
    """All that the data consists of."""
    return _files_in(path) if path.is_dir() else [path]


def _is_table(path: Path) -> bool:
    name = re.sub(r"\.(gz|bz2|xz|zip)$", "", path.name.lower())
    return name.endswith((*TABLES, ".feather", ".sav", ".dta", ".sas7bdat", ".xpt"))


def _open_file(path: Path, settings: Settings) -> Table:
    if path.is_file() and not _is_table(path):
        with naming_faults(path):
            lines = conll.read_lines(path, settings.encoding)
        first = lines["line"][0] if len(lines) else ""
        if not _is_header(first, settings):
            return _open_conll(lines, path, settings)
        if not re.search("[,;|]", first):
            return _open_unquoted(lines, path)
    table = open_table(path, settings)
    return Words(path, table.names, table.source, table.separator, table.written)


def _is_header(line: str, settings: Settings) -> bool:
    """A sentence can open with "Word", so a header takes two usual names, or the target's."""
    named = set(map(name_key, [*settings.text, *settings.roles]))
    cells = [cell.strip('" ') for cell in re.split("[\t,;|]" if "\t" in line else "[ ,;|]", line)]
    usual = "|".join([WORD, TAG, SENTENCE, DOCUMENT, "id|pos"])
    known = sum(name_key(cell) in named or hints(cell, usual) for cell in cells)
    known += any(name_key(cell) in map(name_key, settings.target) for cell in cells[1:])
    return known > 1 and not line.startswith("#") and not re.search(r"\s[BIES]-\S+$", line)


def _open_conll(lines: pl.DataFrame, path: Path, settings: Settings) -> Table:
    rows = conll.parse(lines, path)
    own = "upos" if "upos" in rows.columns else "tag"
    if settings.target and name_key(settings.target[0]) not in rows.columns:
        rows = rows.rename({own: settings.target[0]}, strict=False)
    return _at_hand(path, rows)


def _at_hand(path: Path, rows: pl.DataFrame) -> Table:
    known = dict.fromkeys(rows.columns, Column(kind="text"))
    return Words(path, rows.columns, lambda: [rows.with_row_index(ROW, 1)], known=known)


def _open_unquoted(lines: pl.DataFrame, path: Path) -> Table:
    """Cells between tabs, where a lone quotation mark is a word and opens nothing."""
    header = [cell.strip('"') for cell in lines["cells"][0]]
    if len(long := lines.filter(pl.col("cells").list.len() > len(header))):
        raise InputError(f"{path}, row {long[ROW][0]} has more cells than the header. Correct it.")
    names = name_columns([cell or "unnamed_1" for cell in header], [], str(path))

    def cell(at: int) -> pl.Expr:
        text = pl.col("cells").list.get(at, null_on_oob=True).replace("", None)
        inner = text.str.extract(r'^"((?:[^"]|"")+)"$').str.replace_all('""', '"')
        return inner.fill_null(text)

    rows = lines[1:].select(ROW, *(cell(at).alias(name) for at, name in names.items()))
    return Words(path, list(names.values()), lambda: [rows], "\t")


def _side(path: Path) -> str | None:
    name = re.sub(r"\d", " ", path.name)
    return next((side for side, words in SIDES.items() if hints(name, words)), None)


def _files_in(folder: Path) -> list[Path]:
    """Those named for a side of the split, or failing that, all CoNLL files."""
    paths = [p for p in sorted(folder.iterdir()) if p.is_file() and not p.name.startswith(".")]
    paths = [path for path in paths if not hints(path.name, "predictions?|pred|out|py|md")]
    named = list(filter(conll.is_named_conll, paths))
    return list(filter(_side, named or paths)) or named


def _open_folder(folder: Path, settings: Settings) -> Table:
    """Join the files. Their names give the split, if one of them holds tags to test on."""
    if not (paths := _files_in(folder)):
        raise InputError(
            f"{folder} holds no file such as train.conll or train.csv. Give the path of a file."
        )
    tables = [open_data(path, settings) for path in paths]
    sides = [_side(t.path) if "target" in t.implies else None for t in tables]
    if "test" not in sides and "train" in sides:
        sides = ["test" if side == "validation" else side for side in sides]
    parts = []
    for table, side in zip(tables, sides, strict=True):
        ids = [n for n in table.names if n == table.implies["sentence"] or hints(n, DOCUMENT)]
        # Each file counts from 1, and a blank id continues the one above.
        rows = table.whole().drop(ROW).cast(pl.String)
        rows = rows.with_columns((f"{table.path.name}:" + pl.col(n)).alias(n) for n in ids)
        if not any(sides) and len(ids) == 1:
            rows = rows.with_columns(document=pl.lit(table.path.name))
        parts.append(rows.with_columns(split=pl.lit(side, pl.String)))
    rows = pl.concat(parts, how="diagonal")
    given = "test" in sides and len(set(sides) - {None}) > 1
    table = _at_hand(folder, rows if given else rows.drop("split"))
    known = {name: column for each in tables for name, column in each.known.items()}
    return replace(table, known=known, implies={"split": "split"} if given else {})


def _present(rows: pl.DataFrame, wanted: list[str]) -> list[str]:
    return [name for name in rows.columns if name_key(name) in map(name_key, wanted)]


def _word_column(rows: pl.DataFrame, settings: Settings) -> str:
    others = [name for name in rows.drop(ROW).columns if name not in _present(rows, settings.roles)]
    named = _present(rows, settings.text[:1]) or [name for name in others if hints(name, WORD)]
    if settings.text and not (settings.columns and named):
        return find_columns(settings.text[:1], rows.drop(ROW).columns, "`text`")[0]
    words = named or [name for name in others if _share_of_changes(rows[name]) > 0.5]
    if len(words) > 1:
        words = [name for name in words if rows[name].cast(pl.String).str.contains(r"\pL").any()]
        words = [name for name in words if _share_of_changes(rows[name]) > 0.5]
    if len(words) != 1:
        raise UnclearError("It is unclear which column holds the words.", "text", words or others)
    return words[0]


def _tag_column(rows: pl.DataFrame, settings: Settings) -> str:
    usual = [name for name in rows.columns if hints(name, TAG)][-1:]
    found = _present(rows, settings.target) if settings.target else usual
    return next((name for name in found if rows[name].count()), "")


def _sentence_column(rows: pl.DataFrame, settings: Settings, taken: list[str]) -> str:
    """The one that is named, or called so, or else the finest that runs in stretches."""
    others = [name for name in rows.drop(ROW).columns if name not in taken]
    if stated := _present(rows, settings.inputs.series[:1]):
        return stated[0]
    if settings.inputs.series and not settings.columns:
        return find_columns(settings.inputs.series, rows.drop(ROW).columns, "`sentence`")[0]
    called = [name for name in others if hints(name, SENTENCE)]
    runs = {name: _share_of_changes(rows[name]) for name in others}
    # An id is never taken up again, where a second column of tags keeps coming back to O.
    ids = [n for n in others if 1 / 1_000 < runs[n] < min(0.5, 2 * rows[n].n_unique() / len(rows))]
    found = [name for name in called if runs[name] < 0.5] or _present(rows, settings.split.group)
    return max(found or ids or called, key=runs.__getitem__, default="")


def _share_of_changes(cells: pl.Series) -> float:
    return float(cells.forward_fill().rle_id()[-1] / len(cells))


def _between_gaps(rows: pl.DataFrame, path: Path) -> pl.Series:
    sentences = (rows[ROW].diff() != 1).fill_null(True).cum_sum()
    if sentences[-1] == 1 and len(rows) > LONE_SENTENCE:
        raise UnclearError(
            f"{path} does not show where sentences end. Leave an empty row after each. Or add a "
            "column that numbers them and,",
            "sentence",
        )
    return sentences.cast(pl.String)
