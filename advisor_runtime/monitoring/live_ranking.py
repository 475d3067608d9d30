"""The live score of a ranker: its NDCG on new lists."""

from dataclasses import replace
from typing import cast

import numpy as np

from advisor_runtime import settings as core
from advisor_runtime.data.labels import read_labels
from advisor_runtime.tasks.ranking.lists import Settings, as_matrix, lists_of
from advisor_runtime.tasks.ranking.metrics import ndcg_at

from .live_score import MIN_EACH, LiveScoring, compare, require
from .new_data import Labelled
from .verdict import Live


def outcome_columns(settings: core.Settings) -> list[str]:
    """The columns that hold the outcome."""
    return [*settings.target, cast(Settings, settings).query]


def judge(new: Labelled) -> list[Live]:
    """Score the lists whose rows differ in relevance."""
    settings = cast(Settings, new.settings)
    metric, reported = new.reported([replace(ndcg_at(settings.top, "ndcg"), meaning="")])
    relevance = read_labels(new.data.table, settings).values
    known = np.flatnonzero(
        (relevance >= 0) & new.data.table[settings.query].is_not_null().to_numpy()
    )
    require(len(known), MIN_EACH, "judged rows")
    y = as_matrix(relevance[known], lists_of(new.data.table[known], settings))
    terms = metric.terms(y, new.added["score"].to_numpy()[known])
    require(round(terms[:, 1].sum()), MIN_EACH, "lists with an order to find")
    return [compare(metric, y, terms, new.units[known], reported)]


PLUGIN = LiveScoring(outcome_columns=outcome_columns, judge=judge)
