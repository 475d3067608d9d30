"""Deep reinforcement learning, by policy gradients or an actor-critic: its settings."""

from typing import Literal

from advisor_runtime.project.approach import Approach

from . import settings as online
from .acting import add_commands, predict_table
from .evaluation import CHECKS


class Settings(online.Settings):
    """PPO is a policy gradient with a critic. A2C is simpler; SAC needs amounts as actions."""

    algorithm: Literal["ppo", "a2c", "sac"] = "ppo"


APPROACH = Approach(
    "deep_rl", Settings, CHECKS, add_commands=add_commands, predict_table=predict_table
)
