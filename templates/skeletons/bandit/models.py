"""The candidate models of the reward. Any scikit-learn estimator or pipeline can join the list."""

from typing import Self

import numpy as np
import polars as pl
from sklearn.ensemble import HistGradientBoostingRegressor

from advisor_runtime import Candidate
from advisor_runtime.model_selection.objective import Constant
from advisor_runtime.rl.bandits.task import RewardModel
from advisor_runtime.rl.off_policy.regression import RidgePerAction, TrainingLogs
from advisor_runtime.utils.arrays import Floats


def candidates(seed: int) -> list[Candidate]:
    """Simplest first. A later one is selected only if its policy earns over a standard error more.

    A plain estimator is fitted once for each action, on imputed, scaled, one-hot columns.
    """
    return [
        Candidate("one action for all", MeanReward(prior=5)),
        Candidate(
            "a linear model",
            RidgePerAction(alpha=10, shared_alpha=1),
            description="a linear model of the reward",
        ),
        Candidate(
            "boosted trees",
            BoostedReward(max_leaf_nodes=16, l2_regularization=10),
            description="boosted trees that predict the reward",
        ),
    ]


class MeanReward(RewardModel):
    """Each action's mean reward, whatever the case. `prior` average cases steady a rare action."""

    def __init__(self, prior: float) -> None:
        self.prior = prior

    def fit_logs(self, training: TrainingLogs) -> Constant:
        logs = training.logs
        weights = 1 / training.behaviour.propensities(logs).clip(0.01)  # as if chosen at random
        prior = self.prior * weights.mean()
        sums = logs.totals(weights * logs.reward).sum(axis=0) + prior * logs.reward.mean()
        return Constant(sums / (logs.totals(weights).sum(axis=0) + prior))


class BoostedReward(RewardModel):
    """One model for all actions, which has the action as its first input."""

    def __init__(self, max_leaf_nodes: int, l2_regularization: float) -> None:
        self.max_leaf_nodes, self.l2_regularization = max_leaf_nodes, l2_regularization

    def fit_logs(self, training: TrainingLogs) -> Self:
        logs, self.encoder_ = training.logs, training.encoder("ordinal")
        x = np.column_stack([logs.action, self.encoder_.transform(logs.points)[logs.at]])
        self.actions_ = range(len(logs.names))
        self.trees_ = HistGradientBoostingRegressor(
            max_iter=int(np.clip(len(x) // 50, 30, 300)),
            max_leaf_nodes=self.max_leaf_nodes,
            l2_regularization=self.l2_regularization,
            categorical_features=[0, *(at + 1 for at in self.encoder_.categorical)],
            early_stopping=len(x) >= 200,
            random_state=training.seed,
        ).fit(x, logs.reward)
        return self

    def predict(self, table: pl.DataFrame) -> Floats:
        x = self.encoder_.transform(table)
        inputs = (np.column_stack([np.full(len(x), action), x]) for action in self.actions_)
        return np.column_stack([self.trees_.predict(each) for each in inputs])
