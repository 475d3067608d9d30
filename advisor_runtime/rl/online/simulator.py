"""A Gymnasium environment as the project sees it: states are flat rows of numbers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

import gymnasium
import numpy as np
from gymnasium import spaces, wrappers
from numpy.typing import NDArray

from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import InputError

from .settings import Settings

Env = gymnasium.Env[Any, Any]
Policy = Callable[[NDArray[Any]], Any]  # a row for each state in, an action for each out
TRAINING, VALIDATION, TEST = range(3)  # each has seeds of its own


@runtime_checkable
class NamesStates(Protocol):
    """An environment that names the columns which `predict` reads."""

    observation_names: Sequence[str]


@runtime_checkable
class NamesActions(Protocol):
    """An environment that names the actions which `predict` writes."""

    action_names: Sequence[str]


@runtime_checkable
class HasRule(Protocol):
    """An environment that knows what is done today."""

    def simple_rule(self, observation: Any) -> Any: ...


@runtime_checkable
class MadeUp(Protocol):
    """An environment that may be only a sample."""

    made_up: bool


@dataclass(frozen=True)
class Rollouts:
    """The total reward and the number of steps of each episode, and every action taken."""

    returns: Floats
    lengths: Ints
    actions: NDArray[Any]

    def __post_init__(self) -> None:
        if not np.isfinite(self.returns).all():
            raise InputError("The environment gave a reward that is not a number. Correct `step`.")


class Simulator:
    """Makes copies of the environment that the spec names, or else of the owner's."""

    def __init__(self, own: Callable[[], Env], settings: Settings) -> None:
        self.own, self.settings = own, settings
        self._copies = [first := self.make()]
        self.unwrapped = first.unwrapped
        self.states: Any = first.observation_space
        self.actions: Any = first.action_space
        if not isinstance(self.actions, spaces.Discrete | spaces.MultiDiscrete | spaces.Box):
            raise InputError(
                f"The environment's actions are {self.actions}. Make them Discrete, "
                "MultiDiscrete or Box, with gymnasium.wrappers.TransformAction."
            )
        count = len(self.states.sample())
        self.columns = ["state"] if count == 1 else [f"state_{at}" for at in range(count)]
        if isinstance(self.unwrapped, NamesStates):
            self.columns = list(self.unwrapped.observation_names)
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

    def copies(self, count: int) -> list[Env]:
        """Copies to play in, which are kept from one call to the next. Reset each before use."""
        self._copies += [self.make() for _ in range(count - len(self._copies))]
        return self._copies[:count]

    def seeds(self, purpose: int, count: int = 1) -> range:
        """Some of a million seeds that no other purpose uses."""
        first = (3 * self.settings.seed + purpose) % 4_000 * 1_000_000
        return range(first, first + count)

    @property
    def made_up(self) -> bool:
        """Whether the environment is marked as a sample."""
        return isinstance(self.unwrapped, MadeUp) and bool(self.unwrapped.made_up)

    @property
    def action_names(self) -> dict[int, str]:
        """The name of each action, if they can be listed."""
        if not isinstance(self.actions, spaces.Discrete):
            return {}
        numbers = range(self.actions.start, self.actions.start + self.actions.n)
        names = list(map(str, numbers))
        if isinstance(self.unwrapped, NamesActions):
            names = list(self.unwrapped.action_names)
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
