"""A metric, and a score with its interval."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, Protocol

import numpy as np

from advisor_runtime.utils.arrays import Floats

Direction = Literal["higher", "lower", "none"]
# Truth, predictions, and a row of weights for each resample in; a score for each resample out.
Formula = Callable[[Floats, Floats, Floats], Floats]


@dataclass(frozen=True)
class Score:
    """A measured value. `direction` says which way is better; a description has no interval."""

    value: float
    direction: Direction = "none"
    low: float | None = None
    high: float | None = None

    def __str__(self) -> str:
        if self.low is None or self.high is None:
            return figure(self.value)
        size = max(abs(self.low), abs(self.high))
        value, low, high = (figure(x, size) for x in (self.value, self.low, self.high))
        return f"{value} ({low} to {high})"


def figure(value: float, size: float = 0) -> str:
    """Write a number with as many digits as a reader needs, or as suit a number of `size`.

    >>> figure(0.87654), figure(4.5), figure(12345.6), figure(0.00012345)
    ('0.877', '4.50', '12,346', '0.000123')
    """
    if not np.isfinite(value):
        return "n/a"
    size = size or abs(value)
    if 0 < size < 0.01:
        return f"{value:.3g}"
    return f"{value:,.{3 if size < 1.0005 else 2 if size < 10 else 1 if size < 100 else 0}f}"


class Outputs(Protocol):
    """How a task's target and predictions are to be read."""

    def labels(self, y: Floats) -> Floats:
        """The target as scikit-learn takes it."""

    def decide(self, predicted: Floats) -> Floats:
        """Predictions in that same form: a class for a probability."""

    def probabilities(self, predicted: Floats) -> Floats | None:
        """What a classifier's `predict_proba` would give; None for a regression."""


@dataclass(frozen=True)
class Metric:
    """A way to score predictions. Its formula takes row weights, so it can be bootstrapped."""

    name: str
    label: str
    meaning: str
    direction: Direction
    formula: Formula
    ranks: bool = False  # compares rows with each other, so they must come from one model
    on_decisions: bool = False  # scores the class that is given, and not the probabilities
    # For a metric of pairs or lists: turns one fold's truth and predictions into a row of terms
    # for each test row, which the formula is then given in place of the predictions.
    per_fold: Callable[[Floats, Floats], Floats] | None = None
    max_resamples: int | None = None  # for a formula that must score them one by one

    @staticmethod
    def from_sklearn(
        scorer: str | Callable[..., float],
        name: str | None = None,
        greater_is_better: bool | None = None,
    ) -> "Metric":
        """Wrap a scorer, its name, or a function of `y_true` and `y_pred` or `y_score`."""
        from .scorers import ScorerMetric

        return ScorerMetric.of(scorer, name, greater_is_better)

    def bound(self, outputs: Outputs) -> "Metric":
        """The metric as it applies to one task's own predictions."""
        if not self.on_decisions:
            return self

        def formula(y: Floats, predicted: Floats, weights: Floats) -> Floats:
            return self.formula(outputs.labels(y), outputs.decide(predicted), weights)

        return replace(self, formula=formula, on_decisions=False)

    def terms(self, y: Floats, predicted: Floats) -> Floats:
        """What the formula takes for the rows of one fold."""
        return self.per_fold(y, predicted) if self.per_fold else predicted

    def __call__(self, y: Floats, predicted: Floats) -> float:
        with np.errstate(divide="ignore", invalid="ignore"):
            return float(self.formula(y, self.terms(y, predicted), np.ones((1, len(y))))[0])


def mean_of(loss: Callable[[Floats, Floats], Floats]) -> Formula:
    """Make a formula from a value for each row."""
    return lambda y, predicted, weights: weights @ loss(y, predicted) / weights.sum(axis=1)
