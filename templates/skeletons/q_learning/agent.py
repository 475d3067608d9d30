"""Tabular Q-learning, with epsilon-greedy exploration."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from advisor_runtime.rl.online.q_learning import Settings, discrete_actions
from advisor_runtime.rl.online.simulator import TRAINING, Policy, Simulator

CHECKPOINTS = 10  # training stops this often to try the policy, and the best is kept
State = tuple[int, ...]


@dataclass(frozen=True)
class GreedyPolicy:
    """The best action in each state; in one that training never met, the most often best."""

    best: dict[State, int]
    otherwise: int

    def __call__(self, states: NDArray[Any]) -> list[int]:
        return [self.best.get(tuple(state), self.otherwise) for state in states.tolist()]


def learn(simulator: Simulator, settings: Settings) -> Iterator[tuple[int, Policy]]:
    """Yield the steps so far, and the policy. For single numbers, lists are quicker than arrays."""
    env, actions = simulator.make(), discrete_actions(simulator)
    env.reset(seed=simulator.seeds(TRAINING)[0])
    q: dict[State, list[float]] = defaultdict(lambda: [0.0] * len(actions))
    visits: Counter[tuple[State, int]] = Counter()
    rng, steps = random.Random(settings.seed), 0

    for checkpoint in range(1, CHECKPOINTS + 1):
        while steps < settings.steps * checkpoint / CHECKPOINTS:
            epsilon = max(settings.exploration, 1 - 2 * steps / settings.steps)
            state, done, episode = tuple(env.reset()[0].tolist()), False, []
            while not done:
                top = max(q[state])
                best = [action for action, value in enumerate(q[state]) if value == top]
                action = rng.choice(best if rng.random() > epsilon else range(len(actions)))
                observation, reward, terminated, truncated, _ = env.step(actions[action])
                next_state, done = tuple(observation.tolist()), terminated or truncated
                episode.append((state, action, float(reward), next_state, terminated))
                state = next_state
            steps += len(episode)

            # From the last step back, so that a late reward reaches them all.
            for state, action, reward, next_state, terminated in reversed(episode):
                # An episode that was only truncated would have gone on earning.
                target = reward + (0 if terminated else settings.discount * max(q[next_state]))
                visits[state, action] += 1
                td_error = target - q[state][action]
                q[state][action] += td_error / visits[state, action] ** settings.forgetting

        tried = sorted(visits, key=lambda pair: q[pair[0]][pair[1]])
        greedy = {state: actions[action] for state, action in tried}  # the last is the best
        yield steps, GreedyPolicy(greedy, Counter(greedy.values()).most_common(1)[0][0])
