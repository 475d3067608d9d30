"""Scoring tagged sentences. Each score is one total over another, summed over sentences."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from advisor_runtime.metrics.metric import Metric
from advisor_runtime.metrics.ratios import ratio
from advisor_runtime.utils.arrays import Floats

from .spans import spans_of

EVERY = pl.lit(True)


def _metric(name: str, label: str, meaning: str) -> Metric:
    return Metric(name, label, meaning, "higher", ratio)


F1 = _metric("f1", "F1", "Precision and recall in one number. A span counts only if exactly right.")
PRECISION = _metric(
    "precision", "Precision", "Of the spans that it marks, the share that are right."
)
RECALL = _metric("recall", "Recall", "Of the true spans, the share that it finds.")
ACCURACY = _metric("accuracy", "Accuracy", "The share of words that get the right tag.")


@dataclass(frozen=True)
class Marked:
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

    @property
    def headline(self) -> Metric:
        """Accuracy would flatter a model of spans, since most words are outside any."""
        return F1 if self.by_span else ACCURACY

    def terms(self, metric: Metric, among: pl.Expr = EVERY) -> Floats:
        """Each sentence's share of the two totals, counting only some items."""
        items = self.items.filter(among)
        count = int(self.words["sentence"][-1]) + 1
        sentence, true, claimed = (items[n].to_numpy() for n in ("sentence", "true", "claimed"))
        whole = {F1: true / 2 + claimed / 2, PRECISION: claimed}.get(metric, true)
        return np.column_stack([np.bincount(sentence, x, count) for x in (true & claimed, whole)])


def shortfall(terms: Floats) -> Floats:
    """Each sentence's part in minus the score, so that `choose` can weigh a lead against noise."""
    part, whole = terms.T
    total = max(whole.sum(), 1)
    score = part.sum() / total
    return np.asarray(-score / len(terms) - (part - score * whole) / total)
