"""The live score of a ranker: its NDCG on new lists."""

from typing import cast

import numpy as np

from advisor_runtime.data.labels import read_labels
from advisor_runtime.metrics.metric import Metric
from advisor_runtime.metrics.ratios import ratio
from advisor_runtime.tasks.ranking.metrics import Settings, gains, is_graded, lists_of, ndcg

from .live_score import MIN_EACH, LiveScoring, compare, require
from .new_data import Labelled
from .verdict import Live


def outcome_columns(settings: Settings) -> list[str]:
    """The columns that hold the outcome."""
    return [*settings.target, settings.query]


def judge(new: Labelled) -> list[Live]:
    """Score the lists whose rows differ in relevance."""
    settings = cast(Settings, new.settings)
    y = read_labels(new.data.table, settings).values
    known = np.flatnonzero((y >= 0) & new.data.table[settings.query].is_not_null().to_numpy())
    require(len(known), MIN_EACH, "judged rows")
    lists, scores = lists_of(new.data.table[known], settings), new.added["score"].to_numpy()
    terms = ndcg(lists, gains(y[known], is_graded(y[known])), scores[known], settings.top)
    require(round(terms[:, 1].sum()), MIN_EACH, "lists with an order to find")
    metric = Metric("ndcg", f"NDCG@{settings.top}", "", "higher", ratio)
    return [compare(metric, terms, terms, new.units[known], new.reported)]


PLUGIN = LiveScoring(outcome_columns=outcome_columns, judge=judge)
