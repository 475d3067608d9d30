"""Q-learning: a table of how much each action is worth in each state, filled in by trial."""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from gymnasium import spaces
from numpy.typing import NDArray
from pydantic import Field

from advisor_runtime.data.dataset import Data
from advisor_runtime.reporting.result import Result
from advisor_runtime.utils.errors import InputError

from . import settings as online
from .acting import add_commands
from .environment import TRAINING, Env, World, seed_for
from .evaluation import CHECKS, ROUNDS, Progress, judge
from .tutor import Tutor

__all__ = ["CHECKS", "Settings", "add_commands", "train"]

OWN_ENVIRONMENT = Tutor
State = tuple[int, ...]


class Settings(online.Settings):
    """The share of random actions falls from all of them to `exploration`, half-way through."""

    exploration: float = Field(0.2, gt=0, le=1)
    forgetting: float = Field(0.7, gt=0.5, le=1)  # the nth try moves a value by 1 / n ** this


@dataclass(frozen=True)
class Greedy:
    """The best action in each state; in one that training never met, the most often best."""

    best: dict[State, int]
    otherwise: int

    def __call__(self, states: NDArray[Any]) -> list[int]:
        return [self.best.get(tuple(state), self.otherwise) for state in states.tolist()]


class Learner:
    """Plain lists and `random`, which are quicker than arrays for one number at a time."""

    def __init__(self, env: Env, actions: range, settings: Settings) -> None:
        self.env, self.actions, self.settings = env, actions, settings
        self.values: dict[State, list[float]] = defaultdict(lambda: [0.0] * len(actions))
        self.tries: Counter[tuple[State, int]] = Counter()
        self.rng, self.steps = random.Random(settings.seed), 0
        env.reset(seed=seed_for(TRAINING, settings))

    def episode(self) -> None:
        """Play once, then learn from the last step back, so that a late reward reaches them all."""
        chance = max(self.settings.exploration, 1 - 2 * self.steps / self.settings.steps)
        state, done, trail = tuple(self.env.reset()[0].tolist()), False, []
        while not done:
            values = self.values[state]
            top = max(values)
            best = [at for at, value in enumerate(values) if value == top]
            at = self.rng.choice(best if self.rng.random() > chance else range(len(values)))
            seen, reward, ended, cut_off, _ = self.env.step(self.actions[at])
            after, done = tuple(seen.tolist()), ended or cut_off
            # An episode that was only cut off would have gone on earning.
            trail.append((state, at, float(reward), None if ended else after))
            state = after
        for state, at, paid, following in reversed(trail):
            to_come = 0 if following is None else max(self.values[following])
            self.tries[state, at] += 1
            error = paid + self.settings.discount * to_come - self.values[state][at]
            self.values[state][at] += error / self.tries[state, at] ** self.settings.forgetting
        self.steps += len(trail)

    def policy(self) -> Greedy:
        """The best of the actions that were tried, as things stand."""
        tried = sorted(self.tries, key=lambda pair: self.values[pair[0]][pair[1]])
        best = {state: self.actions[at] for state, at in tried}
        return Greedy(best, Counter(best.values()).most_common(1)[0][0])


def train(data: Data, settings: Settings) -> Result:
    """Learn in the environment; there is no data."""
    world = World(OWN_ENVIRONMENT, settings)
    if not (isinstance(world.states, spaces.MultiDiscrete) and world.action_names):
        raise InputError(
            "Q-learning needs states and actions that can be listed, and this environment has "
            f"{type(world.states).__name__} states and {type(world.actions).__name__} actions. "
            "For a neural network instead, run `advisor update --set situations=many`."
        )
    actions = range(min(world.action_names), max(world.action_names) + 1)
    learner, progress = Learner(world.make(), actions, settings), Progress(world)
    for done in range(1, ROUNDS + 1):
        while learner.steps < settings.steps * done / ROUNDS:
            learner.episode()
        progress.offer(learner.policy(), learner.steps)
    return judge(progress, "Q-learning")
