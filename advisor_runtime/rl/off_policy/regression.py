"""Regression of an outcome on the state, for each action: rewards, or the targets of fitted Q."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from scipy import sparse
from scipy.sparse.linalg import splu
from sklearn.base import BaseEstimator, clone, is_classifier

from advisor_runtime.data.dataset import Data, Encoder, Style
from advisor_runtime.model_selection.candidate import Candidate, CVEstimator, Params
from advisor_runtime.model_selection.selection import Model
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.blame import OwnerError

from .behaviour_policy import MIN_TRIES, BehaviourPolicy
from .logs import Logs
from .states import States, basis_of


@dataclass(frozen=True)
class TrainingLogs:
    """What a candidate learns from. It holds none of the logs that it will be judged on."""

    logs: Logs
    behaviour: BehaviourPolicy
    encoder: Callable[[Style], Encoder]  # a fitted one
    schema: Data  # the features and their types, with no rows
    seed: int


class ActionRegression(ABC):
    """It can be fitted again and again to new outcomes, one for each logged decision."""

    logs: Logs

    @abstractmethod
    def fit(self, outcome: Floats) -> Model:
        """A model that gives each row a value for each action."""

    def fit_predict(self, outcome: Floats) -> Floats:
        """What that model makes of the logs' own points."""
        return self.fit(outcome).predict(self.logs.points)


class LogsEstimator(BaseEstimator):  # type: ignore[misc]
    """An estimator that reads the logs itself, and so takes no encoder."""


class RidgePerAction(LogsEstimator):
    """Ridge regression: one fit for all actions, then one for each action's difference.

    `alpha` pulls each action towards what all do in that state. Discrete states are one-hot, and
    measurements gain radial basis functions.
    """

    def __init__(self, alpha: float = 10, shared_alpha: float = 1) -> None:
        self.alpha, self.shared_alpha = alpha, shared_alpha


def unfitted(candidate: Candidate, params: Params, seed: int) -> Any:
    """A copy of a candidate's estimator, if it is one that can learn from logs."""
    kind = type(candidate.estimator).__name__
    if isinstance(candidate.estimator, CVEstimator):
        raise OwnerError(
            f"{candidate.place}: {kind} needs labelled rows. Use a plain scikit-learn regressor, "
            "such as lightgbm.LGBMRegressor."
        )
    if isinstance(candidate.estimator, LogsEstimator) and candidate.encoder is not None:
        raise OwnerError(f"{candidate.place}: {kind} encodes the state itself. Remove `encoder`.")
    return candidate.unfitted(seed, **params)


def regression_of(candidate: Candidate, params: Params, training: TrainingLogs) -> ActionRegression:
    """Any other estimator than the ridge is copied, and fitted to each action's own rows."""
    estimator = unfitted(candidate, params, training.seed)
    if isinstance(estimator, RidgePerAction):
        return _Ridge(training, estimator)
    pipeline = candidate.pipeline(training.schema, training.seed, **params)
    return _OnePerAction(training, pipeline)


@dataclass(frozen=True)
class Linear:
    """Gives each row a value for each action."""

    states: States
    weights: Floats

    def predict(self, table: pl.DataFrame) -> Floats:
        return np.asarray(basis_of(self.states, table) @ self.weights)


class _Ridge(ActionRegression):
    """The systems are factored once, so that a refit is cheap."""

    def __init__(self, training: TrainingLogs, penalties: RidgePerAction) -> None:
        self.logs, self.states = training.logs, training.behaviour.states
        self.basis, self.counts = basis_of(self.states, self.logs.points), self.logs.totals()
        self.shared = self._factor(self.counts.sum(axis=1), penalties.shared_alpha)
        self.own = [self._factor(counts, penalties.alpha) for counts in self.counts.T]

    def _factor(self, counts: Floats, penalty: float) -> Any:
        x = self.basis[np.flatnonzero(counts)]
        gram = sparse.csc_array(x.T @ (sparse.diags_array(counts[counts > 0]) @ x))
        penalties = np.r_[1e-3, np.full(x.shape[1] - 1, penalty)]  # the constant is left free
        return splu(sparse.csc_array(gram + sparse.diags_array(penalties)))

    def fit(self, outcome: Floats) -> Linear:
        sums = self.logs.totals(outcome)
        shared = self.shared.solve(self.basis.T @ sums.sum(axis=1))
        left = self.basis.T @ (sums - self.counts * (self.basis @ shared)[:, None])
        weights = [shared + factor.solve(left[:, at]) for at, factor in enumerate(self.own)]
        return Linear(self.states, np.column_stack(weights))

    def fit_predict(self, outcome: Floats) -> Floats:
        return np.asarray(self.basis @ self.fit(outcome).weights)


@dataclass(frozen=True)
class PerAction:
    """For each action a fitted pipeline, or a number where there was nothing to fit."""

    parts: list[Any]
    features: list[str]

    def predict(self, table: pl.DataFrame) -> Floats:
        rows = table.select(self.features)
        return np.column_stack([_expected(part, rows) for part in self.parts])


def _expected(part: Any, rows: pl.DataFrame) -> Floats:
    if isinstance(part, float):
        return np.full(len(rows), part)
    given = part.predict_proba(rows) @ part.classes_ if is_classifier(part) else part.predict(rows)
    return np.asarray(given, dtype=float)


class _OnePerAction(ActionRegression):
    def __init__(self, training: TrainingLogs, pipeline: Any) -> None:
        self.logs, self.features, self.pipeline = training.logs, training.schema.features, pipeline

    def fit(self, outcome: Floats) -> PerAction:
        logs, parts = self.logs, []
        for action in range(len(logs.names)):
            rows = np.flatnonzero(logs.action == action)
            if len(rows) < MIN_TRIES:
                parts.append(float(outcome.mean()))
            elif not np.ptp(outcome[rows]):
                parts.append(float(outcome[rows[0]]))
            else:
                states = logs.points[logs.at[rows]].select(self.features)
                parts.append(clone(self.pipeline).fit(states, outcome[rows]))
        return PerAction(parts, self.features)
