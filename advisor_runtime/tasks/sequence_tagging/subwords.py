"""Cutting words into the pieces that a pretrained model knows, and sentences into windows."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from advisor_runtime.utils.arrays import Ints

WORD_PIECES = 4  # of a longer word, such as a link, only both ends are read
WINDOW = 160  # pieces
BUNDLE = 192  # pieces that go through the network together


@dataclass(frozen=True)
class Pieces:
    """The pieces of all words, end to end. Each word is tagged in exactly one window."""

    ids: Ints
    word: Ints  # that each piece is part of
    window: Ints  # that tags each word
    starts: Ints  # of each window, which has context on both sides if it is part of a sentence
    ends: Ints
    edges: tuple[list[int], list[int]]  # what the model expects before and after a text

    @classmethod
    def of(cls, words: pl.DataFrame, tokenizer: Any, limit: int) -> "Pieces":
        """`limit` is the most pieces that the model can read at once."""
        distinct, which = words["word"].unique().sort(), words["word"].rank("dense") - 1
        spaced = (" " + distinct.str.head(100)).to_list()
        cut = tokenizer(spaced, add_special_tokens=False)["input_ids"]
        lists = pl.Series([_ends(ids) or [tokenizer.unk_token_id or 0] for ids in cut])[which]
        sizes = lists.list.len().cast(pl.Int64)
        edges = _edges(tokenizer)
        room = min(WINDOW, limit) - sum(map(len, edges)) - WORD_PIECES
        margin = room // 8

        spread = pl.DataFrame([words["sentence"], sizes.cum_sum().alias("end")])
        spread = spread.with_columns(start=pl.col("end") - sizes)
        start, end = pl.col("start"), pl.col("end")
        opens, closes = start.min().over("sentence"), end.max().over("sentence")
        window = pl.struct("sentence", (start - opens) // (room - 2 * margin)).rle_id()
        spread = spread.select(
            start=pl.max_horizontal(start - margin, opens),
            end=pl.min_horizontal(end + margin, closes),
            window=window.cast(pl.Int64),
        )
        windows = spread.group_by("window", maintain_order=True).agg(start.min(), end.max())
        word = np.repeat(np.arange(len(words)), sizes)
        bounds = windows["start"].to_numpy(), windows["end"].to_numpy()
        return cls(lists.explode().to_numpy(), word, spread["window"].to_numpy(), *bounds, edges)

    def bundles(self, size: int = BUNDLE) -> list[Ints]:
        """Windows of like length, so that little time is spent on padding."""
        lengths = self.ends - self.starts + sum(map(len, self.edges))
        order = np.argsort(lengths, kind="stable")
        return np.split(order, np.flatnonzero(np.diff(np.cumsum(lengths[order]) // size)) + 1)

    def grid(self, windows: Ints) -> tuple[Ints, Ints]:
        """A row of pieces for each window, and the word to tag at each; -1 where there is none."""
        before, after = self.edges
        width = (self.ends - self.starts)[windows].max() + len(before) + len(after)
        ids, words = np.full((2, len(windows), width), -1)
        for row, window in enumerate(windows):
            at = slice(self.starts[window], self.ends[window])
            text = [*before, *self.ids[at], *after]
            ids[row, : len(text)] = text
            own = np.where(self.window[self.word[at]] == window, self.word[at], -1)
            words[row, len(before) : len(before) + len(own)] = own
        return ids, words


def _ends(ids: list[int]) -> list[int]:
    return ids if len(ids) <= WORD_PIECES else [*ids[: WORD_PIECES - 1], ids[-1]]


def _edges(tokenizer: Any) -> tuple[list[int], list[int]]:
    text = tokenizer("a", return_special_tokens_mask=True)
    own = np.flatnonzero(np.array(text["special_tokens_mask"]) == 0)
    return text["input_ids"][: own[0]], text["input_ids"][own[-1] + 1 :]
