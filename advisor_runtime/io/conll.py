"""CoNLL files: a word on each line with its tag last, and an empty line after each sentence."""

import io
import itertools
import re
from pathlib import Path

import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.utils.errors import InputError, UnclearError

from .formats import encoding_of, open_bytes

ENDING = r"(?i)\.(conll\w*|iob2?|bio|bioes|bmes)(\.gz)?$"
UNIVERSAL = [
    "position",
    "token",
    "lemma",
    "upos",
    "xpos",
    "feats",
    "head",
    "deprel",
    "deps",
    "misc",
]
NEW_DOCUMENT = r"^(-DOCSTART-|#\s*newdoc\b|#begin document)"
_LINE, _CELLS = pl.col("line"), pl.col("cells")


def read_lines(path: Path, encoding: str | None, most: int | None = None) -> pl.DataFrame:
    """Each line with its number, and its cells: between tabs if it has any, else between spaces."""
    try:
        with io.TextIOWrapper(open_bytes(path), encoding_of(path, encoding)) as file:
            texts = pl.Series("line", list(itertools.islice(file, most)), pl.String)
    except LookupError:
        raise UnclearError(f'"{encoding}" is not an encoding, as cp1252 is.', "encoding") from None
    texts = texts.str.strip_prefix("\ufeff").str.strip_chars_end(" \t\n")
    cells = pl.when(_LINE.str.contains("\t")).then(_LINE.str.split("\t"))
    lines = texts.to_frame().with_row_index(ROW, 1)
    return lines.with_columns(cells=cells.otherwise(_LINE.str.extract_all("[^ ]+")))


def looks_tagged(lines: pl.DataFrame) -> bool:
    """Whether a file is plainly CoNLL, whatever it is called."""
    lines = lines.filter(~_LINE.str.starts_with("#"))
    words = lines.filter(_LINE != "")["line"]
    tagged = words.str.contains(r"[ \t](O|[BIES]-\S+)$|^\d+(\t[^\t]*){8}\t(_|\S+=\S+)$")
    return len(lines) - len(words) > 1 and tagged.sum() > 0.9 * len(words)


def is_named_conll(path: Path) -> bool:
    """Whether a file's ending says CoNLL."""
    return bool(re.search(ENDING, path.name))


def parse(lines: pl.DataFrame, path: Path) -> pl.DataFrame:
    """A row for each word: any document, its sentence and position, and the file's own cells."""
    opens = _LINE.str.contains(NEW_DOCUMENT)
    lines = lines.with_columns(document=opens.cum_sum(), sentence=(opens | (_LINE == "")).cum_sum())
    lines = lines.filter(~opens, _LINE != "")
    if lines.is_empty():
        raise InputError(f"{path} holds no words. Put one on each line, followed by its tag.")
    plain = lines.filter(~_LINE.str.starts_with("#"))
    width = int((plain if len(plain) else lines)["cells"].list.len().mode().sort()[-1])
    lines = lines.filter(~_is_comment(width, plain["cells"].list.last().unique()))
    if len(odd := lines.filter(_CELLS.list.len() != width)):
        raise InputError(
            f'{path}, line {odd[ROW][0]} is "{odd["line"][0][:40]}", where most lines have {width} '
            f"cell{'s' * (width > 1)}. Put one word on each line, and give all the same columns."
        )
    words = lines.select("document", "sentence", *_columns(lines, width))
    words = words.filter(pl.col("position").str.contains(r"^\d+$"))  # 3-4 only joins two words
    numbered = words.with_columns(pl.col("document", "sentence").rank("dense").cast(pl.String))
    return numbered.drop(["document"] * (words["document"].n_unique() < 2))


def _is_comment(width: int, tags: pl.Series) -> pl.Expr:
    """A hashtag is a word, and so is # itself when a tag follows it."""
    marked, alone = _LINE.str.starts_with("#"), _CELLS.list.first() == "#"
    leading = (~marked).cum_sum().over("sentence") == 0
    misfit = _CELLS.list.len() != width
    untagged = ~_CELLS.list.last().is_in([*tags, "#"])
    return marked & ((misfit & (leading | alone)) | (leading & alone & untagged))


def _columns(lines: pl.DataFrame, width: int) -> list[pl.Expr]:
    cells = [_CELLS.list.get(at).str.strip_chars(" ") for at in range(width)]
    numbered = lines["cells"].list.first().str.contains(r"^\d+([-.]\d+)?$").all()
    if numbered and width == len(UNIVERSAL):
        return [
            (cell if name == "token" else cell.replace("_", None)).alias(name)
            for name, cell in zip(UNIVERSAL, cells, strict=True)
        ]
    if not (numbered and width > 2):
        cells.insert(0, pl.int_range(1, pl.len() + 1).over("sentence").cast(pl.String))
    names = ["position", "token", *(f"column_{at}" for at in range(2, len(cells) - 1)), "tag"]
    return [cell.alias(name) for name, cell in zip(names, cells, strict=False)]
