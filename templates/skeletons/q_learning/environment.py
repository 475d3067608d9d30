"""A made-up tutor, as a pattern for your own problem: edit its state, actions and reward."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

LESSONS, TOP_LEVEL, FRESH = 8, 6, 2
REST, EASY, MATCHED, HARD = range(4)
# For each exercise: the levels gained on success, the energy spent, and the probability of success
# when the pupil is exhausted, tired or fresh.
EXERCISES = {
    EASY: (1, 0, (0.2, 0.3, 0.3)),
    MATCHED: (1, 1, (0.15, 0.6, 0.75)),
    HARD: (2, 1, (0.0, 0.2, 0.75)),
}


class Tutor(gymnasium.Env[Any, Any]):
    """A tutor picks each exercise, and what was learned shows only in the final test."""

    made_up = True  # remove this once it describes your problem
    observation_names = ("level", "energy", "lessons_left")
    action_names = ("rest", "easy", "matched", "hard")

    def __init__(self) -> None:
        # State: all that the policy may see. It must be known when it is used for real.
        self.observation_space = spaces.MultiDiscrete([TOP_LEVEL + 1, FRESH + 1, LESSONS + 1])
        # Actions: include doing nothing, so that the audit can tell whether that pays.
        self.action_space = spaces.Discrete(len(self.action_names))

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
        """Start an episode. Draw only from `np_random`, so that a seed repeats it."""
        super().reset(seed=seed)
        self.level = int(self.np_random.integers(2))
        self.energy, self.lessons_left = FRESH, LESSONS
        return self.observe(), {}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Take an action. Returns the new state, the reward, and whether the episode has ended."""
        if action == REST:
            self.energy = FRESH
        else:
            gain, effort, success = EXERCISES[int(action)]
            if self.np_random.random() < success[self.energy]:
                self.level = min(self.level + gain, TOP_LEVEL)
            self.energy = max(self.energy - effort, 0)
        self.lessons_left -= 1
        return self.observe(), self.reward(), self.lessons_left == 0, False, {}

    def observe(self) -> Any:
        """The state, in the order of `observation_names`."""
        return np.array([self.level, self.energy, self.lessons_left])

    def reward(self) -> float:
        """Pay for the result that you want. Paying for right answers would buy easy exercises."""
        return float(self.level) if self.lessons_left == 0 else 0.0

    def simple_rule(self, observation: Any) -> int:
        """What a sensible person would do today: set matched work, and rest an exhausted pupil."""
        _, energy, lessons_left = observation
        return REST if energy == 0 and lessons_left > 1 else MATCHED if energy else EASY
