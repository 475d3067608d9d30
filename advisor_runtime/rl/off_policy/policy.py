"""A policy: action values, the owner's rule for choosing by them, and the limits it is held to."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import polars as pl

from advisor_runtime.model_selection.selection import Model
from advisor_runtime.utils.arrays import Floats, Ints, Mask
from advisor_runtime.utils.blame import OwnerError

from .behaviour_policy import BehaviourPolicy

HAND_OVER = -1
EVERYONE = "the same for everyone"  # stands in for the state when no column describes it


@dataclass(frozen=True)
class Options:
    """What a rule chooses by. The arrays have a row for each state and a column for each action."""

    rows: pl.DataFrame  # the features
    actions: list[str]
    values: Floats
    permitted: Mask  # supported by the logs, and within the spec's limits


Rule = Callable[[Options], Ints]  # gives each row a position in `actions`


@dataclass(frozen=True)
class Constraints:
    """What the logs support and the spec allows."""

    behaviour: BehaviourPolicy
    allowed: Mask  # for each action

    may_hand_over: ClassVar[bool] = False

    def inside(self, table: pl.DataFrame) -> Mask:
        """The rows in which a policy may act at all."""
        return np.ones(len(table), dtype=bool)

    def permitted(self, table: pl.DataFrame) -> Mask:
        """The actions that may be taken in each row."""
        return self.behaviour.supported(table) & self.allowed & self.inside(table)[:, None]


@dataclass(frozen=True)
class Policy:
    """Whatever its rule says, it takes no action that is not permitted."""

    values: Model  # gives each row a value for each action
    rule: Rule
    constraints: Constraints
    features: list[str]
    names: list[str]

    def choose(self, table: pl.DataFrame) -> Ints:
        """A position in `names` for each row, or HAND_OVER."""
        if self.features == [EVERYONE]:
            table = table.with_columns(pl.lit(0.0).alias(EVERYONE))
        return self.choose_by(table, self.values.predict(table), self.constraints.permitted(table))

    def choose_by(self, table: pl.DataFrame, values: Floats, permitted: Mask) -> Ints:
        """The same, where the values and the permitted actions are at hand."""
        options = Options(table.select(self.features), self.names, values.copy(), permitted.copy())
        chosen = np.asarray(self.rule(options))
        if chosen.shape == (len(table),) and np.isin(chosen, range(-1, len(self.names))).all():
            chosen = chosen.astype(np.int64)
            acts = permitted[np.arange(len(table)), chosen]
            if np.where(chosen == HAND_OVER, self.constraints.may_hand_over, acts).all():
                return chosen
        raise OwnerError(
            "The rule in policy.py must give each row the position of an action that "
            "`options.permitted` marks. The logs cannot show what any other would earn."
        )

    def predict(self, table: pl.DataFrame) -> Floats:
        return self.choose(table).astype(float)
