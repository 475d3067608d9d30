"""Logistic regression by its penalty, which scikit-learn takes as 1 / C, and from 1.10 as alpha."""

from typing import Any

from sklearn.linear_model import LogisticRegression

_TAKES_ALPHA = "alpha" in LogisticRegression().get_params()


def penalised(penalty: float, **options: Any) -> LogisticRegression:
    """An unfitted model with a ridge penalty."""
    strength = {"alpha": penalty} if _TAKES_ALPHA else {"C": 1 / penalty}
    return LogisticRegression(**strength, **options)


def penalty_of(model: LogisticRegression) -> float:
    """The penalty that a model was made with."""
    return float(model.alpha if _TAKES_ALPHA else 1 / model.C)
