"""Estimators for nuisance models (the propensity, the outcome), and the rows they learn from."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, RegressorMixin, clone, is_regressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from advisor_runtime.data.dataset import Encoder, Style
from advisor_runtime.model_selection.candidate import Candidate, CVEstimator
from advisor_runtime.model_selection.objective import Constant, EncodedModel, Objective
from advisor_runtime.model_selection.selection import FittedCandidate, Model
from advisor_runtime.model_selection.settings import Depth
from advisor_runtime.model_selection.training_set import TrainingSet
from advisor_runtime.models.boosting import Booster, boost, lightgbm, tree_parameters
from advisor_runtime.models.ensemble import WeightedAverage
from advisor_runtime.tasks.classification.objectives import BinaryLogLoss
from advisor_runtime.utils.arrays import Floats, Ints

from .study import Study


class Probability(BinaryLogLoss):
    """For a treatment or a binary outcome. A regressor serves as a linear probability model."""

    def guess(self, y: Floats) -> Floats:
        return np.asarray(y.mean())

    def fit(self, estimator: Any, x: Any, y: Floats, weights: Floats | None = None) -> Any:
        return Objective.fit(self, estimator, x, y.astype(int), weights)

    def output(self, estimator: Any, x: Any) -> Floats:
        given = (
            estimator.predict(x) if is_regressor(estimator) else estimator.predict_proba(x)[:, 1]
        )
        return np.asarray(given, dtype=float).clip(0, 1)


@dataclass(kw_only=True)
class NuisanceSet(TrainingSet):
    """Some rows of a study, such as one arm, encoded as all its rows are."""

    study: Study
    clusters: Ints  # of these rows
    plug_in: FittedCandidate | None = None  # for a model of the effect: the outcome models' gap

    @cached_property
    def inner_units(self) -> Ints:
        return self.clusters[self.inner_rows]

    def encoded(self, style: Style) -> tuple[Encoder, Any]:
        # One arm's model also predicts for the other arm, whose values its encoder must cover.
        if not self._encoded or self._encoded[0] != style:
            encoder = self.study.encoder(style)
            self._encoded = style, encoder, encoder.transform(self.data.table)
        return self._encoded[1:]

    def calibrated(self, model: Model, out_of_fold: Floats) -> FittedCandidate:
        # A correction learned from every row would undo the cross-fitting.
        return FittedCandidate("", model, out_of_fold)


class Untried(Constant):
    """Stands in for a model that does not suit the size of the table."""

    @classmethod
    def on(cls, training: TrainingSet) -> FittedCandidate:
        guess = training.guess()
        return replace(guess, model=cls(np.asarray(training.y.mean())), deployable=False)


class SampleMean(CVEstimator):
    """One value for every row: a trial's propensity, or one effect for all."""

    def fit_cv(self, training: TrainingSet, style: Style) -> FittedCandidate:
        return training.guess()


class LinearRidge(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """Ridge regression. scikit-learn's spends most of a small fit on checking its input."""

    def __init__(self, alpha: float = 1.0) -> None:
        self.alpha = alpha

    def fit(self, x: Floats, y: Floats) -> Self:
        centred = x - (middle := x.mean(axis=0))
        gram = centred.T @ centred + self.alpha * np.eye(x.shape[1])
        self.coef_ = np.linalg.solve(gram, centred.T @ y)
        self.intercept_ = y.mean() - middle @ self.coef_
        return self

    def predict(self, x: Floats) -> Floats:
        return np.asarray(x @ self.coef_ + self.intercept_)


class Interactions(CVEstimator):
    """An estimator on the columns, their squares and their products. Not tried on a wider table."""

    def __init__(self, estimator: Any, max_columns: int = 15) -> None:
        self.estimator, self.max_columns = estimator, max_columns

    def fit_cv(self, training: TrainingSet, style: Style) -> FittedCandidate:
        (encoder, x), y, objective = training.encoded(style), training.y, training.objective
        if x.shape[1] > self.max_columns:
            return Untried.on(training)
        x, unfitted = (
            _with_products(x),
            Candidate("", self.estimator).unfitted(training.settings.seed),
        )
        *parts, whole = (
            objective.fit(clone(unfitted), x[rows], y[rows])
            for rows in [*(fold.train for fold in training.folds), np.arange(len(y))]
        )
        pairs = zip(parts, training.folds, strict=True)
        out_of_fold = np.concatenate([objective.output(part, x[f.test]) for part, f in pairs])
        pipeline = make_pipeline(FunctionTransformer(_with_products), whole)
        return training.calibrated(EncodedModel(encoder, pipeline, objective), out_of_fold)


def _with_products(x: Any) -> Floats:
    x = x.toarray() if sparse.issparse(x) else x
    first, second = np.triu_indices(x.shape[1])
    return np.column_stack([x, x.clip(-5, 5)[:, first] * x.clip(-5, 5)[:, second]])


class NuisanceTrees(CVEstimator):
    """LightGBM, stopped early: overfitted trees make the weights explode. `params` are its own."""

    default_style = "ordinal"

    def __init__(
        self, depth: Depth = "shallow", params: dict[str, Any] | None = None, min_rows: int = 200
    ) -> None:
        self.depth, self.params, self.min_rows = depth, params, min_rows

    def fit_cv(self, training: TrainingSet, style: Style) -> FittedCandidate:
        if len(training.y) < self.min_rows:
            return Untried.on(training)
        encoder, x = training.encoded(style)
        params = tree_parameters(self.depth, x.shape[0], x.shape[1], training.settings.seed)
        # Of a handful of confounders, any two may act together, so each tree sees them all.
        params |= {"learning_rate": 0.1, "feature_fraction": 1}
        params |= training.objective.boosting | (self.params or {})
        rows = lightgbm.Dataset(
            x, training.y, categorical_feature=encoder.categorical, params=params
        )
        booster, out_of_fold = boost(params, rows, training.folds, x)
        estimator = Booster.holding(booster, encoder.categorical)
        model = EncodedModel(encoder, estimator, training.objective, style)
        return training.calibrated(model, out_of_fold)


class AveragedWith(CVEstimator):
    """The best of the earlier candidates, averaged with the one of some name."""

    def __init__(self, other: str, weight: float = 0.5) -> None:
        self.other, self.weight = other, weight

    def fit_cv(self, training: TrainingSet, style: Style) -> FittedCandidate:
        other = training.fitted(self.other)
        if isinstance(other.model, Untried) or not any(c.deployable for c in training.compared):
            return other
        best, weights = training.best(), [1 - self.weight, self.weight]
        return FittedCandidate(
            "",
            WeightedAverage([best.model, other.model], weights),
            weights[0] * best.out_of_fold + weights[1] * other.out_of_fold,
            description=f"{best.description} averaged with {self.other}",
        )


class TLearner(CVEstimator):
    """The T-learner: the outcome model of the treated, minus that of the untreated."""

    def fit_cv(self, training: TrainingSet, style: Style) -> FittedCandidate:
        if not isinstance(training, NuisanceSet) or training.plug_in is None:
            raise TypeError("It models the effect, so list it among the effect models.")
        return training.plug_in
