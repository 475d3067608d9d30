"""What learning from rewarded logs shares: one hold-out, which judges the policy that ships."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from advisor_runtime.data.dataset import Data
from advisor_runtime.metrics.metric import Metric, mean_of
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.candidate import Candidate, Guess
from advisor_runtime.model_selection.selection import FittedCandidate
from advisor_runtime.model_selection.splits import Fold
from advisor_runtime.model_selection.task import Search, Task
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.blame import OwnerError

from .behaviour_policy import BehaviourPolicy
from .estimators import Estimator
from .logs import Logs, never_logged
from .policy import Policy, Rule
from .reading import left_out_of_state
from .regression import TrainingLogs
from .settings import Rewarded
from .states import States

POLICY_VALUE = Metric(
    "policy_value",
    "policy value",
    "The average reward that the policy would earn.",
    "higher",
    mean_of(lambda _, estimated: estimated),
)


class OffPolicyTask(Task):
    """Run it with `refit=False`. Each candidate's model is a policy, and `y` is the reward."""

    settings: Rewarded
    unit: str  # what a value is the reward of
    needs: list[str]  # the columns that a policy reads
    # The baseline is what the logs did, whose value is read off them, so this is never fitted.
    baseline = Candidate("logged", Guess(), deployable=False)

    def __init__(
        self,
        data: Data,
        settings: Rewarded,
        names: list[str],
        rule: Rule,
        estimators: Sequence[Estimator[Any]],
        notes: list[str],
    ) -> None:
        if not estimators:
            raise OwnerError("ESTIMATORS is empty. List at least one.")
        rewards = data.table[settings.reward].fill_null(0).to_numpy()
        super().__init__(data, rewards, settings, [POLICY_VALUE])
        self.names, self.rule, self.estimators = names, rule, list(estimators)
        self.notes = [*notes, *left_out_of_state(data), *never_logged(names, settings)]

    def outer_folds(self) -> list[Fold]:
        return [self.hold_out(self.data)]

    def hold_out(self, data: Data) -> Fold:
        """Split some rows once."""
        once = self.settings.split.model_copy(update={"validation": "holdout"})
        settings = self.settings.model_copy(update={"split": once})
        return splits.outer_folds(as_cases(data), settings)[0]

    def loss(self, y: Floats, predicted: Floats) -> Floats:
        """The squared error of a predicted reward."""
        return (y - predicted) ** 2

    def learners(self, search: Search) -> list[Candidate]:
        """The candidates that are to be fitted."""
        return [each for each in search.candidates if each is not self.baseline]

    def training_logs(self, data: Data, logs: Logs, states: States) -> TrainingLogs:
        """Model the behaviour policy in some training rows."""
        seed, schema = self.settings.seed, data.take(np.arange(0))
        behaviour = BehaviourPolicy(logs, states, seed)
        return TrainingLogs(logs, behaviour, cache(data.encoder), schema, seed)


def as_cases(data: Data) -> Data:
    """The rows as a split should see them: many share a state without being copies."""
    return replace(data, features=[])


def policy_of(fitted: FittedCandidate) -> Policy:
    """A fitted candidate's model."""
    assert isinstance(fitted.model, Policy)
    return fitted.model


def require_numbers(candidate: Candidate, values: Floats) -> None:
    """NaN would win every argmax. Minus infinity is fair: it rules an action out."""
    if not (values < np.inf).all():
        raise OwnerError(
            f'{candidate.place}: the candidate "{candidate.name}" predicts NaN or infinity.'
        )
