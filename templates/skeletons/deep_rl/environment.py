"""A made-up heater, as a pattern for your own problem: edit its state, actions and reward."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

STEPS = 20
POWER = (0.0, 0.3, 0.6)  # the warmth that each action adds
PRICE = 0.2


class Heater(gymnasium.Env[Any, Any]):
    """Keep a room at the wanted temperature, without wasting power."""

    made_up = True  # remove this once it describes your problem
    observation_names = ("too_warm_by", "draught")
    action_names = ("off", "low", "high")

    def __init__(self) -> None:
        # State: all that the policy may see. Networks learn best from numbers of about -1 to 1.
        self.observation_space = spaces.Box(-3, 3, shape=(2,))
        # Actions: include doing nothing, so that the audit can tell whether that pays.
        self.action_space = spaces.Discrete(len(self.action_names))

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
        """Start an episode. Draw only from `np_random`, so that a seed repeats it."""
        super().reset(seed=seed)
        self.too_warm_by = self.np_random.uniform(-2, 2)
        self.draught, self.steps_left = self.np_random.uniform(0.1, 0.5), STEPS
        return self.observe(), {}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Take an action. Running out of time is a cut-off (the fourth value), not an ending."""
        change = POWER[action] - self.draught + self.np_random.normal(0, 0.05)
        self.too_warm_by = min(max(self.too_warm_by + change, -3), 3)
        self.steps_left -= 1
        return self.observe(), self.reward(action), False, self.steps_left == 0, {}

    def observe(self) -> Any:
        """The state, in the order of `observation_names`."""
        return np.array([self.too_warm_by, self.draught], dtype=np.float32)

    def reward(self, action: int) -> float:
        """Pay for the result that you want. Paying only for saved power would buy a cold room."""
        return -abs(self.too_warm_by) - PRICE * POWER[action]

    def simple_rule(self, observation: Any) -> int:
        """What is done today: a thermostat that is either full on or off."""
        return 2 if observation[0] < 0 else 0
