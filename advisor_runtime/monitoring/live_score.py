"""Scoring new rows whose outcomes have arrived, against what `train` reported."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.metric import Metric, Score
from advisor_runtime.project.approach import Plugin
from advisor_runtime.settings import Settings
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import InputError

from .new_data import Labelled
from .verdict import Live

MIN_EACH = 10  # of the yeses, the noes, the events or the lists
SURE = 2.6  # standard errors: chance gives such a drop once in 200 times
LEAST_DROP = {"higher": 0.025, "lower": 0.05}  # as a share of the reported score


@dataclass(frozen=True, kw_only=True)
class LiveScoring(Plugin):
    """How `monitor` scores a task. An `InputError` from `judge` says why there is no score."""

    outcome_columns: Callable[[Settings], list[str]]
    judge: Callable[[Labelled], list[Live]]  # the headline first


def require(count: float, least: int, what: str) -> None:
    """Refuse to score too little."""
    if count < least:
        raise InputError(f"It takes at least {least} {what}, and the file has {count:.0f}.")


def compare(
    metric: Metric,
    y: Floats,
    predicted: Floats,
    units: Ints,
    reported: Score,
    noise: float = 0,
    fewest: int = MIN_EACH,
) -> Live:
    """It is worse if it has dropped by enough to matter, and by more than both intervals explain.

    `noise` is the least standard error that the new score may be taken to have.
    """
    require(len(np.unique(units)), fewest, "separate cases with an outcome")
    score = Resampler([units], 0).score(metric, y, predicted)
    if score.low is None:
        raise InputError("The outcomes vary too little to be scored.")
    drop = (reported.value - score.value) * (1 if metric.direction == "higher" else -1)
    now, then = (((s.high or 0) - (s.low or 0)) / (2 * 1.96) for s in (score, reported))
    least = LEAST_DROP[metric.direction] * abs(reported.value)
    worse = drop > max(least, SURE * math.hypot(max(now, noise), then))
    return Live(metric.label, metric.meaning, score, reported, len(y), bool(worse))
