"""Span-level precision, recall and F1, and accuracy by word.

The truth and the predictions have a string for each sentence: its tags, joined. A metric's terms
are three counts for each sentence: the items that are right, true and claimed.
"""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import polars as pl

from advisor_runtime.features.tokens import BETWEEN
from advisor_runtime.metrics.metric import Formula, Metric
from advisor_runtime.metrics.ratios import ratio
from advisor_runtime.utils.arrays import Floats

from .spans import spans_of

EVERY = pl.lit(True)


@dataclass(frozen=True)
class TaggedWords:
    """Words with their true `tag` and a `prediction`, in sentences that are counted from 0."""

    words: pl.DataFrame
    by_span: bool

    @cached_property
    def items(self) -> pl.DataFrame:
        """Every span or word that is `true` or `claimed`, with its sentence, `type` and `text`."""
        if self.by_span:
            true, claimed = (spans_of(self.words, name) for name in ("tag", "prediction"))
        else:
            true, claimed = (
                self.words.with_row_index("first").select(
                    "sentence", "first", type=name, text="word"
                )
                for name in ("tag", "prediction")
            )
        both = true.with_columns(true=True).join(
            claimed.with_columns(claimed=True), true.columns, "full", coalesce=True
        )
        return both.with_columns(pl.col("true", "claimed").fill_null(False)).sort("first", "type")

    def counts(self, among: pl.Expr = EVERY) -> Floats:
        """The terms of each sentence, counting only some items."""
        items = self.items.filter(among)
        count = int(self.words["sentence"][-1]) + 1
        sentence, true, claimed = (items[n].to_numpy() for n in ("sentence", "true", "claimed"))
        kinds = (true & claimed, true, claimed)
        return np.column_stack([np.bincount(sentence, kind, count) for kind in kinds])


def unjoined(y: Any, predicted: Any) -> pl.DataFrame:
    """A row for each word, with its `sentence`, `tag` and `prediction`."""
    both = pl.DataFrame({"tag": y.tolist(), "prediction": predicted.tolist()})
    lists = both.select(pl.all().str.split(BETWEEN)).with_row_index("sentence")
    return lists.explode("tag", "prediction")


def counts(by_span: bool, y: Floats, predicted: Floats) -> Floats:
    """The terms of some sentences."""
    return TaggedWords(unjoined(y, predicted).with_columns(word=pl.lit("")), by_span).counts()


def _right_over(true: float, claimed: float) -> Formula:
    totals = np.array([[1, 0], [0, true], [0, claimed]])
    return lambda y, terms, weights: ratio(y, terms @ totals, weights)


def span_f_beta(beta: float, name: str = "", label: str = "", meaning: str = "") -> Metric:
    """The F-score of exact spans, in which recall counts `beta` times as much as precision."""
    return Metric(
        name or f"f{beta:g}",
        label or f"F{beta:g}",
        meaning or "Precision and recall in one number. A span counts only if exactly right.",
        "higher",
        _right_over(1 - 1 / (1 + beta**2), 1 / (1 + beta**2)),
        per_fold=partial(counts, True),
    )


span_f1 = span_f_beta(1)
span_precision = span_f_beta(
    0, "precision", "Precision", "Of the spans that it marks, the share that are right."
)
span_recall = span_f_beta(np.inf, "recall", "Recall", "Of the true spans, the share that it finds.")
word_accuracy = Metric(
    "accuracy",
    "Accuracy",
    "The share of words that get the right tag.",
    "higher",
    _right_over(1, 0),
    per_fold=partial(counts, False),
)


def over_words(metric: Metric) -> Metric:
    """A metric of rows, such as one of scikit-learn's, with each word as a row."""

    def formula(y: Floats, predicted: Floats, weights: Floats) -> Floats:
        words = unjoined(y, predicted)
        codes = pl.concat([words["tag"], words["prediction"]]).rank("dense").to_numpy()
        true, given = np.split(codes.astype(float), 2)
        return metric.formula(true, given, weights[:, words["sentence"].to_numpy()])

    meaning = f"By word, with the tags as classes. {metric.meaning}"
    return Metric(metric.name, metric.label, meaning, metric.direction, formula)


def f1_loss(terms: Floats) -> Floats:
    """Each sentence's part in 1 - F1, by the delta method, so that a lead has a standard error.

    By word, as many items are claimed as are true, and this is the error rate.
    """
    right, whole = terms[:, 0], terms[:, 1:].mean(axis=1)
    total = max(whole.sum(), 1)
    score = right.sum() / total
    return np.asarray(1 - score - len(terms) * (right - score * whole) / total)
