"""How an estimator is fitted to lists, and judged by NDCG."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.linear_model import Ridge
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import has_fit_parameter

from advisor_runtime.model_selection.objective import Objective
from advisor_runtime.utils.arrays import Floats, Ints

from .lists import LIST, RELEVANCE
from .metrics import ndcg_at


def list_sizes(y: Floats) -> Ints:
    """How many rows each list has, in the order in which they stand."""
    starts = np.flatnonzero(np.diff(y[:, LIST], prepend=-1))
    return np.diff(starts, append=len(y))


@dataclass(frozen=True)
class NDCGLoss(Objective):
    """A regressor is fitted to the relevance. If its `fit` takes `group`, it gets the lists too."""

    top: int
    kind = "lambdarank"

    @property
    def boosting(self) -> dict[str, Any]:
        raise ValueError("These trees know nothing of lists. Use PointwiseTrees or LambdaRank.")

    def guess(self, y: Floats) -> Floats:
        return np.zeros(())

    def loss(self, y: Floats, predicted: Floats) -> Floats:
        """Each row's share of what its list's NDCG falls short of 1."""
        earned, possible = ndcg_at(self.top).terms(y, predicted).T
        return np.asarray(possible - earned)

    def linear(self, alpha: float) -> Any:
        return Ridge(alpha)

    def can_learn(self, y: Floats) -> bool:
        return super().can_learn(y[:, RELEVANCE])

    def fit(self, estimator: Any, x: Any, y: Floats, weights: Floats | None = None) -> Any:
        last, prefix = estimator, ""
        while isinstance(last, Pipeline):
            name, last = last.steps[-1]
            prefix += f"{name}__"
        options: dict[str, Any] = {}
        if weights is not None:
            options[f"{prefix}sample_weight"] = weights
        if has_fit_parameter(last, "group"):
            options[f"{prefix}group"] = list_sizes(y)
        estimator.fit(x, y[:, RELEVANCE], **options)
        return estimator
