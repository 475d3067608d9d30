"""The `predict` command: a row for each state in, and the policy's action for each out."""

import argparse
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

import numpy as np
import polars as pl
from gymnasium import spaces

from advisor_runtime.columns.cells import ROW
from advisor_runtime.project.applying import open_source, write_beside
from advisor_runtime.project.approach import Commands, Read
from advisor_runtime.project.predicting import add_predict, add_reading, check_output, say_written
from advisor_runtime.project.project import Project
from advisor_runtime.project.store import Saved
from advisor_runtime.settings import Column
from advisor_runtime.utils.errors import InputError

from .simulator import Policy, Simulator


@dataclass(frozen=True)
class Agent:
    """A policy, with how to read its states and name its actions."""

    act: Policy
    columns: list[str]
    states: Any
    action_names: dict[int, str]

    @classmethod
    def of(cls, policy: Policy, simulator: Simulator) -> "Agent":
        """It keeps no environment, so an edit to that cannot change its actions."""
        return cls(policy, simulator.columns, simulator.states, simulator.action_names)


def act_on(agent: Agent, table: pl.DataFrame) -> pl.DataFrame:
    """Give each row its action. An action of several numbers is joined by semicolons."""
    states = table.select(agent.columns).to_numpy()
    faulty = ~np.isfinite(states)
    if isinstance(space := agent.states, spaces.MultiDiscrete):
        faulty |= (states % 1 != 0) | (states < space.start) | (states >= space.start + space.nvec)
    if faulty.any():
        row, at = map(int, np.argwhere(faulty)[0])
        raise InputError(
            f"In row {table[ROW][row]}, {agent.columns[at]} is blank or not a value that the "
            f"environment has. Correct it; the states are {space}."
        )
    actions = np.asarray(agent.act(states.astype(space.dtype))).reshape(len(table), -1)
    parts = pl.DataFrame(actions, orient="row")
    if agent.action_names:
        return parts.select(prediction=pl.first().replace_strict(agent.action_names))
    return parts.select(prediction=pl.concat_str(pl.all(), separator=";"))


def as_table(agent: Agent, state: Any) -> pl.DataFrame:
    """One state, as `act_on` takes it."""
    return pl.DataFrame([state.tolist()], agent.columns, orient="row").with_row_index(ROW)


def predict_table(saved: Saved, read: Read) -> pl.DataFrame:
    """The action for each row of a table of states."""
    agent = cast(Agent, saved.model)
    states = read(dict.fromkeys(agent.columns, Column(kind="number")))
    return act_on(agent, states).with_columns(states[ROW])


def add_commands(commands: Commands) -> None:
    """Add `predict`. Its columns come from the environment, since there is no data file."""
    add_reading(add_predict(commands, "add the policy's action to a file of states", _predict))


def _predict(project: Project, options: argparse.Namespace) -> None:
    check_output(project, options.source, options.out)
    saved = project.saved()
    table, overrides = open_source(project, options)

    def actions(cells: pl.DataFrame) -> pl.DataFrame:
        read = partial(overrides.typed, cells, table.separator, project.settings)
        return predict_table(saved, read).drop(ROW)

    say_written(write_beside(table, table.batches(), actions, options.out), options.out)
