"""Tabular Q-learning: its settings, and the environments that it suits."""

from gymnasium import spaces
from pydantic import Field

from advisor_runtime.project.approach import Approach
from advisor_runtime.utils.errors import InputError

from . import settings as online
from .acting import add_commands, predict_table
from .evaluation import CHECKS
from .simulator import Simulator


class Settings(online.Settings):
    """The share of random actions falls from all of them to `exploration`, half-way through."""

    exploration: float = Field(0.2, gt=0, le=1)
    forgetting: float = Field(0.7, gt=0.5, le=1)  # the nth try moves a value by 1 / n ** this


def discrete_actions(simulator: Simulator) -> range:
    """The actions, if they and the states are few enough for a table."""
    states, actions = simulator.states, simulator.actions
    if not (isinstance(states, spaces.MultiDiscrete) and simulator.action_names):
        raise InputError(
            "Q-learning needs states and actions that can be listed, and this environment has "
            f"{type(states).__name__} states and {type(actions).__name__} actions. "
            "For a neural network instead, run `advisor update --set situations=many`."
        )
    return range(min(simulator.action_names), max(simulator.action_names) + 1)


APPROACH = Approach(
    "q_learning", Settings, CHECKS, add_commands=add_commands, predict_table=predict_table
)
