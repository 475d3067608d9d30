"""An environment as the rest of the project sees it: states are flat rows of numbers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces, wrappers
from numpy.typing import NDArray

from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import InputError

from .settings import Settings

Env = gymnasium.Env[Any, Any]
Act = Callable[[NDArray[Any]], Any]  # a row for each state in, an action for each out
SIDE_BY_SIDE = 25  # episodes at once, so that a network is called for many states together
# Training, choosing and testing each have seeds of their own.
TRAINING, CHOOSING, TESTING = range(3)


def seed_for(purpose: int, settings: Settings) -> int:
    """The first of a million seeds that no other purpose uses."""
    return (3 * settings.seed + purpose) % 4_000 * 1_000_000


@dataclass(frozen=True)
class Played:
    """The total reward of each episode, and every action taken."""

    returns: Floats
    actions: NDArray[Any]


class World:
    """Makes copies of the environment, and plays policies in them."""

    def __init__(self, own: Callable[[], Env], settings: Settings) -> None:
        self.own, self.settings = own, settings
        self.envs = [self.make()]
        self.plain = self.envs[0].unwrapped
        self.states: Any = self.envs[0].observation_space
        self.actions: Any = self.envs[0].action_space
        if not isinstance(self.actions, spaces.Discrete | spaces.MultiDiscrete | spaces.Box):
            raise InputError(
                f"The environment's actions are {self.actions}. Make them Discrete, "
                "MultiDiscrete or Box, with gymnasium.wrappers.TransformAction."
            )
        count = len(self.states.sample())
        usual = ["state"] if count == 1 else [f"state_{at}" for at in range(count)]
        self.columns = list(getattr(self.plain, "observation_names", usual))
        if len(self.columns) != count:
            raise InputError(f"A state has {count} numbers, so give {count} `observation_names`.")

    def make(self) -> Env:
        """A new copy, in which every episode ends."""
        name = self.settings.environment
        try:
            env = gymnasium.make(name) if name else self.own()
        except (gymnasium.error.Error, ImportError) as error:
            raise InputError(
                f'Gymnasium cannot make the environment "{name}": {error}\nCorrect `environment` '
                "in spec.yaml. For one that a package registers, write PACKAGE:NAME."
            ) from None
        if not (env.spec and env.spec.max_episode_steps):
            env = wrappers.TimeLimit(env, self.settings.max_episode_steps)
        return _flat(env)

    def play(self, act: Act, purpose: int, episodes: int) -> Played:
        """Play whole episodes. Every policy meets the same seeds, so comparisons are paired."""
        self.envs += [self.make() for _ in range(min(episodes, SIDE_BY_SIDE) - len(self.envs))]
        returns, taken, seed = np.zeros(episodes), [], seed_for(purpose, self.settings)
        for start in range(0, episodes, SIDE_BY_SIDE):
            envs = dict(zip(range(start, episodes), self.envs, strict=False))
            states = {at: env.reset(seed=seed + at)[0] for at, env in envs.items()}
            while states:
                taken.append(np.asarray(act(np.array(list(states.values())))))
                for at, action in zip(list(states), taken[-1], strict=True):
                    states[at], reward, ended, cut_off, _ = envs[at].step(action)
                    returns[at] += float(reward)
                    if ended or cut_off:
                        del states[at]
        if not np.isfinite(returns).all():
            raise InputError("The environment gave a reward that is not a number. Correct `step`.")
        return Played(returns, np.concatenate(taken))

    @property
    def action_names(self) -> dict[int, str]:
        """The name of each action, if they can be listed."""
        if not isinstance(self.actions, spaces.Discrete):
            return {}
        numbers = range(self.actions.start, self.actions.start + self.actions.n)
        names = list(getattr(self.plain, "action_names", map(str, numbers)))
        if len(names) != len(numbers):
            raise InputError(f"There are {len(numbers)} actions, so give as many `action_names`.")
        return dict(zip(numbers, names, strict=True))


def _flat(env: Env) -> Env:
    """Keep counts as counts, so that a table can hold them, and flatten all else."""
    space = env.observation_space
    parts = space.spaces if isinstance(space, spaces.Tuple) else [space]
    if counts := [part for part in parts if isinstance(part, spaces.Discrete)]:
        if len(counts) == len(parts):
            flat = spaces.MultiDiscrete([p.n for p in counts], start=[p.start for p in counts])
            return wrappers.TransformObservation(env, lambda o: np.array(o, ndmin=1), flat)
    elif isinstance(space, spaces.Box | spaces.MultiDiscrete) and len(space.shape) == 1:
        return env
    return wrappers.FlattenObservation(env)
