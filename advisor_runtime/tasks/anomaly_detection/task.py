"""Anomaly detection: learn what is ordinary, score how far each row is from it, and say why."""

from typing import NoReturn

import numpy as np
import polars as pl

from advisor_runtime.data.made_up import ROWS
from advisor_runtime.project.approach import Approach
from advisor_runtime.tasks.unsupervised.rows import planted
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import InputError

from .detection import Alarm
from .known_anomalies import times_until
from .settings import Settings

CHECKS = ["finds-planted", "alert-rate", "finds-known"]


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows whose columns move together, and one in thirty that is far from the rest."""
    rng = np.random.default_rng(settings.seed + 1)
    odd, shared = np.arange(ROWS) % 30 == 29, rng.normal(0, 0.4, ROWS)

    def hidden(_: int) -> Floats:
        far = rng.choice([-1, 1], ROWS) * rng.uniform(2, 3.2, ROWS)
        return np.where(odd, far, shared + rng.normal(0, 0.2, ROWS))

    yes = settings.positive[0].rstrip("*") if settings.positive else "yes"
    labels = pl.Series(np.where(odd, yes, "other" if settings.positive else "no"))
    table = planted(settings, hidden).with_columns(labels.alias(n) for n in settings.target)
    if settings.clean_until and (time := settings.split.time):
        table = table.with_columns(
            times_until(settings.clean_until, settings.columns.get(time)).alias(time)
        )
    return table


def explain(alarm: Alarm, background: object) -> NoReturn:
    """A row is odd by how its values go together, which is no sum over columns."""
    raise InputError(
        "The approach anomaly takes no --reasons or --contributions: without them, the column "
        "`reason` already names the oddest columns of each flagged row."
    )


APPROACH = Approach("anomaly", Settings, CHECKS, sample, Alarm.outputs, explain=explain)
