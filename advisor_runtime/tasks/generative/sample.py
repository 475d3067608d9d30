"""Sample data, whose planted truth is that its columns go together."""

import numpy as np
import polars as pl

from advisor_runtime.data.made_up import ROWS
from advisor_runtime.settings import Settings
from advisor_runtime.tasks.unsupervised.rows import planted


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows in which every column, and any target, follows one hidden score."""
    rng = np.random.default_rng(settings.seed + 1)
    hidden = rng.normal(size=ROWS)
    as_inputs = {"target": [], "keep": [*settings.keep, *settings.target]}
    return planted(
        settings.model_copy(update=as_inputs), lambda _: 0.93 * hidden + rng.normal(0, 0.35, ROWS)
    )


def sample_with_classes(settings: Settings) -> pl.DataFrame:
    """The same, with a target of two classes."""
    table = sample(settings)
    high = pl.col(settings.target).rank() > len(table) / 2
    return table.with_columns(high.cast(pl.Int8).cast(pl.String))
