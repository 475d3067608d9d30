"""Several yes/no targets at once, each with its own copy of the ladder."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from advisor_runtime.model_selection.selection import FittedCandidate, Model
from advisor_runtime.utils.arrays import Floats

from .models import TrainingSet
from .probabilities import YesNo


@dataclass(frozen=True)
class Stacked:
    """One model for each column of the target."""

    parts: list[Model]

    def predict(self, table: pl.DataFrame) -> Floats:
        return np.column_stack([part.predict(table) for part in self.parts])


def fit_each(t: TrainingSet) -> list[FittedCandidate]:
    """Fit every rung to every column, and join the columns rung by rung."""
    ladders = [t.method(replace(t, y=y, objective=YesNo())) for y in t.y.T]
    return [
        FittedCandidate(
            same[0].name,
            Stacked([rung.model for rung in same]),
            np.column_stack([rung.inner for rung in same]),
            same[0].ships,
            same[0].about,
        )
        for same in zip(*ladders, strict=True)
    ]
