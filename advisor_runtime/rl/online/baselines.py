"""Baseline policies, which learn nothing."""

from typing import Any

import numpy as np
from gymnasium import spaces

from .simulator import HasRule, Policy, Simulator

MAX_CONSTANTS = 25


def random_policy(simulator: Simulator) -> Policy:
    """Any action, whatever the state."""
    simulator.actions.seed(simulator.settings.seed)
    return lambda states: [simulator.actions.sample() for _ in states]


def simple_rule(simulator: Simulator) -> Policy | None:
    """The environment's method `simple_rule(observation)`, if it has one."""
    if not isinstance(env := simulator.unwrapped, HasRule):
        return None
    rule = env.simple_rule
    return lambda states: [rule(state) for state in states]


def constant_policies(simulator: Simulator) -> dict[str, Policy]:
    """Each takes one action throughout."""
    return {f"always {name}": _always(action) for name, action in _constants(simulator).items()}


def _always(action: Any) -> Policy:
    return lambda states: [action] * len(states)


def _constants(simulator: Simulator) -> dict[str, Any]:
    """Doing nothing is usually the zero or the lowest."""
    space = simulator.actions
    if names := simulator.action_names:
        return {name: action for action, name in list(names.items())[:MAX_CONSTANTS]}
    if isinstance(space, spaces.MultiDiscrete):
        return {"lowest": space.start, "highest": space.start + space.nvec - 1}
    ends = {"zero": np.zeros_like(space.low).clip(space.low, space.high)}
    ends |= {"lowest": space.low, "highest": space.high}
    return {name: action for name, action in ends.items() if np.isfinite(action).all()}
