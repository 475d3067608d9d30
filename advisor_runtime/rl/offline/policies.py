"""Two ways to learn a policy, and the limits that both are held to."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from advisor_runtime.model_selection.selection import Model
from advisor_runtime.rl.off_policy.behaviour_policy import MIN_TRIES, Habits
from advisor_runtime.rl.off_policy.regression import ByAction, Linear
from advisor_runtime.rl.off_policy.states import Situations, basis_of, one_hot
from advisor_runtime.utils.arrays import Floats, Ints, Mask

from .settings import Bound, Settings
from .transitions import Steps

HAND_OVER = -1
MAX_SWEEPS = 200


@dataclass(frozen=True)
class Limits:
    """What the logs support and the owner allows."""

    habits: Habits
    allowed: Mask  # for each action
    bounds: list[Bound]

    def inside(self, table: pl.DataFrame) -> Mask:
        """The rows within every safety bound."""
        held = [bound.holds(table[bound.column]) for bound in self.bounds]
        return np.asarray(np.all([np.ones(len(table), dtype=bool), *held], axis=0))

    def permitted(self, table: pl.DataFrame) -> Mask:
        """The actions that may be taken in each row."""
        return self.habits.supported(table) & self.allowed & self.inside(table)[:, None]


@dataclass(frozen=True)
class Policy:
    """Takes the permitted action of the highest value, and hands over if there is none."""

    values: Model
    limits: Limits
    names: list[str]

    def choose(self, table: pl.DataFrame) -> Ints:
        """A position in `names` for each row, or HAND_OVER."""
        values = np.where(self.limits.permitted(table), self.values.predict(table), -np.inf)
        return np.where(np.isfinite(values).any(axis=1), values.argmax(axis=1), HAND_OVER)


@dataclass(frozen=True)
class Lookup:
    """A value for each cell and action."""

    situations: Situations
    values: Floats

    def predict(self, table: pl.DataFrame) -> Floats:
        return self.values[self.situations.cells(table)]


def world_model(steps: Steps, limits: Limits, settings: Settings) -> Model:
    """Count where each action led from each cell, then plan cautiously in that model."""
    logs, situations = steps.logs, limits.habits.situations
    shape = situations.count + 1, len(logs.names)
    cell = situations.cells(logs.points)[logs.at]
    pair = cell * shape[1] + logs.action
    tries = np.bincount(pair, minlength=shape[0] * shape[1])
    rewards = np.bincount(pair, logs.reward, len(tries)) / tries.clip(1)
    moves = sparse.csr_array(
        (steps.carry / tries[pair], (pair, np.roll(cell, -1))), (len(tries), shape[0])
    )
    counts = tries.reshape(shape).astype(float)
    open_to = one_hot(cell, shape[0]).T @ limits.permitted(logs.points)[logs.at].astype(float)
    permitted = (counts >= MIN_TRIES) & (open_to > counts.sum(axis=1, keepdims=True) / 2)

    def plan(permitted: Mask, doubt: Floats) -> tuple[Floats, Floats]:
        value = np.zeros(shape[0])
        for _ in range(_sweeps(steps)):
            q = (rewards + moves @ value).reshape(shape)
            value = _best(q, permitted, counts, doubt)
        return q - doubt, value

    _, as_logged = plan(np.zeros(shape, dtype=bool), np.zeros(shape))
    noise = np.std(steps.target(as_logged[cell]) - as_logged[cell])
    values, _ = plan(permitted, settings.caution * noise / np.sqrt(counts.clip(1)))
    return Lookup(situations, np.where(counts >= MIN_TRIES, values, -np.inf))


def fitted_q(steps: Steps, limits: Limits, settings: Settings) -> Model:
    """Regress each action's value on the situation, looking one step further each round."""
    logs, situations = steps.logs, limits.habits.situations
    basis = basis_of(situations, logs.points)
    regression, permitted = ByAction(logs, basis), limits.permitted(logs.points)
    value = np.zeros(len(logs.points))
    for _ in range(_sweeps(steps)):
        weights = regression.fit(steps.target(value[logs.at]))
        # Regression on its own output can run away, so values stay within what was seen.
        best = _best(basis @ weights, permitted, regression.counts).clip(*steps.value_range)
        settled, value = np.abs(best - value).max() < 1e-3 * np.ptp(steps.value_range), best
        if settled:
            break
    return Linear(situations, weights)


def _sweeps(steps: Steps) -> int:
    """Looking further ahead than any episode lasted would count rewards that never come."""
    return min(int(steps.step.max()) + 1, MAX_SWEEPS)


def _best(q: Floats, permitted: Mask, counts: Floats, doubt: Floats | float = 0) -> Floats:
    """The value of the best permitted action; with none, that of acting as the logs did."""
    action = np.where(permitted, q - doubt, -np.inf).argmax(axis=1)
    as_logged = (q * counts).sum(axis=1) / counts.sum(axis=1).clip(1)
    return np.asarray(np.where(permitted.any(axis=1), q[np.arange(len(q)), action], as_logged))


LEARNERS: dict[str, Callable[[Steps, Limits, Settings], Model]] = {
    "world model": world_model,
    "fitted Q": fitted_q,
}
