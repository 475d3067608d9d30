"""Transitions: logged decisions, with the episode that each belongs to."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from advisor_runtime.rl.off_policy.logs import Logs
from advisor_runtime.utils.arrays import Floats, Ints, Mask

MAX_HORIZON = 200


@dataclass(frozen=True)
class Steps:
    """Rows in order. An episode ends after its last row, and earns nothing more."""

    logs: Logs
    episode: Ints
    step: Ints
    discount: float

    @cached_property
    def first(self) -> Mask:
        """The rows that start an episode."""
        return np.asarray(self.step == 0)

    @cached_property
    def last(self) -> Mask:
        """The rows that end an episode."""
        return np.roll(self.first, -1)

    @cached_property
    def horizon(self) -> int:
        """Looking further ahead than any episode lasted would count rewards that never come."""
        return min(int(self.step.max()) + 1, MAX_HORIZON)

    @cached_property
    def carry(self) -> Floats:
        """How much the next row's value counts: the discount, or 0 at the end of an episode."""
        return np.where(self.last, 0.0, self.discount)

    @cached_property
    def returns(self) -> Floats:
        """Each episode's total reward."""
        return self.total(self.discount**self.step * self.logs.reward)

    @cached_property
    def value_range(self) -> tuple[float, float]:
        """The least and the most that the rest of an episode was seen to earn, undiscounted."""
        rest = self.total(self.logs.reward)[self.episode] - self.so_far(self.logs.reward)
        rest += self.logs.reward
        return min(0, rest.min()), max(0, rest.max())

    def total(self, values: Floats) -> Floats:
        """Sum over each episode."""
        return np.asarray(np.bincount(self.episode, values), dtype=float)

    def so_far(self, values: Floats) -> Floats:
        """Sum within each episode, up to and including each row."""
        sums = np.cumsum(values)
        return np.asarray(sums - (sums - values)[self.first][self.episode])

    def target(self, value: Floats) -> Floats:
        """Each row's reward plus the value of the row that follows it."""
        return self.logs.reward + self.carry * np.roll(value, -1)
