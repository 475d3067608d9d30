"""Policy gradients and actor-critic: a neural network that learns by trial."""

import pickle
from dataclasses import dataclass
from typing import Any, Literal

import torch
from gymnasium import spaces
from numpy.typing import NDArray
from stable_baselines3 import A2C, PPO, SAC
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.vec_env import DummyVecEnv

from advisor_runtime.data.dataset import Data
from advisor_runtime.reporting.result import Result
from advisor_runtime.utils.errors import InputError

from . import settings as online
from .acting import add_commands
from .environment import TRAINING, World, seed_for
from .evaluation import CHECKS, ROUNDS, Progress, judge
from .heater import Heater

__all__ = ["CHECKS", "Settings", "add_commands", "train"]

OWN_ENVIRONMENT = Heater
# For each: the algorithm, how many copies of the environment it plays in, and its options.
ALGORITHMS: dict[str, tuple[Any, int, dict[str, Any]]] = {
    "ppo": (PPO, 8, {"n_steps": 64, "batch_size": 256, "gae_lambda": 0.9, "learning_rate": 1e-3}),
    "a2c": (A2C, 8, {"n_steps": 8, "learning_rate": 1e-3}),
    "sac": (SAC, 1, {"learning_rate": 1e-3, "policy_kwargs": {"net_arch": [64, 64]}}),
}


class Settings(online.Settings):
    """PPO is a policy gradient with a critic. A2C is simpler; SAC needs amounts as actions."""

    algorithm: Literal["ppo", "a2c", "sac"] = "ppo"


@dataclass(frozen=True)
class Network:
    """The likeliest action in each state."""

    policy: Any

    def __call__(self, states: NDArray[Any]) -> Any:
        return self.policy.predict(states, deterministic=True)[0]


def train(data: Data, settings: Settings) -> Result:
    """Learn in the environment; there is no data."""
    torch.set_num_threads(1)  # the network is too small to gain from more
    world = World(OWN_ENVIRONMENT, settings)
    model, progress = _model(world, settings), Progress(world)
    for done in range(1, ROUNDS + 1):
        if (left := settings.steps * done // ROUNDS - model.num_timesteps) > 0:
            model.learn(left, reset_num_timesteps=False)
            # Pickling copies the network just as it will be saved.
            progress.offer(Network(pickle.loads(pickle.dumps(model.policy))), model.num_timesteps)
    return judge(progress, settings.algorithm.upper())


def _model(world: World, settings: Settings) -> Any:
    if settings.algorithm == "sac" and not isinstance(world.actions, spaces.Box):
        raise InputError("SAC needs actions that are amounts (a Box). Set algorithm: ppo.")
    algorithm, copies, options = ALGORITHMS[settings.algorithm]
    try:
        model = algorithm(
            "MlpPolicy",
            DummyVecEnv([world.make] * copies),
            gamma=settings.discount,
            seed=seed_for(TRAINING, settings),
            device="cpu",
            **options,
        )
    except AssertionError as error:  # how stable-baselines3 refuses a space
        raise InputError(f"stable-baselines3 cannot learn in this environment: {error}") from None
    model.set_logger(Logger(None, []))  # the default one leaves a folder behind on each round
    return model
