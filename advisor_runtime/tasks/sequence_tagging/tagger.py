"""The interface of a tagger, the most-frequent-tag baseline, and a classifier of single words."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import polars as pl
from pydantic import Field, model_validator
from sklearn.base import BaseEstimator, clone
from sklearn.feature_extraction import DictVectorizer

from advisor_runtime import settings as core
from advisor_runtime.data.dataset import Data
from advisor_runtime.features.tokens import BETWEEN, SENTENCE, words_of
from advisor_runtime.utils.arrays import Floats, Ints

# Expressions over the columns `word` and `sentence`, by the name of the feature.
WordFeatures = Callable[[], dict[str, pl.Expr]]


class Settings(core.Settings):
    """`text` names the column of words, `inputs.series` their sentence, and `target` their tags."""

    target: core.Names = Field(min_length=1, max_length=1)
    text: core.Names = Field(["token"], min_length=1, max_length=1)

    @model_validator(mode="before")
    @classmethod
    def _name_the_sentence(cls, values: dict[str, Any]) -> dict[str, Any]:
        inputs = values.get("inputs") or {}
        return values | {"inputs": {"series": ["sentence"]} | inputs}


@dataclass(frozen=True)
class TrainingSentences:
    """All that a tagger may learn from. A row is a sentence."""

    train: Data
    validation: Data  # may only say when to stop; empty in the last fit
    settings: Settings
    name: str = "tagger"  # of this fit, for progress and checkpoints

    def words(self, sentences: Data | None = None) -> pl.DataFrame:
        """The `sentence`, `word` and `tag` of each word; by default, of all those to train on."""
        table = (self.train if sentences is None else sentences).table
        return words_of(table, self.settings.target[0])


class Tagger(BaseEstimator, ABC):  # type: ignore[misc]
    """An estimator that labels each word of a sentence."""

    skipped_ = 0  # sentences that `max_words` kept out of the fit
    calibration_: Callable[[Floats], Floats] | None = None  # of the scores that `predict` writes

    @abstractmethod
    def fit(self, training: TrainingSentences) -> Self:
        """Learn from the training sentences."""

    def refit(self, training: TrainingSentences) -> Self:
        """Another tagger like this fitted one, which has learned from every sentence."""
        again: Self = clone(self).fit(training)
        return again

    @abstractmethod
    def tag(self, words: pl.DataFrame) -> pl.DataFrame:
        """Give each `word` a `prediction`, and as its `score` the probability that it is right."""

    def predict(self, table: pl.DataFrame) -> Any:
        """The tags of each sentence, joined."""
        words = words_of(table)
        return by_sentence(words.with_columns(self.tag(words)["prediction"]), "prediction")


def by_sentence(words: pl.DataFrame, column: str) -> Any:
    """An array with one string for each sentence: its words' values in a column, joined."""
    joined = words.group_by("sentence", maintain_order=True).agg(pl.col(column).str.join(BETWEEN))
    return joined[column].to_numpy()


def drawn(sentences: Data, words: float, seed: int) -> Ints:
    """The positions of a random choice of sentences, with up to about so many words."""
    sizes = sentences.table[SENTENCE].str.count_matches(BETWEEN).to_numpy() + 1
    order = np.random.default_rng(seed).permutation(len(sizes))
    return np.sort(order[np.cumsum(sizes[order]) - sizes[order] < words])


def at_most(sentences: Data, words: float, seed: int) -> Data:
    """Those sentences."""
    return sentences.take(drawn(sentences, words, seed))


def neighbour(feature: pl.Expr, step: int) -> pl.Expr:
    """A feature of the word that is `step` places further on in the same sentence."""
    same = pl.col("sentence").shift(-step) == pl.col("sentence")
    return pl.when(same).then(feature.shift(-step)).otherwise(pl.lit("(edge)"))


def indicators(words: pl.DataFrame, features: WordFeatures) -> pl.DataFrame:
    """Each word's `sentence`, and its `features` as strings such as last2=ed. They see no tag."""
    named = pl.concat_list(
        f"{name}=" + value.cast(pl.String).fill_null("") for name, value in features().items()
    )
    return words.lazy().select("sentence", "word").select("sentence", features=named).collect()


class MostFrequentTag(Tagger):
    """The trivial baseline: each word's most frequent tag."""

    def fit(self, training: TrainingSentences) -> Self:
        words = training.words()
        # Words that occur once are the best guide to those that never did.
        rare = words.filter(pl.len().over("word") == pl.len().over("word").min())
        self.known_ = _commonest(words)
        self.otherwise_ = _commonest(rare.with_columns(word=pl.lit(""))).row(0)[1:]
        return self

    def tag(self, words: pl.DataFrame) -> pl.DataFrame:
        found = words.select("word").join(self.known_, "word", "left", maintain_order="left")
        tag, share = self.otherwise_
        return found.select(pl.col("prediction").fill_null(tag), pl.col("score").fill_null(share))


def _commonest(words: pl.DataFrame) -> pl.DataFrame:
    counts = words.group_by("word", "tag").len().sort("len", "tag", descending=True)
    share = (pl.col("len").first() + 1) / (pl.col("len").sum() + 2)
    return counts.group_by("word").agg(prediction=pl.col("tag").first(), score=share)


class WordClassifier(Tagger):
    """Tags each word alone, by a classifier that takes sparse columns and has `predict_proba`."""

    def __init__(self, classifier: Any, features: WordFeatures, max_words: int = 300_000) -> None:
        self.classifier, self.features, self.max_words = classifier, features, max_words

    def fit(self, training: TrainingSentences) -> Self:
        used = at_most(training.train, self.max_words, training.settings.seed)
        words, self.vectorizer_ = training.words(used), DictVectorizer()
        x = self.vectorizer_.fit_transform(self._rows(words))
        self.classifier_ = clone(self.classifier).fit(_narrowed(x), words["tag"].to_numpy())
        self.skipped_ = len(training.train) - len(used)
        return self

    def tag(self, words: pl.DataFrame) -> pl.DataFrame:
        x = _narrowed(self.vectorizer_.transform(self._rows(words)))
        probabilities = self.classifier_.predict_proba(x)
        tags = pl.Series(list(self.classifier_.classes_))[probabilities.argmax(axis=1)]
        return pl.DataFrame({"prediction": tags, "score": probabilities.max(axis=1)})

    def _rows(self, words: pl.DataFrame) -> Iterator[dict[str, int]]:
        lists = indicators(words, self.features).select("features")
        return (dict.fromkeys(names, 1) for (names,) in lists.iter_rows())


def _narrowed(x: Any) -> Any:
    """Many estimators refuse a sparse matrix with 64-bit indices."""
    x.indices, x.indptr = x.indices.astype(np.int32), x.indptr.astype(np.int32)
    return x
