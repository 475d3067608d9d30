"""The `explore` command: act mostly on what is known, and log the chance of each choice."""

import argparse
from pathlib import Path
from typing import Any, cast

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import as_keys, matched
from advisor_runtime.columns.privacy import ALIAS
from advisor_runtime.project import store
from advisor_runtime.project.applying import open_source, write_beside
from advisor_runtime.project.predicting import add_reading, batches, check_output, score
from advisor_runtime.project.project import Project
from advisor_runtime.settings import name_key
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import InputError, listed, notice

from .settings import Exploring


def add_commands(commands: Any) -> None:
    """Add `explore`."""
    command = commands.add_parser("explore", help="choose actions for live use, and log chances")
    command.add_argument("source", type=Path, metavar="IN")
    command.add_argument("-o", "--out", type=Path, required=True, metavar="OUT.csv")
    command.add_argument("--seed", type=int, help="repeat the same draws; for tests only")
    add_reading(command)
    command.set_defaults(run=_explore)


def _explore(project: Project, options: argparse.Namespace) -> None:
    settings = cast(Exploring, project.settings)
    check_output(project, options.source, options.out)
    if options.out.exists():
        raise InputError(
            f"{options.out} exists, and may be the only record of past choices. "
            "Give -o another name."
        )
    saved = project.saved() if project.model_path.exists() else None
    saved = None if saved is None or saved.sample else saved
    names = _actions(saved, settings)
    table, overrides = open_source(project, options)
    added = [settings.action, settings.propensity or "propensity"]
    if taken := [name for name in table.names if name_key(name) in map(name_key, added)]:
        raise InputError(f"{options.source} already has {listed(taken)}. Give it new cases only.")
    rng = np.random.default_rng(None if options.seed is None else abs(options.seed))

    def choices(cells: pl.DataFrame) -> pl.DataFrame:
        best, share = np.zeros(len(cells), dtype=np.int64), 1.0
        if saved:
            rows = overrides.typed(cells, table.separator, saved.settings, saved.needs)
            best = _places(score(project, saved, rows, table.path)["prediction"], names)
            share = settings.exploration
        action, chance = epsilon_greedy(best, len(names), share, rng)
        return pl.DataFrame({added[0]: names.gather(action), added[1]: chance})

    pieces = batches(table, saved.layout if saved else None)
    count = write_beside(table, pieces, choices, options.out)
    print(f"Wrote {count:,} choices to {options.out}")
    print(f"Act on them, add a column {settings.reward}, and keep every row for the next `train`.")


def _actions(saved: store.Saved | None, settings: Exploring) -> pl.Series:
    """An allowed action that was never logged is explored too, which is how one is introduced."""
    logged = getattr(saved and saved.model, "names", [])
    names = pl.Series(settings.allowed_actions or logged, dtype=pl.String)
    names = matched(names, logged).fill_null(names)
    names = names.filter(~names.str.starts_with(ALIAS))  # only the logs could say who that is
    if saved is None and len(names) < 2:
        raise InputError(
            "There is no model from real logs yet, so `explore` must be told the actions. Put "
            "them under `setup` in spec.yaml, as in allowed_actions: [red, green, blue]"
        )
    if saved is None:
        notice("There is no model from real logs yet, so every action is equally likely.")
    return names.filter(names.is_in(logged) | as_keys(names).is_first_distinct()).unique(
        maintain_order=True
    )


def _places(actions: pl.Series, names: pl.Series) -> Ints:
    places = matched(actions, names).cast(pl.Enum(names)).to_physical()
    if places.has_nulls():
        raise InputError("The model picks an action that is no longer allowed. Run `train` again.")
    return places.cast(pl.Int64).to_numpy()


def epsilon_greedy(
    best: Ints, count: int, share: float, rng: np.random.Generator
) -> tuple[Ints, Floats]:
    """Swap a share of the best actions for random ones. Returns each action and its chance."""
    action = np.where(rng.random(len(best)) < share, rng.integers(count, size=len(best)), best)
    return action, share / count + (1 - share) * (action == best)
