"""Estimating a policy's value from episodes that it was not learned from.

Where the policy hands over, a person is taken to act as the logs did. So every such step counts
as following the policy, and the value is that of policy and person together.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import splu

from advisor_runtime.metrics.weights import effective_size
from advisor_runtime.rl.off_policy.estimators import Estimate, reweighted, self_normalised
from advisor_runtime.rl.off_policy.states import Measured, one_hot
from advisor_runtime.utils.arrays import Floats, Ints, Mask

from .policies import HAND_OVER, Policy
from .transitions import Steps

# Fitted values assume that the state holds all that matters of the past, and reweighting does not.
# So that is preferred from AMPLE effective episodes, or from ENOUGH if the two clearly differ.
AMPLE, ENOUGH = 300, 50
MAX_UNSEEN = 0.1  # the share of the policy's steps that may have no held-out example
# What all of a state's other steps weigh, where one that follows the policy weighs 1. They stand in
# where none follows, and stop a lone step that returns to its own state from looping for ever.
FALLBACK = 0.3
CLOCK_STEPS = 30
BORROWED = 20  # how many steps' worth of spread a state takes from the wider logs


def evaluate(policy: Policy, steps: Steps) -> dict[str, Estimate]:
    """Estimate the value in three ways, the most trustworthy first."""
    logs, habits = steps.logs, policy.limits.habits
    chosen = policy.choose(logs.points)[logs.at]
    follows = (chosen == HAND_OVER) | (chosen == logs.action)
    surprise = np.where(chosen == HAND_OVER, 0, -np.log(habits.propensities(logs)))
    on_course = steps.so_far(1.0 * ~follows) == 0
    weights = np.where(on_course, np.exp(steps.so_far(surprise).clip(max=200)), 0)
    final = weights[steps.carry == 0]

    situations = habits.situations
    measured = isinstance(situations, Measured)
    if isinstance(situations, Measured):
        clock = np.eye(CLOCK_STEPS)[steps.step.clip(max=CLOCK_STEPS - 1)]
        basis = np.column_stack([situations.basis(logs.points)[logs.at], clock])
        values = FittedValues(steps, basis, 1.0 * follows, penalty=3)
        # A model's bias shows in no interval, so here this is only a rough figure.
        fitted = replace(values.estimate(follows), rough=True)
    else:
        state = _states(steps)
        counted = np.where(follows, 1, FALLBACK / np.bincount(state)[state])
        values = FittedValues(steps, one_hot(state, state.max() + 1), counted, penalty=1e-6)
        seen = np.bincount(state, follows)[state] > 0
        fitted = values.estimate(seen, partial(_steadied, state, follows, values.usual_errors()))
    robust = reweighted(_doubly_robust(steps, values.crossed(), weights, final), final)
    estimates = {
        "doubly_robust": robust,
        "fqe": fitted,
        "wis": self_normalised(steps.returns, final),
    }
    difference = robust.values - fitted.values
    refuted = abs(difference.mean()) > 3 * difference.std() / len(difference) ** 0.5
    if measured or (robust.effective >= (ENOUGH if refuted else AMPLE) and not robust.gap):
        return estimates
    return {"fqe": fitted} | estimates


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
            gap * int(unseen > MAX_UNSEEN),
        )

    def usual_errors(self) -> Floats:
        """Each step's surprise under the logged policy, whose values rest on all the steps."""
        value, _ = self._solve(np.ones(len(self.counted)))
        return self.steps.target(value) - value

    def crossed(self) -> Floats:
        """Each row's value, as fitted on the other half of the episodes."""
        odd = self.steps.episode % 2 == 1
        from_even, from_odd = (self._solve(self.counted * half)[0] for half in (~odd, odd))
        return np.where(odd, from_even, from_odd).clip(*self.steps.value_range)


def _doubly_robust(steps: Steps, value: Floats, weights: Floats, final: Floats) -> Floats:
    """The fitted value, plus its reweighted errors for as long as an episode stays on course."""
    # At each step the weights are scaled to average 1; an episode that has ended keeps its last.
    ended = np.bincount(steps.step[steps.carry == 0] + 1, final).cumsum()[:-1]
    average = (np.bincount(steps.step, weights) + ended) / len(final)
    scaled = weights / np.where(average > 0, average, 1)[steps.step]
    errors = steps.discount**steps.step * (steps.target(value) - value)
    return np.asarray(value[steps.first] + steps.total(scaled * errors))
