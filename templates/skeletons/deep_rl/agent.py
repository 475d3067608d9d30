"""PPO, A2C and SAC from Stable-Baselines3. `algorithm` in spec.yaml picks one."""

import pickle
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import torch
from gymnasium import spaces
from numpy.typing import NDArray
from stable_baselines3 import A2C, PPO, SAC
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.policies import BasePolicy
from stable_baselines3.common.vec_env import DummyVecEnv

from advisor_runtime import InputError
from advisor_runtime.rl.online.deep_rl import Settings
from advisor_runtime.rl.online.simulator import TRAINING, Policy, Simulator

CHECKPOINTS = 10  # training stops this often to try the policy, and the best is kept


def algorithm(simulator: Simulator, settings: Settings) -> BaseAlgorithm:
    """The learner, its network and its hyperparameters."""
    env = DummyVecEnv([simulator.make] * (1 if settings.algorithm == "sac" else 8))
    shared: dict[str, Any] = {
        "policy_kwargs": {"net_arch": [64, 64]},
        "learning_rate": 1e-3,
        "gamma": settings.discount,
        "seed": simulator.seeds(TRAINING)[0],
        "device": "cpu",
    }
    if settings.algorithm == "ppo":
        return PPO("MlpPolicy", env, n_steps=64, batch_size=256, gae_lambda=0.9, **shared)
    if settings.algorithm == "a2c":
        return A2C("MlpPolicy", env, n_steps=8, **shared)
    if not isinstance(simulator.actions, spaces.Box):
        raise InputError("SAC needs actions that are amounts (a Box). Set algorithm: ppo.")
    return SAC("MlpPolicy", env, **shared)


@dataclass(frozen=True)
class DeterministicPolicy:
    """The likeliest action in each state."""

    network: BasePolicy

    def __call__(self, states: NDArray[Any]) -> NDArray[Any]:
        return self.network.predict(states, deterministic=True)[0]


def learn(simulator: Simulator, settings: Settings) -> Iterator[tuple[int, Policy]]:
    """Yield the steps so far, and a policy that later training will not change."""
    torch.set_num_threads(1)  # the network is too small to gain from more
    model = algorithm(simulator, settings)
    model.set_logger(Logger(None, []))  # the default one leaves a folder behind each time
    for checkpoint in range(1, CHECKPOINTS + 1):
        if (left := settings.steps * checkpoint // CHECKPOINTS - model.num_timesteps) > 0:
            model.learn(left, reset_num_timesteps=False)
            # Pickling copies the network just as it will be saved.
            yield model.num_timesteps, DeterministicPolicy(pickle.loads(pickle.dumps(model.policy)))
