"""Offline reinforcement learning: a policy from logged episodes, judged on held-out ones."""

from dataclasses import replace

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.metric import Score
from advisor_runtime.model_selection.selection import FittedCandidate, choose
from advisor_runtime.reporting.result import Result
from advisor_runtime.rl.off_policy.behaviour_policy import Habits
from advisor_runtime.rl.off_policy.discrete_states import Listed, is_listable
from advisor_runtime.rl.off_policy.estimators import Estimate
from advisor_runtime.rl.off_policy.logs import (
    Logs,
    allowed,
    hold_out,
    never_logged,
    read_actions,
    trial,
)
from advisor_runtime.rl.off_policy.reading import before_the_action, in_order, number_steps
from advisor_runtime.rl.off_policy.report import CHECKS, Evidence, action_mix, summarise
from advisor_runtime.rl.off_policy.states import Measured
from advisor_runtime.settings import find_columns
from advisor_runtime.utils.errors import InputError, listed, notice

from .evaluation import evaluate
from .policies import HAND_OVER, LEARNERS, Limits, Policy
from .sample import sample
from .settings import Bound, Settings
from .transitions import Steps

__all__ = ["CHECKS", "Settings", "predict", "sample", "train"]

MIN_EPISODES = 30
ABOUT = {
    "world model": "planning ahead from where each one led in the logs",
    "fitted Q": "a forecast of all the reward that is still to come",
}


def train(data: Data, settings: Settings) -> Result:
    """Learn on most episodes, and judge on the rest. Nothing is refit afterwards."""
    data, names = read_actions(in_order(data, settings), settings)
    data, notes = _finished(data, settings)
    data, dropped = before_the_action(data, settings.keep, settings.episode, None)
    notes += [*dropped, *never_logged(names, settings)]
    bounds = _bounds(data, settings)
    learn, test = hold_out(data, settings)

    notice("Choosing between a world model and fitted Q")
    shipped = _choose(learn, names, bounds, settings)
    policies = _fit(learn, names, bounds, settings)
    notice("Judging on held-out episodes")
    policy = policies[shipped]
    steps = _steps(test, names, bounds, settings)
    estimates = evaluate(policy, steps)
    rivals = {name: _value(other, steps) for name, other in policies.items() if name != shipped}
    resampler = Resampler([np.arange(len(steps.returns))], settings.seed)
    evidence = Evidence("episode", shipped, estimates, rivals, steps.returns, resampler)

    chosen = policy.choose(steps.logs.points)[steps.logs.at]
    handed = float(np.mean(chosen == HAND_OVER))
    notes.insert(0, _about(shipped, handed))
    if next(iter(estimates)) == "fqe":
        notes.append(
            "Few whole episodes match the policy, so its value is pieced together from single "
            f"steps. That assumes that all that matters of the past is in {listed(data.features)}."
        )
    mix = action_mix(settings.action, names, steps.logs.action, chosen)
    result = summarise(evidence, settings, policy, notes, mix)
    return replace(
        result,
        metrics=result.metrics | {"handed_over": Score(handed)},
        outer_folds=[trial(learn, test, policy.choose)],
        needs=steps.logs.points.columns,
    )


def _about(shipped: str, handed: float) -> str:
    rule = f"The policy picks each action by {ABOUT.get(shipped, 'its value')} ({shipped})."
    person = f" It hands {handed:.1%} of steps to a person, who is taken to act as the logs did."
    return rule + person * bool(handed)


def _finished(data: Data, settings: Settings) -> tuple[Data, list[str]]:
    """Keep the episodes whose outcome is known, and say what was assumed about the rest."""
    episode, step = number_steps(data, settings.episode)
    known = data.table[settings.reward].is_not_null().to_numpy()
    paid = np.bincount(episode, known) > 0
    if paid.sum() < MIN_EPISODES:
        raise InputError(
            f"{settings.episode} marks {paid.sum()} episodes with a reward, and at least "
            f"{MIN_EPISODES} are needed to both learn and test. Log more, or check `episode`."
        )
    notes = {
        "No `time` was given, so steps are taken in the order of the file.": not settings.order,
        f"Each {settings.episode} has one row, so nothing is learned about later effects. "
        "Check `episode`, or set sequential: no.": not step.any(),
        f"{(~paid).sum():,} episodes have no reward at all, and were left out.": not paid.all(),
        f"In an episode that has a reward, a blank {settings.reward} is read as 0.": (
            ~known & paid[episode]
        ).any(),
    }
    return data.take(paid[episode]), [note for note, applies in notes.items() if applies]


def _bounds(data: Data, settings: Settings) -> list[Bound]:
    bounds = []
    for bound in settings.bounds:
        [name] = find_columns([bound.column], data.columns, "`safety_bounds`")
        if data.columns[name].kind != "number" or name in (settings.reward, settings.propensity):
            raise InputError(
                f"`safety_bounds` can limit only numbers that are known before acting, and {name} "
                "is not one. Remove that bound; to limit named actions, use `allowed_actions`."
            )
        bounds.append(replace(bound, column=name))
    return bounds


def _steps(data: Data, names: list[str], bounds: list[Bound], settings: Settings) -> Steps:
    columns = dict.fromkeys([*data.features, *(bound.column for bound in bounds)])
    logs = Logs.of(data, [name for name in columns if name != settings.action], names, settings)
    return Steps(logs, *number_steps(data, settings.episode), settings.discount)


def _fit(
    data: Data, names: list[str], bounds: list[Bound], settings: Settings
) -> dict[str, Policy]:
    """Run each learner. The one that suits this kind of situation comes first."""
    situations = Listed(data) if is_listable(data) else Measured(data, settings.seed)
    steps, actions = _steps(data, names, bounds, settings), allowed(names, settings)
    for bound in (bound for bound in bounds if bound.column == settings.action):
        actions &= bound.holds(pl.Series(names).cast(pl.Float64))
    if not actions.any():
        raise InputError("`safety_bounds` and `allowed_actions` leave no action. Widen them.")
    on_state = [bound for bound in bounds if bound.column != settings.action]
    limits = Limits(Habits(steps.logs, situations, settings.seed), actions, on_state)
    order = reversed(LEARNERS) if isinstance(situations, Measured) else iter(LEARNERS)
    return {name: Policy(LEARNERS[name](steps, limits, settings), limits, names) for name in order}


def _choose(data: Data, names: list[str], bounds: list[Bound], settings: Settings) -> str:
    """Split the training episodes again, and keep the first learner unless it is beaten."""
    learn, test = hold_out(replace(data, fixed_split=None), settings)
    policies = _fit(learn, names, bounds, settings)
    steps = _steps(test, names, bounds, settings)
    found = {name: _value(policy, steps) for name, policy in policies.items()}
    # These episodes are fewer than those of the final test, so less is asked of them.
    lenient = settings.model_copy(update={"min_effective": settings.min_effective / 2})
    covered = [name for name in found if not found[name].fault(lenient)]
    rungs = [
        FittedCandidate(name, policies[name].values, found[name].values)
        for name in covered or found
    ]
    return choose(rungs if covered else rungs[:1], np.negative, np.arange(len(rungs[0].inner))).name


def _value(policy: Policy, steps: Steps) -> Estimate:
    return next(iter(evaluate(policy, steps).values()))


def predict(policy: Policy, table: pl.DataFrame) -> pl.DataFrame:
    """Give each row an action, or leave it blank and say why a person must decide."""
    chosen = policy.choose(table)
    why = np.where(policy.limits.inside(table), "too little experience", "outside safety bounds")
    handed = pl.Series(chosen == HAND_OVER)
    return pl.DataFrame(
        {
            "prediction": pl.Series([*policy.names, None]).gather(chosen),
            "hand_over": pl.Series(why).set(~handed, None),
        }
    )
