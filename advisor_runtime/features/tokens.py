"""Rows of words become sentences: what a tagger reads, and what a split keeps whole."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data, Encoder, Style
from advisor_runtime.io.tokens import files, open_data
from advisor_runtime.settings import Column, Settings
from advisor_runtime.utils.arrays import Ints
from advisor_runtime.utils.errors import InputError, listed

from .inputs import Inputs

KINDS = ("text",)
# An example is a sentence, and the place in it of the word that is asked about.
SENTENCE, PLACE = "(sentence)", "(place)"
BETWEEN = "\t"  # stands between the words of a sentence, and between its tags
_NUMBER = "(number)"


def encoder(features: dict[str, Column], style: Style) -> Encoder:
    """Taggers describe words in their own ways, so no matrix is made here."""
    raise InputError("Words can only be tagged. Run `advisor update --set output=tags`.")


@dataclass(frozen=True)
class Sentences:
    """Neighbouring rows with the same id are one sentence. A blank id continues the one above."""

    word: str
    ids: list[str]
    whole = True

    @property
    def needs(self) -> dict[str, Column]:
        return dict.fromkeys([self.word, *self.ids], Column(kind="text"))

    def examples(self, rows: pl.DataFrame, source: Path | None) -> tuple[pl.DataFrame, Ints]:
        rows = self.numbered(rows)
        texts = rows.group_by(_NUMBER, maintain_order=True).agg(_joined(self.word))[self.word]
        places = pl.int_range(pl.len()).over(_NUMBER).alias(PLACE)
        return rows.select(places, texts[rows[_NUMBER]].alias(SENTENCE)), np.arange(len(rows))

    def numbered(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Add the number of each row's sentence."""
        if len(rows) > 1 and not rows[self.word].count():
            raise InputError(f"{self.word} is blank in every row. Fill it, or name another `text`.")
        if len(torn := rows.filter(pl.col(self.word).str.contains(r"\S\r?\n.*[,;]"))):
            raise InputError(
                f"In row {torn[ROW][0]}, {self.word} runs over several lines, as when a quote is "
                'left open. In a CSV file, the word " is written as """".'
            )
        ids = pl.struct(pl.col(self.ids).forward_fill())
        return rows.with_columns(ids.rle_id().alias(_NUMBER))


def _joined(name: str) -> pl.Expr:
    return pl.col(name).fill_null("").str.replace_all(BETWEEN, " ").str.join(BETWEEN)


def arrange(data: Data, settings: Settings, source: Path | None) -> tuple[Data, Settings]:
    """Make a row of each sentence that is tagged throughout."""
    word, tag, split = settings.text[0], settings.target[0], settings.split
    own = settings.inputs.series
    rows = data.table.with_columns(
        pl.col(word, tag).cast(pl.String), pl.col(split.group).forward_fill()
    )
    layout = Sentences(word, own)
    # Sentences may be counted afresh in each document, and then it takes both to tell them apart.
    finer = replace(layout, ids=list(dict.fromkeys([*own, *split.group])))
    if finer.numbered(rows)[_NUMBER][-1] > layout.numbered(rows)[_NUMBER][-1]:
        layout = finer
    rows = layout.numbered(rows)
    if rows[_NUMBER][-1] > max(0.9 * len(rows), 2 * rows.n_unique(layout.ids)):
        raise InputError(
            f"The rows of each {listed(own)} are scattered. Sort the file so that the words of a "
            "sentence stand together and in order, or name the right column as `sentence`."
        )
    tagged, notes = _fully_tagged(rows, tag)
    sentences = tagged.group_by(_NUMBER, maintain_order=True).agg(
        _joined(word), _joined(tag), pl.exclude(word, tag).first(ignore_nulls=True)
    )
    sentences = sentences.with_columns(
        *(pl.col(_NUMBER).alias(name) for name in own if split.group == [name]),
        pl.col(word).alias(SENTENCE),
        pl.lit(0).alias(PLACE),
    )
    unused = {name: "a tagger reads only the words" for name in data.features if name != word}
    return replace(
        data,
        table=sentences.drop(_NUMBER),
        features=[word],
        left_out={n: why for n, why in (data.left_out | unused).items() if n != word},
        findings=[finding for finding in data.findings if finding.id != "duplicate_rows"],
        notes=[*data.notes, *notes],
        layout=layout,
    ), settings


def _fully_tagged(rows: pl.DataFrame, tag: str) -> tuple[pl.DataFrame, list[str]]:
    """A blank is not read as "outside": nobody may have looked at that word."""
    tagged = rows.filter(pl.col(tag).is_not_null().all().over(_NUMBER))
    if tagged.is_empty():
        raise InputError(f"No sentence has a {tag} for every word. Tag any plain word with O.")
    if len(tagged) == len(rows):
        return tagged, []
    dropped = rows[_NUMBER].n_unique() - tagged[_NUMBER].n_unique()
    first = rows.filter(pl.col(tag).is_null())[ROW][0]
    return tagged, [f"Sentences left out for a blank {tag}: {dropped:,}, the first at row {first}."]


def words_of(sentences: pl.DataFrame, tag: str | None = None) -> pl.DataFrame:
    """A row for each word: the position of its `sentence`, the `word`, and any `tag`."""
    names = {"word": SENTENCE} | ({"tag": tag} if tag else {})
    lists = sentences.select(**{new: pl.col(old).str.split(BETWEEN) for new, old in names.items()})
    if tag:  # `check` scrambles tags between sentences, so they are cut or repeated to fit
        places = pl.int_ranges(pl.col("word").list.len()) % pl.col("tag").list.len()
        lists = lists.with_columns(pl.col("tag").list.gather(places))
    return lists.with_row_index("sentence").explode(list(names))


INPUTS = Inputs("tokens", KINDS, encoder, open_data, arrange, files=files)
