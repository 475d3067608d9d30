"""Made-up logs with this project's columns."""

import numpy as np
import polars as pl

from advisor_runtime.data.made_up import sample_inputs
from advisor_runtime.data.made_up_dates import as_written
from advisor_runtime.utils.arrays import Floats, Ints

from .settings import Episodic, Logged

PUSH = 0.8  # how far an action moves the level


def episodes(
    settings: Episodic, count: int, steps: int, skill: float
) -> tuple[pl.DataFrame, Ints, Floats, Floats]:
    """Episodes in which the inputs reveal a level that should be steered to zero.

    Action 0 lowers it and action 1 raises it; the logs pick the right one with probability `skill`.
    Returns the rows, and for each its action, that action's propensity and the level afterwards.
    """
    rng = np.random.default_rng(settings.seed + 1)
    pool, signal = sample_inputs(settings, 2 * count * steps)
    ranked = np.argsort(signal)
    level, taken = rng.normal(size=count), []
    for _ in range(steps):
        row = ranked[np.searchsorted(signal[ranked], level).clip(0, len(pool) - 1)]
        right = rng.random(count) < skill
        action = ((level < 0) == right).astype(int)
        level = level + PUSH * (2 * action - 1) + rng.normal(0, 0.2, count)
        taken.append((row, action, np.where(right, skill, 1 - skill), level))
    rows, actions, propensity, levels = (np.ravel(part, "F") for part in zip(*taken, strict=True))
    places = np.divmod(np.arange(count * steps), steps)
    named = zip((settings.episode, settings.order), places, strict=True)
    table = pool[rows].with_columns(counter(n, at, settings) for n, at in named if n)
    return table, actions, propensity, levels


def counter(name: str, values: Ints, settings: Logged) -> pl.Series:
    """Write 0, 1, 2... as numbers, or as dates if that is what the real column holds."""
    column = settings.columns.get(name)
    if column is None or column.kind != "date":
        return pl.Series(name, values + 1).cast(pl.String)
    return as_written(pl.Series(name, np.datetime64("2020-01-01") + values), column)
