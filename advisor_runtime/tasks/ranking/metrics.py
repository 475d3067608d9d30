"""Normalised discounted cumulative gain (NDCG): how near the top the best rows were put."""

import numpy as np
import polars as pl

from advisor_runtime.metrics.metric import Metric
from advisor_runtime.metrics.ratios import ratio
from advisor_runtime.utils.arrays import Floats

from .lists import GAIN, LIST


def ndcg_at(k: int, name: str | None = None) -> Metric:
    """NDCG over the first `k` places of each list. It is called ndcg_at_K, unless it is named."""
    places = "first place" if k == 1 else f"top {k}, earlier places counting more"
    return Metric(
        name or f"ndcg_at_{k}",
        f"NDCG@{k}",
        f"The worth of a list's {places}, as a share of the best possible.",
        "higher",
        ratio,
        per_fold=lambda y, scores: ndcg(y[:, LIST], y[:, GAIN], scores, k),
    )


def ndcg(lists: Floats, gain: Floats, scores: Floats, top: int) -> Floats:
    """Each row's share of its list's NDCG, and of the count of lists that have an order to find.

    Rows with equal scores share their places, so the order of the file earns nothing.

    >>> ndcg(np.array([0, 0]), np.array([0.0, 1]), np.array([5.0, 5]), top=1).sum(axis=0).tolist()
    [0.5, 1.0]
    """

    def earned(by: str) -> pl.Expr:
        place = pl.col(by).rank("ordinal", descending=True).over("list")
        return (place <= top) / (place + 1).log(2)

    gained, ordered = pl.col("gain"), (pl.col("gain").n_unique() > 1).over("list")
    rows = pl.DataFrame({"list": lists, "gain": gain, "score": scores})
    rows = rows.with_columns(weight=earned("score"), ideal=earned("gain"))
    rows = rows.with_columns(pl.col("weight").mean().over("list", "score"))
    found = ((gained * pl.col("weight")).sum() / (gained * pl.col("ideal")).sum()).over("list")
    each = ordered / pl.len().over("list")
    return np.asarray(rows.select(part=found.fill_nan(0) * each, whole=each).to_numpy())
