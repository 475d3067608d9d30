"""Fitted Q evaluation (FQE) of a policy, on episodes that it was not learned from."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import splu

from advisor_runtime.rl.off_policy.estimators import Estimate
from advisor_runtime.rl.off_policy.policy import HAND_OVER, Policy
from advisor_runtime.rl.off_policy.states import ContinuousStates, States, one_hot
from advisor_runtime.utils.arrays import Floats, Ints, Mask
from advisor_runtime.utils.weights import effective_size

from .transitions import Steps

MAX_UNSEEN = 0.1  # the share of the policy's steps that may have no held-out example
# What all of a state's other steps weigh, where one that follows the policy weighs 1. They stand in
# where none follows, and stop a lone step that returns to its own state from looping for ever.
FALLBACK = 0.3
CLOCK_STEPS = 30
BORROWED = 20  # how many steps' worth of spread a state takes from the wider logs


@dataclass(frozen=True)
class Episodes:
    """Held-out episodes, as they bear on one policy. The arrays have an entry for each step.

    Where the policy hands over, a person is taken to act as the logs did. So such a step follows
    the policy with a propensity of 1, and the value is that of policy and person together.
    """

    steps: Steps
    follows: Mask  # the logs did as the policy would
    propensity: Floats
    states: States

    @classmethod
    def under(cls, policy: Policy, steps: Steps) -> "Episodes":
        """Replay the policy beside the logs."""
        logs, behaviour = steps.logs, policy.constraints.behaviour
        chosen = policy.choose(logs.points)[logs.at]
        handed = chosen == HAND_OVER
        propensity = np.where(handed, 1, behaviour.propensities(logs))
        return cls(steps, handed | (chosen == logs.action), propensity, behaviour.states)

    @cached_property
    def fitted(self) -> "FittedValues":
        """The policy's value function, linear in a basis of the state and the step."""
        steps, logs = self.steps, self.steps.logs
        if isinstance(self.states, ContinuousStates):
            clock = np.eye(CLOCK_STEPS)[steps.step.clip(max=CLOCK_STEPS - 1)]
            basis = np.column_stack([self.states.basis(logs.points)[logs.at], clock])
            return FittedValues(steps, basis, self.follows.astype(float), penalty=3)
        state = self.cells
        counted = np.where(self.follows, 1, FALLBACK / np.bincount(state)[state])
        return FittedValues(steps, one_hot(state, state.max() + 1), counted, penalty=1e-6)

    @cached_property
    def cells(self) -> Ints:
        """The number of each step's discrete state."""
        return _states(self.steps)


def fitted_q_evaluation(episodes: Episodes) -> Estimate:
    """The fitted value of the first steps. The state must hold all that matters of the past."""
    values, follows = episodes.fitted, episodes.follows
    if isinstance(episodes.states, ContinuousStates):
        # A model's bias shows in no interval, so here this is only a rough figure.
        return replace(values.estimate(follows), rough=True)
    state = episodes.cells
    seen = np.bincount(state, follows)[state] > 0
    return values.estimate(seen, partial(_steadied, state, follows, values.usual_errors()))


def _states(steps: Steps) -> Ints:
    """Where episodes stop at a fixed length, what is still to come depends on the step too."""
    lengths = np.bincount(steps.episode)
    if np.mean(lengths == lengths.max()) < 0.05:
        return steps.logs.at
    return np.unique(steps.logs.at * lengths.max() + steps.step, return_inverse=True)[1]


def _steadied(state: Ints, follows: Mask, usual: Floats, errors: Floats) -> Floats:
    """Errors of a believable size, for the interval; they never move the estimate.

    A few steps fit their own mean too well, and mostly miss a rare disaster. So part of their
    spread is borrowed from all the steps in that state, and enters with a random sign.
    """
    squares = np.bincount(state, usual**2) + BORROWED * np.mean(usual**2)
    variance = (squares / (np.bincount(state) + BORROWED))[state]
    own = np.bincount(state, follows)[state].clip(1)
    borrowed = np.random.default_rng(0).choice([-1, 1], len(state)) * np.sqrt(BORROWED * variance)
    return np.asarray((errors * np.sqrt(own) + borrowed) / np.sqrt(own - 1 + BORROWED))


class FittedValues:
    """Fitted Q evaluation: value = reward + next value, on the steps that follow the policy.

    With a linear model, the point that repeated regression seeks can be solved for directly.
    """

    def __init__(self, steps: Steps, basis: Any, counted: Floats, penalty: float) -> None:
        self.steps, self.basis, self.counted, self.penalty = steps, basis, counted, penalty
        following = basis[np.roll(np.arange(len(counted)), -1)]
        self.change = basis - sparse.diags_array(steps.carry) @ following

    def _solve(self, counted: Floats) -> tuple[Floats, Any]:
        system = sparse.csc_array(self.basis.T @ (sparse.diags_array(counted) @ self.change))
        solver = splu(sparse.csc_array(system + self.penalty * sparse.eye_array(system.shape[0])))
        return self.basis @ solver.solve(self.basis.T @ (counted * self.steps.logs.reward)), solver

    def estimate(self, seen: Mask, adjust: Callable[[Floats], Floats] = np.asarray) -> Estimate:
        """The mean value of the first steps, with each episode's influence on it."""
        steps = self.steps
        value, solver = self._solve(self.counted)
        # How often the policy would take each logged step, for each time that the logs did.
        visits = self.counted * (self.basis @ solver.solve(self.basis.T @ (1.0 * steps.first), "T"))
        influence = steps.total(visits * adjust(steps.target(value) - value))
        unseen = np.abs(visits[~seen]).sum() / (np.abs(visits).sum() or 1)
        gap = f"{unseen:.0%} of the steps that it would take have no example in the held-out logs"
        return Estimate(
            value[steps.first] + influence - influence.mean(),
            effective_size(steps.total(np.abs(visits))),
            gap if unseen > MAX_UNSEEN else "",
        )

    def usual_errors(self) -> Floats:
        """Each step's surprise under the logged policy, whose values rest on all the steps."""
        value, _ = self._solve(np.ones(len(self.counted)))
        return self.steps.target(value) - value

    def cross_fitted(self) -> Floats:
        """Each row's value, as fitted on the other half of the episodes."""
        odd = self.steps.episode % 2 == 1
        from_even, from_odd = (self._solve(self.counted * half)[0] for half in (~odd, odd))
        return np.where(odd, from_even, from_odd).clip(*self.steps.value_range)
