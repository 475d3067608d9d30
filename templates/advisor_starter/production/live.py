"""The score on new rows whose outcomes have arrived, against the one that `train` reported.

A part provides it by exporting `outcome_columns(settings)` and `judge(Labelled) -> Judged`.
"""

import math
from dataclasses import dataclass

import numpy as np
import polars as pl

from ..core.dataset import Data, Floats, Ints
from ..core.errors import InputError
from ..core.scores import Metric, Resampler, Score
from ..core.settings import Settings

MIN_ROWS = 30
MIN_EACH = 10  # of the yeses, the noes, the events or the lists
SURE = 2.6  # standard errors: chance gives such a drop once in 200 times
LEAST_DROP = {"higher": 0.025, "lower": 0.05}  # as a share of the reported score


@dataclass(frozen=True)
class Labelled:
    """New rows with their outcomes, and what the model said of them."""

    data: Data
    added: pl.DataFrame
    settings: Settings
    headline: str
    classes: list[str]


@dataclass(frozen=True)
class Judged:
    """What the headline metric is computed from."""

    metric: Metric
    known: Ints  # the positions of the rows that count
    y: Floats
    predicted: Floats


def require(count: float, least: int, what: str) -> None:
    """Refuse to score too little."""
    if count < least:
        raise InputError(f"It takes at least {least} {what}, and the file has {count:.0f}.")


@dataclass(frozen=True)
class Live:
    """The headline metric, now and as reported."""

    label: str
    score: Score
    reported: Score
    rows: int

    @classmethod
    def of(cls, judged: Judged, units: Ints, reported: Score) -> "Live":
        """Score the rows, resampling whole units."""
        require(len(np.unique(units[judged.known])), MIN_EACH, "separate cases with an outcome")
        score = Resampler([units[judged.known]], 0).score(judged.metric, judged.y, judged.predicted)
        if score.low is None:
            raise InputError("The outcomes vary too little to be scored.")
        return cls(judged.metric.label, score, reported, len(judged.known))

    @property
    def is_worse(self) -> bool:
        """Whether it has dropped by enough to matter, and by more than both intervals explain."""
        drop = self.reported.value - self.score.value
        drop = drop if self.score.direction == "higher" else -drop
        errors = [((s.high or 0) - (s.low or 0)) / (2 * 1.96) for s in (self.score, self.reported)]
        least = LEAST_DROP[self.score.direction] * abs(self.reported.value)
        return bool(drop > max(least, SURE * math.hypot(*errors)))
