"""scikit-learn's scorers and metric functions, as metrics with bootstrap intervals."""

import inspect
import re
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.metrics import get_scorer, get_scorer_names

from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.blame import blaming, caller
from advisor_runtime.utils.errors import InputError, did_you_mean

from .metric import Direction, Metric, Outputs

DIRECTIONS: dict[bool, Direction] = {True: "higher", False: "lower"}
RANKING = "auc|average_precision"
LOSSES = "error|loss|deviance|brier|davies_bouldin"  # in the names of scikit-learn's own
RESAMPLES = 200
SCORES = ("y_score", "y_prob", "y_proba")  # what a metric function calls probabilities


class _Regressor(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """A scorer asks an estimator for predictions. These are handed their own answers as X."""

    def __init__(self, outputs: Outputs) -> None:
        self.outputs = outputs

    def predict(self, x: Floats) -> Floats:
        return self.outputs.decide(x)


class _Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    def __init__(self, outputs: Outputs, classes: int) -> None:
        self.outputs, self.classes_ = outputs, np.arange(classes)

    def predict(self, x: Floats) -> Floats:
        return self.outputs.decide(x)

    def predict_proba(self, x: Floats) -> Floats | None:
        return self.outputs.probabilities(x)


class _AsGiven:
    """For predictions that are already in the form of the truth."""

    def labels(self, y: Floats) -> Floats:
        return y

    def decide(self, predicted: Floats) -> Floats:
        return predicted

    def probabilities(self, predicted: Floats) -> None:
        return None


@dataclass(frozen=True)
class ScorerMetric(Metric):
    """Each resample is scored by repeating its rows. Only sampling weights are passed as such."""

    scorer: Callable[..., float] = field(kw_only=True)
    place: str = field(kw_only=True)  # the owner's line

    @classmethod
    def of(
        cls, given: str | Callable[..., float], name: str | None, greater_is_better: bool | None
    ) -> Metric:
        """From a scorer's name, a scorer, or a metric function."""
        place, scorer = caller(), given
        if isinstance(scorer, str):
            if scorer not in (names := get_scorer_names()):
                raise InputError(
                    f'{place}: "{given}" is not a scorer of scikit-learn.'
                    f"{did_you_mean(scorer, names)} get_scorer_names() lists them."
                )
            own, scorer = scorer, get_scorer(scorer)
        elif made := re.match(r"make_scorer\(([^,)]+)", repr(given)):
            own = (
                f"neg_{_plain(made[1])}"
                if "greater_is_better=False" in repr(given)
                else _plain(made[1])
            )
        else:
            own = _plain(getattr(scorer, "__name__", repr(given)))
            if greater_is_better is None:
                greater_is_better = _greater_is_better(scorer, own, place)
            scorer = _as_scorer(scorer)
        name, direction = name or own, DIRECTIONS[greater_is_better is not False]
        formula = partial(_formula, scorer, name, place, _AsGiven())
        meaning, ranks = f"{direction.capitalize()} is better.", bool(re.search(RANKING, own))
        return cls(
            name,
            name,
            meaning,
            direction,
            formula,
            ranks,
            max_resamples=RESAMPLES,
            scorer=scorer,
            place=place,
        )

    def bound(self, outputs: Outputs) -> Metric:
        return replace(self, formula=partial(_formula, self.scorer, self.name, self.place, outputs))


def _formula(
    scorer: Callable[..., float],
    name: str,
    place: str,
    outputs: Outputs,
    y: Floats,
    predicted: Floats,
    weights: Floats,
) -> Floats:
    truth, example = outputs.labels(y), outputs.probabilities(predicted[:1])
    estimator = _Regressor(outputs) if example is None else _Classifier(outputs, example.shape[1])

    def score(counts: Floats) -> float:
        whole = np.allclose(counts, counts.round())
        rows = np.repeat(np.arange(len(y)), (counts.round() if whole else counts > 0).astype(int))
        options = {} if whole else {"sample_weight": counts[rows]}
        try:
            return float(scorer(estimator, predicted[rows], truth[rows], **options))
        except ValueError:
            if example is None or truth.ndim > 1 or len(set(truth[rows])) >= example.shape[1]:
                raise
            return np.nan  # a resample or a subgroup can lack a class

    with blaming(place, f"the metric {name}"), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return np.array([score(counts) for counts in weights])


def _plain(name: str) -> str:
    return re.sub(r"\W+", "_", name).strip("_").removesuffix("_score")


def _greater_is_better(function: Callable[..., float], name: str, place: str) -> bool:
    """scikit-learn's names tell. Any other function is tried on perfect and on wrong answers."""
    if (function.__module__ or "").startswith("sklearn"):
        return name.startswith("d2") or not re.search(LOSSES, name)
    if _is_scorer(function):
        return True
    for truth in (np.arange(20) % 2, np.arange(1.0, 21)):
        with suppress(Exception), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            lead = float(function(truth, truth) - function(truth, truth[::-1]))
            if np.isfinite(lead) and lead:
                return lead > 0
    raise InputError(
        f"{place}: say which way {name} is better, as in "
        f"Metric.from_sklearn({name}, greater_is_better=True). Classes reach it as 0, 1 and so on."
    )


def _is_scorer(function: Callable[..., float]) -> bool:
    names = list(inspect.signature(function).parameters)
    return names[:1] == ["estimator"] or names[1:2] == ["X"]


def _as_scorer(function: Callable[..., float]) -> Callable[..., float]:
    names = list(inspect.signature(function).parameters)
    if _is_scorer(function):
        return function
    wants_scores = any(name in SCORES for name in names[1:2])
    wants_scores |= getattr(function, "__name__", "") == "log_loss"

    def scorer(estimator: Any, x: Floats, y: Floats, **options: Floats) -> float:
        probabilities = estimator.outputs.probabilities(x) if wants_scores else None
        if probabilities is None:
            return function(y, estimator.predict(x), **options)
        binary = y.ndim == 1 and probabilities.shape[1] == 2
        return function(y, probabilities[:, 1] if binary else probabilities, **options)

    return scorer
