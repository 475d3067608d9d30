"""How a policy is played and scored, what it has to beat, and what its report shows."""

import numpy as np

from advisor_runtime import Result
from advisor_runtime.rl.online.baselines import random_policy, simple_rule
from advisor_runtime.rl.online.evaluation import (
    EpisodeMetric,
    Evaluation,
    action_mix,
    learning_curve,
    performance,
    reward_audit,
    scope,
)
from advisor_runtime.rl.online.simulator import Policy, Rollouts, Simulator

SIDE_BY_SIDE = 25  # episodes at once, so that a network is called for many states together
# Reported beside the headline, which is the mean return.
METRICS = [EpisodeMetric("mean_length", "none", lambda played: played.lengths)]


def baselines(simulator: Simulator) -> dict[str, Policy | None]:
    """A policy takes a row for each state, and gives an action for each."""
    return {"random": random_policy(simulator), "simple rule": simple_rule(simulator)}


def rollouts(simulator: Simulator, policy: Policy, seeds: range) -> Rollouts:
    """Play one whole episode for each seed. Returns are not discounted."""
    returns, lengths, taken = np.zeros(len(seeds)), np.zeros(len(seeds), dtype=int), []
    for start in range(0, len(seeds), SIDE_BY_SIDE):
        envs = dict(enumerate(simulator.copies(min(SIDE_BY_SIDE, len(seeds) - start)), start))
        states = {at: env.reset(seed=seeds[at])[0] for at, env in envs.items()}
        while states:
            taken.append(np.asarray(policy(np.array(list(states.values())))))
            for at, action in zip(list(states), taken[-1], strict=True):
                states[at], reward, terminated, truncated, _ = envs[at].step(action)
                returns[at] += float(reward)
                lengths[at] += 1
                if terminated or truncated:
                    del states[at]
    return Rollouts(returns, lengths, np.concatenate(taken))


def report(test: Evaluation, method: str) -> Result:
    """The audit fails if always taking one action earns as much as the policy does."""
    return Result.of(
        test.agent,
        [
            performance(test, baselines(test.simulator), METRICS),
            reward_audit(test),
            scope(test, method),
            learning_curve(test),
            action_mix(test),
        ],
    )
