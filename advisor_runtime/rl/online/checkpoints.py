"""Checkpoint selection: keep the policy that did best on validation episodes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from advisor_runtime.metrics.metric import figure
from advisor_runtime.utils.blame import OwnerError
from advisor_runtime.utils.errors import notice

from .simulator import VALIDATION, Policy, Rollouts, Simulator

Play = Callable[[Simulator, Policy, range], Rollouts]  # one episode for each seed


@dataclass(frozen=True)
class Checkpoint:
    """A policy, how many steps it was trained for, and how the others did."""

    policy: Policy
    steps: int
    learning_curve: dict[int, float]


def best_checkpoint(
    simulator: Simulator, policies: Iterable[tuple[int, Policy]], play: Play
) -> Checkpoint:
    """Training can go backwards, so each policy is tried, on seeds that the test does not use."""
    seeds = simulator.seeds(VALIDATION, max(20, simulator.settings.test_episodes // 4))
    curve: dict[int, float] = {}
    best = None
    for steps, policy in policies:
        mean = float(play(simulator, policy, seeds).returns.mean())
        notice(f"After {steps:,} steps: {figure(mean)} an episode")
        if all(mean >= earlier for earlier in curve.values()):
            best = Checkpoint(policy, steps, curve)
        curve[steps] = mean
    if best is None:
        raise OwnerError("The agent gave no policy. Have it yield its steps so far, and a policy.")
    return best
