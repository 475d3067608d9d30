"""Tabular behaviour cloning: count the expert's actions in each discrete state."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Style
from advisor_runtime.model_selection.candidate import CVEstimator
from advisor_runtime.model_selection.selection import FittedCandidate
from advisor_runtime.model_selection.training_set import TrainingSet
from advisor_runtime.rl.off_policy.discrete_states import DiscreteStates
from advisor_runtime.utils.arrays import Floats, Ints


@dataclass(frozen=True)
class Shares:
    """The share of each action in each state."""

    states: DiscreteStates
    shares: Floats

    def predict(self, table: pl.DataFrame) -> Floats:
        return self.shares[self.states.cells(table)]


class StateCounts(CVEstimator):
    """Each state starts with `prior` made-up visits, shared out as the actions are overall."""

    needs_labels = False

    def __init__(self, prior: float = 1) -> None:
        self.prior = prior

    def fit_cv(self, training: TrainingSet, style: Style) -> FittedCandidate:
        states, y = DiscreteStates(training.data), training.y.astype(int)
        cells, overall = states.cells(training.data.table), training.objective.guess(training.y)

        def shares(rows: Ints) -> Floats:
            counts = np.tile(self.prior * overall, (states.count + 1, 1))
            np.add.at(counts, (cells[rows], y[rows]), 1)
            return np.asarray(counts / counts.sum(axis=1, keepdims=True))

        out_of_fold = np.concatenate([shares(f.train)[cells[f.test]] for f in training.folds])
        return FittedCandidate("", Shares(states, shares(np.arange(len(y)))), out_of_fold)
