"""What every tagger does, and the simplest one."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
import polars as pl
from pydantic import Field, model_validator

from advisor_runtime import settings as core
from advisor_runtime.data.dataset import Data
from advisor_runtime.features.tokens import BETWEEN, SENTENCE, words_of
from advisor_runtime.utils.arrays import Floats, Ints


class Settings(core.Settings):
    """`text` names the column of words, `inputs.series` their sentence, and `target` their tags."""

    target: core.Names = Field(min_length=1, max_length=1)
    text: core.Names = Field(["token"], min_length=1, max_length=1)

    @model_validator(mode="before")
    @classmethod
    def _name_the_sentence(cls, values: dict[str, Any]) -> dict[str, Any]:
        inputs = values.get("inputs") or {}
        return values | {"inputs": {"series": ["sentence"]} | inputs}


class Tagger(ABC):
    """A rung of the ladder. Its rows are sentences."""

    NAME: ClassVar[str]
    ABOUT: ClassVar[str]
    skipped = 0  # sentences that it was given, and had no time for

    @classmethod
    @abstractmethod
    def fit(cls, train: Data, held_out: Data, settings: Any) -> Self:
        """Learn from `train`. `held_out` may only say when to stop."""

    def refit(self, everything: Data, settings: Any) -> Self:
        """A tagger like this one that has learned from every sentence."""
        return self.fit(everything, everything.take(np.arange(0)), settings)

    @abstractmethod
    def tag(self, words: pl.DataFrame) -> pl.DataFrame:
        """Give each word a `prediction`, and as its `score` the chance that this is right."""

    def predict(self, table: pl.DataFrame) -> Floats:
        """The scores of all words in some sentences."""
        return self.tag(words_of(table))["score"].to_numpy()


def drawn(sentences: Data, words: float, seed: int) -> Ints:
    """The positions of a random choice of sentences, with up to about so many words."""
    sizes = sentences.table[SENTENCE].str.count_matches(BETWEEN).to_numpy() + 1
    order = np.random.default_rng(seed).permutation(len(sizes))
    return np.sort(order[np.cumsum(sizes[order]) - sizes[order] < words])


def at_most(sentences: Data, words: float, seed: int) -> Data:
    """Those sentences."""
    return sentences.take(drawn(sentences, words, seed))


@dataclass(frozen=True)
class Lookup(Tagger):
    """The trivial guess."""

    NAME = "guess"
    ABOUT = "each word's most frequent tag"

    known: pl.DataFrame
    otherwise: tuple[str, float]

    @classmethod
    def fit(cls, train: Data, held_out: Data, settings: Any) -> Self:
        words = words_of(train.table, settings.target[0])
        # Words that occur once are the best guide to those that never did.
        rare = words.filter(pl.len().over("word") == pl.len().over("word").min())
        _, tag, share = _commonest(rare.with_columns(word=pl.lit(""))).row(0)
        return cls(_commonest(words), (tag, share))

    def tag(self, words: pl.DataFrame) -> pl.DataFrame:
        found = words.select("word").join(self.known, "word", "left", maintain_order="left")
        tag, share = self.otherwise
        return found.select(pl.col("prediction").fill_null(tag), pl.col("score").fill_null(share))


def _commonest(words: pl.DataFrame) -> pl.DataFrame:
    counts = words.group_by("word", "tag").len().sort("len", "tag", descending=True)
    share = (pl.col("len").first() + 1) / (pl.col("len").sum() + 2)
    return counts.group_by("word").agg(prediction=pl.col("tag").first(), score=share)
