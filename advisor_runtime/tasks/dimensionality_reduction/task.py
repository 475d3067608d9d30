"""Dimensionality reduction: as many components as help to rebuild cells that were hidden."""

import numpy as np
import polars as pl

from advisor_runtime.data.made_up import ROWS
from advisor_runtime.project.approach import Approach
from advisor_runtime.tasks.unsupervised.rows import planted

from .selection import Reducer
from .settings import Settings

CHECKS = ["columns-overlap"]


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows in which the columns take turns to follow two hidden, related scores."""
    rng = np.random.default_rng(settings.seed + 1)
    scores = 0.5 * rng.normal(size=(2, ROWS)) + 0.8 * rng.normal(size=ROWS)
    table = planted(settings, lambda at: scores[at % 2] + rng.normal(0, 0.2, ROWS))
    outcome = pl.Series((scores[0] > 0).astype(int)).cast(pl.String)
    return table.with_columns(outcome.alias(name) for name in settings.target)


APPROACH = Approach("reduction", Settings, CHECKS, sample, Reducer.outputs)
