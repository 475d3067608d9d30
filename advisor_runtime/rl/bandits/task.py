"""A contextual bandit: the best action for each case, learned from logs and judged on others."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl
from sklearn.ensemble import HistGradientBoostingRegressor

from advisor_runtime.data.dataset import Data, Encoder
from advisor_runtime.data.made_up import sample_inputs
from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.selection import FittedCandidate, Model, choose
from advisor_runtime.reporting.result import Result
from advisor_runtime.rl.off_policy.behaviour_policy import Habits
from advisor_runtime.rl.off_policy.discrete_states import Listed, is_listable
from advisor_runtime.rl.off_policy.estimators import Estimate, reweighted, self_normalised
from advisor_runtime.rl.off_policy.exploring import add_commands
from advisor_runtime.rl.off_policy.logs import (
    Logs,
    allowed,
    hold_out,
    never_logged,
    read_actions,
    trial,
)
from advisor_runtime.rl.off_policy.reading import before_the_action
from advisor_runtime.rl.off_policy.regression import ByAction, Linear
from advisor_runtime.rl.off_policy.report import CHECKS, Evidence, action_mix, summarise
from advisor_runtime.rl.off_policy.settings import Exploring as Settings
from advisor_runtime.rl.off_policy.states import Measured, basis_of
from advisor_runtime.settings import Column
from advisor_runtime.utils.arrays import Floats, Ints, Mask
from advisor_runtime.utils.errors import InputError

__all__ = ["CHECKS", "Settings", "add_commands", "predict", "sample", "train"]

MIN_ROWS = 60
FIXED = "one action for all"
EVERYONE = "the same for everyone"  # stands in for the situation when no column describes it


@dataclass(frozen=True)
class Fixed:
    """Each action's average reward, whatever the case."""

    means: Floats

    def predict(self, table: pl.DataFrame) -> Floats:
        return np.tile(self.means, (len(table), 1))


@dataclass(frozen=True)
class Trees:
    """Boosted trees, with the action as their first input."""

    encoder: Encoder
    booster: Any
    actions: int

    def predict(self, table: pl.DataFrame) -> Floats:
        x = self.encoder.transform(table)
        each = (np.column_stack([np.full(len(x), action), x]) for action in range(self.actions))
        return np.column_stack([self.booster.predict(rows) for rows in each])


@dataclass(frozen=True)
class Policy:
    """Takes the allowed action of the highest expected reward, among those the logs support."""

    rewards: Model
    habits: Habits
    allowed: Mask
    names: list[str]

    def options(self, table: pl.DataFrame) -> Mask:
        """The actions open to each row. With no supported one, it falls back on the usual one."""
        permitted = self.habits.supported(table) & self.allowed
        if len(stuck := np.flatnonzero(~permitted.any(axis=1))):
            usual = self.habits.chances(table[stuck]) + 1e-12 * self.habits.tries.sum(axis=0)
            permitted[stuck, np.where(self.allowed, usual, -1).argmax(axis=1)] = True
        return permitted

    def choose(self, table: pl.DataFrame) -> Ints:
        """A position in `names` for each row."""
        table = table.with_columns(pl.lit(0.0).alias(EVERYONE))
        return _best(self.rewards.predict(table), self.options(table))


def _best(rewards: Floats, options: Mask) -> Ints:
    return np.asarray(np.where(options, rewards, -np.inf).argmax(axis=1))


def train(data: Data, settings: Settings) -> Result:
    """Learn on most rows, and judge on the rest. Nothing is refit afterwards."""
    data, names = read_actions(data, settings)
    data, notes = _rewarded(data, settings)
    data, dropped = before_the_action(data, settings.keep, None, settings.reward)
    notes += [*dropped, *never_logged(names, settings)]
    needs = data.features
    if not needs:
        data = _with_no_situation(data)
    learn, test = hold_out(data, settings)

    logs = Logs.of(learn, data.features, names, settings)
    # A bandit must always act, so it counts by state only if each has seen enough of every action.
    counted = is_listable(learn) and len(learn) >= 15 * len(logs.points) * len(names)
    situations = Listed(learn) if counted else Measured(learn, settings.seed)
    habits = Habits(logs, situations, settings.seed)
    encoder = learn.encoder("ordinal")
    shipped = _choose(learn, logs, habits, encoder, settings)
    policies = _fit(logs, habits, encoder, settings)

    held = Logs.of(test, data.features, names, settings)
    found = _evaluate(policies, held)
    rivals = {name: found[name]["doubly_robust"] for name in found if name != shipped}
    resampler = Resampler(_units(test, settings), settings.seed)
    evidence = Evidence("case", shipped, found[shipped], rivals, held.reward, resampler)

    policy = policies[shipped]
    notes = [*_about(policy, shipped, held, settings), *notes]
    mix = action_mix(settings.action, names, held.action, policy.choose(held.points)[held.at])
    result = summarise(evidence, settings, policy, notes, mix)
    return replace(result, outer_folds=[trial(learn, test, policy.choose)], needs=needs)


def _about(policy: Policy, shipped: str, held: Logs, settings: Settings) -> list[str]:
    """What the policy does, and how often the logs leave it no choice."""
    rule = f"picks the {settings.action} that suits each case, by {shipped} of {settings.reward}."
    if isinstance(policy.rewards, Fixed):
        best = policy.names[_best(policy.rewards.means[None], policy.allowed)[0]]
        rule = (
            f'picks {settings.action} "{best}" wherever the logs have tried it enough. Suiting the '
            "action to the case was not clearly better."
        )
    forced = np.mean(policy.options(held.points).sum(axis=1)[held.at] == 1)
    narrow = (
        f"In {forced:.0%} of cases it has no choice, since the logs hardly tried a second action "
        "in cases like them. `explore` makes logs that do."
    )
    return [f"The policy {rule}", *[narrow] * bool(forced > 0.2 and policy.allowed.sum() > 1)]


def _rewarded(data: Data, settings: Settings) -> tuple[Data, list[str]]:
    known = data.table[settings.reward].is_not_null().to_numpy()
    if known.sum() < MIN_ROWS:
        raise InputError(
            f"{known.sum()} rows have a {settings.reward}, and at least {MIN_ROWS} are needed to "
            "both learn and test. Log more decisions."
        )
    note = (
        f"{(~known).sum():,} rows with a blank {settings.reward} were left out. If a blank means "
        f"no reward, the values here are too high: set blank_is_no: [{settings.reward}]."
    )
    return data.take(known), [] if known.all() else [note]


def _with_no_situation(data: Data) -> Data:
    table = data.table.with_columns(pl.lit(0.0).alias(EVERYONE))
    columns = data.columns | {EVERYONE: Column(kind="number")}
    return replace(data, table=table, columns=columns, features=[EVERYONE])


def _units(data: Data, settings: Settings) -> list[Ints]:
    return splits.resampling_units(replace(data, features=[]), settings.split)


def _fit(logs: Logs, habits: Habits, encoder: Encoder, settings: Settings) -> dict[str, Policy]:
    """A policy for each model of the reward, the simplest first."""
    weights = 1 / habits.propensities(logs).clip(0.01)
    # Weights undo the logs' habits, and a little of the overall mean steadies rare actions.
    prior = 5 * weights.mean()
    sums = logs.totals(weights * logs.reward).sum(axis=0) + prior * logs.reward.mean()
    fixed = Fixed(sums / (logs.totals(weights).sum(axis=0) + prior))

    basis = basis_of(habits.situations, logs.points)
    linear = Linear(habits.situations, ByAction(logs, basis).fit(logs.reward))

    booster = HistGradientBoostingRegressor(
        max_iter=int(np.clip(len(weights) // 50, 30, 300)),
        max_leaf_nodes=16,
        l2_regularization=10,
        categorical_features=[0, *(at + 1 for at in encoder.categorical)],
        early_stopping=len(weights) >= 200,
        random_state=settings.seed,
    )
    booster.fit(
        np.column_stack([logs.action, encoder.transform(logs.points)[logs.at]]), logs.reward
    )
    trees = Trees(encoder, booster, len(logs.names))

    models: dict[str, Model] = {FIXED: fixed, "a linear model": linear, "boosted trees": trees}
    actions = allowed(logs.names, settings)
    return {name: Policy(model, habits, actions, logs.names) for name, model in models.items()}


def _evaluate(policies: dict[str, Policy], logs: Logs) -> dict[str, dict[str, Estimate]]:
    """Estimate each policy's value from logs that none of them was fitted on."""
    rewards = {name: policy.rewards.predict(logs.points) for name, policy in policies.items()}
    expected = np.mean([each for name, each in rewards.items() if name != FIXED], axis=0)
    surprise = logs.reward - expected[logs.at, logs.action]
    # The policies differ only in their model of the reward.
    options = policies[FIXED].options(logs.points)
    chance, found = policies[FIXED].habits.propensities(logs), {}
    for name in policies:
        chosen = _best(rewards[name], options)[logs.at]
        weights = (chosen == logs.action) / chance
        found[name] = {
            "doubly_robust": reweighted(expected[logs.at, chosen] + weights * surprise, weights),
            "snips": self_normalised(logs.reward, weights),
            "ips": reweighted(weights * logs.reward, weights),
        }
    return found


def _choose(data: Data, logs: Logs, habits: Habits, encoder: Encoder, settings: Settings) -> str:
    """Climb from one action for all, by doubly robust values on inner folds."""
    folds = splits.inner_folds(replace(data, features=[]), settings)
    fits = [_fit(logs.take(fold.train), habits, encoder, settings) for fold in folds]
    found = [_evaluate(fit, logs.take(fold.test)) for fit, fold in zip(fits, folds, strict=True)]
    rungs = [
        FittedCandidate(
            name, policy.rewards, np.concatenate([f[name]["doubly_robust"].values for f in found])
        )
        for name, policy in fits[0].items()
    ]
    tested = data.take(np.concatenate([fold.test for fold in folds]))
    return choose(rungs, np.negative, _units(tested, settings)[0]).name


def predict(policy: Policy, table: pl.DataFrame) -> pl.DataFrame:
    """Give each row the best known action. In live use, `explore` keeps the logs informative."""
    return pl.DataFrame({"prediction": pl.Series(policy.names).gather(policy.choose(table))})


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up logs in which the first action suits some cases and the second suits the rest."""
    table, signal = sample_inputs(settings, 1_500)
    rng = np.random.default_rng(settings.seed + 1)
    names = list(dict.fromkeys([*settings.allowed_actions[:2], "0", "1", "2"]))[:3]
    chances = np.array([0.25, 0.25, 0.5])
    action = rng.choice(3, len(table), p=chances)
    odds = np.choose(action, [2 * signal + 1, 1 - 2 * signal, -2])
    return table.with_columns(
        pl.Series(settings.action, names).gather(action),
        pl.Series(settings.reward, 1 * (odds > rng.logistic(size=len(table)))),
        *([pl.Series(settings.propensity, chances[action])] if settings.propensity else []),
    )
