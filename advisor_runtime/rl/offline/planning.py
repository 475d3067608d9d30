"""Model-based planning: the empirical Markov decision process (MDP) of some logged episodes."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from advisor_runtime.model_selection.selection import Model
from advisor_runtime.rl.off_policy.behaviour_policy import MIN_TRIES
from advisor_runtime.rl.off_policy.policy import Constraints
from advisor_runtime.rl.off_policy.regression import LogsEstimator, TrainingLogs
from advisor_runtime.rl.off_policy.states import States, one_hot
from advisor_runtime.utils.arrays import Floats

from .transitions import Steps


@dataclass(frozen=True)
class TrainingEpisodes(TrainingLogs):
    """Training logs as episodes, with the limits that the policy will be held to."""

    steps: Steps
    constraints: Constraints


class Planner(LogsEstimator, ABC):
    """A learner that finds action values in its own way, and not by fitted Q iteration."""

    @abstractmethod
    def plan(self, training: TrainingEpisodes) -> Model:
        """A model whose `predict` gives each row a value for each action."""


@dataclass(frozen=True)
class QTable:
    """A value for each cell and action."""

    states: States
    values: Floats

    def predict(self, table: pl.DataFrame) -> Floats:
        return self.values[self.states.cells(table)]


class EmpiricalMDP:
    """Counts of where each action led from each cell: a discrete state, or a cluster of states."""

    def __init__(self, training: TrainingEpisodes) -> None:
        logs, self.states = training.logs, training.behaviour.states
        cells, actions = self.states.count + 1, len(logs.names)
        self.cell = self.states.cells(logs.points)[logs.at]  # of each step
        pair = self.cell * actions + logs.action
        tries = np.bincount(pair, minlength=cells * actions)
        self.counts = tries.reshape(cells, actions).astype(float)
        self.rewards = np.bincount(pair, logs.reward, len(tries)) / tries.clip(1)
        moves = training.steps.carry / tries[pair], (pair, np.roll(self.cell, -1))
        self.transitions = sparse.csr_array(moves, (len(tries), cells))  # discounted
        permitted = training.constraints.permitted(logs.points)[logs.at].astype(float)
        mostly = one_hot(self.cell, cells).T @ permitted > self.counts.sum(axis=1)[:, None] / 2
        self.permitted = (self.counts >= MIN_TRIES) & mostly

    def backup(self, value: Floats) -> Floats:
        """The Bellman backup: for each cell and action, its reward plus the value that follows."""
        return np.asarray(self.rewards + self.transitions @ value).reshape(self.counts.shape)

    def table(self, q: Floats) -> QTable:
        """A model of those values, which rules out what was too seldom tried."""
        return QTable(self.states, np.where(self.counts >= MIN_TRIES, q, -np.inf))
