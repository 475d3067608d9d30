"""Made-up logs of single decisions."""

import numpy as np
import polars as pl

from advisor_runtime.data.made_up import sample_inputs
from advisor_runtime.rl.off_policy.settings import Exploring as Settings


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up logs in which the first action suits some cases and the second suits the rest."""
    table, signal = sample_inputs(settings, 1_500)
    rng = np.random.default_rng(settings.seed + 1)
    names = list(dict.fromkeys([*settings.allowed_actions[:2], "0", "1", "2"]))[:3]
    propensities = np.array([0.25, 0.25, 0.5])
    action = rng.choice(3, len(table), p=propensities)
    odds = np.choose(action, [2 * signal + 1, 1 - 2 * signal, -2])
    return table.with_columns(
        pl.Series(settings.action, names).gather(action),
        pl.Series(settings.reward, 1 * (odds > rng.logistic(size=len(table)))),
        *([pl.Series(settings.propensity, propensities[action])] if settings.propensity else []),
    )
