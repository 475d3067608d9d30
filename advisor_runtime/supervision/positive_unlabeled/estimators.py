"""PU estimators: Elkan-Noto, nnPU, reliable negatives (spies), bagging, and a propensity model.

Each gives a risk. That times the label frequency should fit the marks, so all are calibrated and
compared on the marks of held-out rows, which needs no known noes.
"""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Style
from advisor_runtime.explanation.attribution import Attributor
from advisor_runtime.explanation.models import Against
from advisor_runtime.model_selection.candidate import BestSoFar, Candidate, CVEstimator
from advisor_runtime.model_selection.objective import Calibrated, EncodedModel
from advisor_runtime.model_selection.selection import FittedCandidate, Model
from advisor_runtime.model_selection.training_set import TrainingSet
from advisor_runtime.models.boosting import Booster, lightgbm, tree_parameters
from advisor_runtime.models.linear import LogisticRidge
from advisor_runtime.tasks.classification.objectives import BinaryLogLoss
from advisor_runtime.tasks.supervised.task import narrowed
from advisor_runtime.utils.arrays import Floats, Ints

from .losses import Logistic, fit_non_negative, fit_propensity, to_risk
from .settings import Settings

BLANK_AS_NO = "blank_as_no"
# Gives the linear methods their penalty, where no such model is among the candidates.
_LINEAR = Candidate("linear, on the marks", LogisticRidge(), path={"alpha": [300, 30, 3, 0.3]})


def blank_as_no() -> Candidate:
    """The earlier candidate that best predicts a mark. It goes first among the challengers."""
    description = "every unmarked row read as a no, which is wrong and never ships"
    return Candidate(BLANK_AS_NO, BestSoFar(), deployable=False, description=description)


@dataclass
class MarkLogLoss(BinaryLogLoss):
    """The log loss of the marks. `label_frequency` is the share of yeses that have one."""

    label_frequency: float


def label_frequency(training: TrainingSet) -> float:
    """The share of yeses that are marked."""
    assert isinstance(training.objective, MarkLogLoss)
    return training.objective.label_frequency


def class_prior(training: TrainingSet, rows: Ints | slice = slice(None)) -> float:
    """The share of yeses among some rows."""
    return min(float(training.y[rows].mean()) / label_frequency(training), 0.99)


class PUEstimator(CVEstimator):
    """Its model gives the risk, and its out-of-fold predictions the probability of a mark."""

    needs_labels = False

    @abstractmethod
    def fit_scores(self, training: TrainingSet, style: Style) -> tuple[Model, Floats]:
        """A model whose scores from 0 to 1 rank by risk, and its out-of-fold scores."""

    def fit_cv(self, training: TrainingSet, style: Style) -> FittedCandidate:
        method = self if training.can_learn else ElkanNoto()
        model, scores = method.fit_scores(training, style)
        frequency = label_frequency(training)
        adjust = to_risk(training.inner_y, scores, frequency)
        return _fitted(Calibrated(model, adjust), model, frequency * adjust(scores))


def _fitted(model: Model, bare: Model, out_of_fold: Floats) -> FittedCandidate:
    """Tuning goes by the uncalibrated one's predictions, and only those of marks can be scored."""
    uncalibrated = FittedCandidate("", bare, out_of_fold)
    return FittedCandidate("", model, out_of_fold, uncalibrated=uncalibrated)


def _cross_fitted(
    training: TrainingSet, style: Style, fit: Callable[[Ints], Any]
) -> tuple[Model, Floats]:
    """Fit an estimator on all rows, and predict each inner fold from the others."""
    (encoder, x), objective = training.encoded(style), training.objective
    parts = [objective.output(fit(fold.train), x[fold.test]) for fold in training.folds]
    model = EncodedModel(encoder, fit(np.arange(len(training.y))), objective, style)
    return model, np.concatenate(parts)


def _tuned(training: TrainingSet, style: Style, alpha: float | None) -> tuple[Style, float]:
    """The encoding and the penalty that suited a linear model of the marks, unless given.

    It gets splines if a model that is not linear predicted the marks best.
    """
    best = training.fitted(BLANK_AS_NO).raw.model
    curved = not isinstance(best, EncodedModel) or best.style in ("splines", "ordinal")
    penalties = _penalties(training.compared)
    if style == "onehot" and curved and "splines" in penalties:
        style = "splines"
    if alpha is None and style not in penalties:
        alpha = _penalties([training.fitted(_LINEAR)])["onehot"]
    return style, penalties[style] if alpha is None else alpha


def _penalties(fitted: list[FittedCandidate]) -> dict[Style | None, float]:
    """That of the first logistic regression with each encoding."""
    return {
        model.style: model.estimator.alpha
        for model in (each.raw.model for each in reversed(fitted))
        if isinstance(model, EncodedModel) and isinstance(model.estimator, LogisticRidge)
    }


class ElkanNoto(PUEstimator):
    """If marks fall on yeses at random (SCAR), the candidate named `base` already ranks by risk."""

    def __init__(self, base: str = BLANK_AS_NO) -> None:
        self.base = base

    def fit_scores(self, training: TrainingSet, style: Style) -> tuple[Model, Floats]:
        fitted = training.fitted(self.base).raw
        return fitted.model, fitted.out_of_fold

    def fit_cv(self, training: TrainingSet, style: Style) -> FittedCandidate:
        """It is only as readable as its base. Where that matters, the best so far is readable."""
        fitted = super().fit_cv(training, style)
        base = training.library.get(self.base)
        readable = self.base == BLANK_AS_NO or bool(base and base.interpretable)
        return replace(fitted, deployable=readable or not training.settings.explainable)


class NonNegativePU(PUEstimator):
    """nnPU: a linear model whose loss on the unseen noes is that on everyone less that on yeses."""

    def __init__(self, alpha: float | None = None) -> None:
        self.alpha = alpha

    def fit_scores(self, training: TrainingSet, style: Style) -> tuple[Model, Floats]:
        style, alpha = _tuned(training, style, self.alpha)
        x, marks = training.encoded(style)[1], training.y
        alpha /= label_frequency(training)  # a mark stands for several yeses, and so does its noise

        def fit(rows: Ints) -> Logistic:
            prior = class_prior(training, rows)
            return Logistic.of(fit_non_negative(x[rows], marks[rows], prior, alpha))

        return _cross_fitted(training, style, fit)


class ReliableNegatives(PUEstimator):
    """The spy technique: unmarked rows that score below nearly all hidden marked ones are noes.

    `spies` is the share of marked rows to hide, and `noise` the share of them that may fall below.
    """

    def __init__(self, spies: float = 0.15, noise: float = 0.1, alpha: float | None = None) -> None:
        self.spies, self.noise, self.alpha = spies, noise, alpha

    def fit_scores(self, training: TrainingSet, style: Style) -> tuple[Model, Floats]:
        style, alpha = _tuned(training, style, self.alpha)
        x, marks = training.encoded(style)[1], training.y.astype(int)

        def fit(rows: Ints) -> LogisticRidge:
            y, rng = marks[rows], np.random.default_rng(training.settings.seed)
            spies = rng.permutation(np.flatnonzero(y))[: int(self.spies * y.sum())]
            if len(spies):
                hidden = np.where(np.isin(np.arange(len(y)), spies), 0, y)
                scores = LogisticRidge(alpha).fit(x[rows], hidden).predict_proba(x[rows])[:, 1]
                limit = max(np.quantile(scores[at], self.noise) for at in (spies, y == 0))
                rows = rows[(y == 1) | (scores <= limit)]
            return LogisticRidge(alpha).fit(x[rows], marks[rows])

        return _cross_fitted(training, style, fit)


class PUBagging(PUEstimator):
    """A random forest in which each tree sees every marked row and as many unmarked ones."""

    default_style = "ordinal"

    def __init__(self, trees: int = 50) -> None:
        self.trees = trees

    def fit_scores(self, training: TrainingSet, style: Style) -> tuple[Model, Floats]:
        (encoder, x), y = training.encoded(style), training.y
        params = tree_parameters("medium", x.shape[0], x.shape[1], training.settings.seed) | {
            "objective": "binary",
            "boosting": "rf",
            "boost_from_average": False,
            "bagging_fraction": 1,
            "feature_fraction": 0.7,  # LightGBM refuses a forest in which both fractions are 1
            "neg_bagging_fraction": min(y.sum() / (1 - y).sum(), 0.9),
            "min_data_in_leaf": 5,
        }
        dataset = lightgbm.Dataset(x, y, categorical_feature=encoder.categorical, params=params)

        def fit(rows: Ints) -> Booster:
            forest = lightgbm.train(params, dataset.subset(rows.tolist()), self.trees)
            return Booster.holding(forest, encoder.categorical)

        return _cross_fitted(training, style, fit)


@dataclass(frozen=True)
class RiskAndPropensity:
    """A model of the risk, and one of whether a yes gets marked, which only scoring needs."""

    risk: EncodedModel
    propensity: EncodedModel

    def predict(self, table: pl.DataFrame) -> Floats:
        return self.risk.predict(table)

    def attributor(self, against: Against) -> Attributor:
        return against.attributor(self.risk)


class PropensityPU(CVEstimator):
    """For marks that depend on `marked_by` (SAR): a mark's probability is risk times propensity."""

    needs_labels = False

    def __init__(self, alpha: float | None = None) -> None:
        self.alpha = alpha

    def fit_cv(self, training: TrainingSet, style: Style) -> FittedCandidate:
        if not training.can_learn:
            return ElkanNoto().fit_cv(training, style)
        style, alpha = _tuned(training, style, self.alpha)
        (encoder, x), marks, objective = training.encoded(style), training.y, training.objective
        marked_by = narrowed(training.settings, Settings).marked_by or []
        marker = replace(training.data, features=marked_by).encoder("onehot")
        m = marker.transform(training.data.table)

        def fit(rows: Ints) -> list[Logistic]:
            prior = class_prior(training, rows)
            return list(
                map(Logistic.of, fit_propensity(x[rows], m[rows], marks[rows], prior, alpha))
            )

        parts = []
        for fold in training.folds:
            risk, propensity = fit(fold.train)
            risks = objective.output(risk, x[fold.test])
            parts.append(risks * objective.output(propensity, m[fold.test]))
        risk, propensity = fit(np.arange(len(marks)))
        model = RiskAndPropensity(
            EncodedModel(encoder, risk, objective, style),
            EncodedModel(marker, propensity, objective),
        )
        return _fitted(model, model.risk, np.concatenate(parts))


def gives_risk(candidate: Candidate) -> bool:
    """False for a model that reads every unmarked row as a no."""
    return isinstance(candidate.estimator, PUEstimator | PropensityPU)
