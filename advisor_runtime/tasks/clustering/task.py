"""Clustering: the most clusters that are stable and have a density gap between them, or none."""

import numpy as np
import polars as pl

from advisor_runtime.data.made_up import ROWS
from advisor_runtime.project.approach import Approach
from advisor_runtime.tasks.unsupervised.rows import planted
from advisor_runtime.utils.arrays import Floats

from .search import ClusterModel
from .settings import Settings

CHECKS = ["clusters-real", "clusters-matter"]


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows in three groups, or as many as `clusters` asks for."""
    rng = np.random.default_rng(settings.seed + 1)
    k = settings.clusters or 3
    group = np.arange(ROWS) % k
    levels = np.linspace(-1.7, 2.3, k)

    def hidden(at: int) -> Floats:
        order = rng.permutation(k) if k > 3 else np.roll(np.arange(k), at)
        return np.asarray(levels[order][group] + rng.normal(0, 0.4 / k, ROWS))

    outcome = pl.Series(group).cast(pl.String)
    return planted(settings, hidden).with_columns(outcome.alias(n) for n in settings.target)


APPROACH = Approach("clustering", Settings, CHECKS, sample, ClusterModel.outputs)
