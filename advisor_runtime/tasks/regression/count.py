"""Poisson regression: it never predicts below zero, and expects the spread to grow with a count."""

import numpy as np
import polars as pl

from advisor_runtime.data.made_up import sample_inputs
from advisor_runtime.explanation import explainers
from advisor_runtime.project.approach import Approach
from advisor_runtime.tasks.supervised.task import CHECKS

from .conformal import ConformalRegressor
from .continuous import Regression, Settings
from .objectives import PoissonDeviance


class CountRegression(Regression):
    """Candidates are tuned and selected by Poisson deviance."""

    objective = PoissonDeviance()
    unit = "the logarithm of the count"


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows whose rate rises with the inputs."""
    table, signal = sample_inputs(settings)
    counts = np.random.default_rng(settings.seed + 1).poisson(np.exp(1 + 0.7 * signal))
    return table.with_columns(pl.Series(settings.target[0], counts))


APPROACH = Approach(
    "count",
    Settings,
    CHECKS,
    sample,
    ConformalRegressor.outputs,
    weighted=True,
    explain=explainers.count,
)
