"""An observational study: the confounders that decided who was treated are on record."""

import numpy as np
import polars as pl

from advisor_runtime.project.approach import Approach
from advisor_runtime.settings import Names

from . import settings as causal
from .simulation import STAND_INS, sample_confounders, with_outcome, with_treatment
from .study import only_covariates

CHECKS = ["overlap", "balance", "outcomes-recorded"]


class Settings(causal.Settings):
    """`adjust_for` must hold every confounder: all that drove both treatment and outcome."""

    adjust_for: Names = STAND_INS


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows in which those worse off get the treatment, so that it looks harmful."""
    table, need = sample_confounders(settings, 1_200)
    treated = np.random.default_rng(settings.seed + 1).logistic(size=len(table)) < need
    table = with_treatment(table, settings, treated)
    return with_outcome(table, settings, -need, treated, np.ones(len(table)))


APPROACH = Approach("observational", Settings, CHECKS, sample, screen=only_covariates)
