"""Top-k metrics of suggestions: NDCG, recall and hit rate, each averaged over people."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from advisor_runtime.metrics.metric import Metric
from advisor_runtime.metrics.ratios import ratio
from advisor_runtime.utils.arrays import Floats, Ints, Mask
from advisor_runtime.utils.blame import blaming, caller

# Whether each of a person's k picks was a later like (a row for each person), and how many such
# likes each has, in; a value for each person out.
PerPerson = Callable[[Mask, Ints], ArrayLike]


@dataclass(frozen=True)
class TopK(Metric):
    """A metric of each person's first `k` suggestions."""

    k: int = field(kw_only=True)

    @classmethod
    def of(cls, name: str, k: int, value: PerPerson, label: str = "", meaning: str = "") -> "TopK":
        """From a function of the hits and the counts of likes, for which higher is better."""
        terms = partial(_terms, k, value, name, caller())
        return cls(name, f"{label or name}@{k}", meaning, "higher", ratio, per_fold=terms, k=k)


def _terms(k: int, value: PerPerson, name: str, place: str, y: Floats, ranks: Floats) -> Floats:
    """Each held-out like's share of its person's value, and of the count of people."""
    _, person, wanted = np.unique(y, return_inverse=True, return_counts=True)
    hits, found = np.zeros((len(wanted), k), dtype=bool), ranks <= k
    hits[person[found], ranks[found].astype(int) - 1] = True
    with blaming(place, f"the metric {name}"):
        values = np.asarray(value(hits, wanted), dtype=float).reshape(len(wanted))
    return np.column_stack([(values / wanted)[person], 1 / wanted[person]])


def _ndcg(hits: Mask, wanted: Ints) -> Floats:
    worth = 1 / np.log2(np.arange(hits.shape[1]) + 2)
    return np.asarray(hits @ worth / worth.cumsum()[np.minimum(wanted, len(worth)) - 1])


def ndcg_at(k: int, name: str | None = None) -> TopK:
    """Normalised discounted cumulative gain. It is called ndcg_at_K, unless it is named.

    >>> ndcg_at(3)(np.array([0.0, 1, 1]), np.array([3, 1, 2.0]))
    0.75
    """
    meaning = "Later likes among the picks, early places counting more; 1 is perfect."
    return TopK.of(name or f"ndcg_at_{k}", k, _ndcg, "NDCG", meaning)


def recall_at(k: int, name: str | None = None) -> TopK:
    """It is called recall_at_K, unless it is named."""
    meaning = "The share of a person's later likes that were among the picks."
    return TopK.of(
        name or f"recall_at_{k}", k, lambda hits, wanted: hits.sum(1) / wanted, "Recall", meaning
    )


def hit_rate_at(k: int, name: str | None = None) -> TopK:
    """It is called hit_rate_at_K, unless it is named."""
    meaning = "The share of people with a later like among their picks."
    return TopK.of(name or f"hit_rate_at_{k}", k, lambda hits, _: hits.any(1), "Hit rate", meaning)
