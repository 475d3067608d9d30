"""A contextual bandit: the best action for each case, learned from logs and judged on others."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.candidate import Attempt, Candidate, Params
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.objective import Constant
from advisor_runtime.model_selection.selection import FittedCandidate, Model, Selection
from advisor_runtime.model_selection.splits import Fold
from advisor_runtime.model_selection.task import Search
from advisor_runtime.project.approach import Approach
from advisor_runtime.reporting.result import Evidence
from advisor_runtime.rl.off_policy.discrete_states import DiscreteStates, is_discrete
from advisor_runtime.rl.off_policy.estimators import Estimator
from advisor_runtime.rl.off_policy.logs import Logs, action_names, allowed, read_actions
from advisor_runtime.rl.off_policy.policy import EVERYONE, Constraints, Policy, Rule
from advisor_runtime.rl.off_policy.reading import before_the_action, require_known_blanks
from advisor_runtime.rl.off_policy.regression import (
    LogsEstimator,
    TrainingLogs,
    regression_of,
    unfitted,
)
from advisor_runtime.rl.off_policy.report import CHECKS, Evaluation
from advisor_runtime.rl.off_policy.settings import Exploring
from advisor_runtime.rl.off_policy.states import ContinuousStates
from advisor_runtime.rl.off_policy.task import OffPolicyTask, as_cases, policy_of, require_numbers
from advisor_runtime.settings import Column
from advisor_runtime.utils.arrays import Floats, Ints, Mask
from advisor_runtime.utils.errors import InputError

from .exploring import add_commands
from .sample import sample

MIN_ROWS = 60
Settings = Exploring


class RewardModel(LogsEstimator, ABC):
    """A model of the reward of all actions together."""

    @abstractmethod
    def fit_logs(self, training: TrainingLogs) -> Model:
        """A model whose `predict` gives each row an expected reward for each action."""


@dataclass(frozen=True)
class Cases:
    """Held-out decisions, as they bear on one policy. Each array has an entry for each."""

    reward: Floats
    propensity: Floats  # of the logged action
    follows: Mask  # the logs did as the policy would
    # Expected rewards, averaged over the candidates that heed the case.
    expected_logged: Floats
    expected_chosen: Floats


@dataclass(frozen=True)
class AlwaysActing(Constraints):
    """Where no allowed action is supported, the usual one is permitted."""

    def permitted(self, table: pl.DataFrame) -> Mask:
        permitted, behaviour = super().permitted(table), self.behaviour
        if len(stuck := np.flatnonzero(~permitted.any(axis=1))):
            usual = behaviour.probabilities(table[stuck]) + 1e-12 * behaviour.tries.sum(axis=0)
            permitted[stuck, np.where(self.allowed, usual, -1).argmax(axis=1)] = True
        return permitted


class ContextualBandit(OffPolicyTask):
    """Inner folds tune candidates by squared error, and select by the first estimator."""

    unit = "case"

    def __init__(
        self, data: Data, settings: Settings, rule: Rule, estimators: Sequence[Estimator[Cases]]
    ) -> None:
        names, self.needs = action_names(data, settings), data.features
        data, notes = _rewarded(data, settings)
        data = data if data.features else _with_no_state(data)
        super().__init__(data, settings, names, rule, estimators, notes)

    def fit(self, search: Search, fold: Fold | None) -> Selection:
        data = self.data.take(fold.train) if fold else self.data
        logs = self._logs(data)
        # A bandit must always act, so it counts by state only if each saw enough of every action.
        counted = is_discrete(data) and len(data) >= 15 * len(logs.points) * len(self.names)
        states = DiscreteStates(data) if counted else ContinuousStates(data, self.settings.seed)
        training = self.training_logs(data, logs, states)
        folds = splits.inner_folds(as_cases(data), self.settings)
        inner = [(replace(training, logs=logs.take(f.train)), logs.take(f.test)) for f in folds]
        held = Logs.joined([test for _, test in inner])

        fitted = [self._tuned(each, training, inner, held) for each in self.learners(search)]
        replayed = _cases(fitted, [each.out_of_fold for each in fitted], held)
        valued = [
            replace(each, out_of_fold=self.estimators[0](cases).values)
            for each, cases in zip(fitted, replayed, strict=True)
        ]
        units = self._units(data.take(np.concatenate([f.test for f in folds])))
        return Selection(valued, search.select(valued, np.negative, units[0]))

    def evaluate(self, cv: CrossValidation["ContextualBandit"]) -> Evaluation:
        """Estimate each policy's value from the logs that none of them was fitted on."""
        logs, fitted, rewards = self._logs(cv.tested), cv.final.candidates, []
        for each in fitted:
            with cv.search.library[each.name].blamed():
                rewards.append(policy_of(each).values.predict(logs.points))
        replayed = dict(zip(cv.names, _cases(fitted, rewards, logs), strict=True))
        shipped = replayed.pop(cv.selected)
        estimates = {estimator.name: estimator(shipped) for estimator in self.estimators}
        rivals = {name: self.estimators[0](cases) for name, cases in replayed.items()}
        resampler = Resampler(self._units(cv.tested), self.settings.seed)
        return Evaluation(cv, logs, estimates, rivals, logs.reward, resampler)

    def _logs(self, data: Data) -> Logs:
        return Logs.of(data, data.features, self.names, self.settings)

    def _units(self, data: Data) -> list[Ints]:
        return splits.resampling_units(as_cases(data), self.settings.split)

    def _tuned(
        self,
        candidate: Candidate,
        training: TrainingLogs,
        inner: list[tuple[TrainingLogs, Logs]],
        held: Logs,
    ) -> FittedCandidate:
        """The policy, with each action's out-of-fold reward at each of the `held` points."""
        constraints = AlwaysActing(training.behaviour, allowed(self.names, self.settings))

        def attempt(params: Params) -> Attempt:
            rewards = np.concatenate(
                [_fit(candidate, params, part).predict(test.points) for part, test in inner]
            )
            require_numbers(candidate, rewards)

            def finish() -> FittedCandidate:
                model = _fit(candidate, params, training)
                policy = Policy(model, self.rule, constraints, self.data.features, self.names)
                return FittedCandidate(
                    candidate.name, policy, rewards, candidate.deployable, candidate.about
                )

            return rewards[held.at, held.action], finish

        with candidate.blamed():
            return candidate.tuned(attempt, lambda given: self.loss(held.reward, given).mean())


def _fit(candidate: Candidate, params: Params, training: TrainingLogs) -> Model:
    if isinstance(candidate.estimator, RewardModel):
        estimator: RewardModel = unfitted(candidate, params, training.seed)
        return estimator.fit_logs(training)
    return regression_of(candidate, params, training).fit(training.logs.reward)


def _cases(fitted: list[FittedCandidate], rewards: list[Floats], logs: Logs) -> list[Cases]:
    """Replay each policy, given what its model expects at each of the logs' points."""
    pairs = list(zip(map(policy_of, fitted), rewards, strict=True))
    contextual = [each for policy, each in pairs if not isinstance(policy.values, Constant)]
    expected = np.mean(contextual or rewards, axis=0)
    constraints = pairs[0][0].constraints  # the policies differ only in their model of the reward
    permitted = constraints.permitted(logs.points)
    propensity, found = constraints.behaviour.propensities(logs), []
    for policy, each in pairs:
        chosen = policy.choose_by(logs.points, each, permitted)[logs.at]
        sides = expected[logs.at, logs.action], expected[logs.at, chosen]
        found.append(Cases(logs.reward, propensity, chosen == logs.action, *sides))
    return found


def support(test: Evaluation) -> Evidence:
    """What the policy does, and how often the logs leave it no choice."""
    policy, logs, action = test.policy, test.logs, test.cv.task.settings.action
    rule = f"picks the {action} that suits each case, by {test.cv.final.chosen.description}."
    if isinstance(policy.values, Constant):
        best = np.where(policy.constraints.allowed, policy.values.value, -np.inf).argmax()
        rule = (
            f'picks {action} "{policy.names[best]}" wherever the logs have tried it enough. '
            "Suiting the action to the case was not clearly better."
        )
    verdict = [f"The policy {rule}"]
    forced = np.mean(policy.constraints.permitted(logs.points).sum(axis=1)[logs.at] == 1)
    if forced > 0.2 and policy.constraints.allowed.sum() > 1:
        verdict.append(
            f"In {forced:.0%} of cases it has no choice, since the logs hardly tried a second "
            "action in cases like them. `explore` makes logs that do."
        )
    return Evidence(verdict=verdict)


def _rewarded(data: Data, settings: Settings) -> tuple[Data, list[str]]:
    known = data.table[settings.reward].is_not_null().to_numpy()
    if known.sum() < MIN_ROWS:
        raise InputError(
            f"{known.sum()} rows have a {settings.reward}, and at least {MIN_ROWS} are needed to "
            "both learn and test. Log more decisions."
        )
    require_known_blanks(data.table[settings.reward].to_numpy()[known], len(data), "rows", settings)
    note = f"{(~known).sum():,} rows with a blank {settings.reward} were left out, as unknown."
    return data.take(known), [] if known.all() else [note]


def _with_no_state(data: Data) -> Data:
    table = data.table.with_columns(pl.lit(0.0).alias(EVERYONE))
    columns = data.columns | {EVERYONE: Column(kind="number")}
    return replace(data, table=table, columns=columns, features=[EVERYONE])


def screen(data: Data, settings: Settings) -> Data:
    """Check the logs, and leave out what follows the action."""
    return before_the_action(read_actions(data, settings), settings.keep, None, settings.reward)


def predict(policy: Policy, table: pl.DataFrame) -> pl.DataFrame:
    """Give each row the best known action. In live use, `explore` keeps the logs informative."""
    return pl.DataFrame({"prediction": pl.Series(policy.names).gather(policy.choose(table))})


APPROACH = Approach("bandit", Settings, CHECKS, sample, predict, add_commands, screen=screen)
