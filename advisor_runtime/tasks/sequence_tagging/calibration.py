"""Platt scaling of a tagger's confidence, which runs high as it is fitted."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

from advisor_runtime.utils.arrays import Floats, Mask

MIN_EACH = 20  # right tags, and wrong ones


def _log_odds(scores: Floats) -> Floats:
    return np.asarray(logit(scores.astype(float).clip(1e-6, 1 - 1e-6)))


@dataclass(frozen=True)
class Confidence:
    """From a tagger's own score to the chance that its tag is right."""

    slope: float
    intercept: float

    @classmethod
    def of(cls, scores: Floats, right: Mask) -> "Confidence | None":
        """Learn from held-out words, if enough of them are right and enough wrong."""
        if min(right.sum(), (~right).sum()) < MIN_EACH:
            return None
        fit = LogisticRegression().fit(_log_odds(scores)[:, None], right)
        return cls(float(fit.coef_[0, 0]), float(fit.intercept_[0]))

    def __call__(self, scores: Floats) -> Floats:
        return np.asarray(expit(self.slope * _log_odds(scores) + self.intercept))
