"""The points that detectors see."""

from dataclasses import replace

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.tasks.unsupervised.representation import Space
from advisor_runtime.utils.arrays import Floats

from .seasonal_adjustment import SeasonalAdjustment

REACH = 10  # long, since anomalies make a tail themselves and must stay far out
TOPICS = 5  # of each text; further ones mark small, harmless themes


class Representation:
    """The shared space, plus what it cannot show: a rare category, and unfamiliar wording."""

    def __init__(self, data: Data, seed: int, time: str | None = None) -> None:
        self.seasonal = SeasonalAdjustment(data, time)
        data = replace(data, table=self.seasonal.transform(data.table))
        self.space = space = Space(data, REACH, seed)
        x = space.transform(data.table)
        blocks = {name: np.flatnonzero(space.sources == name) for name in data.features}
        kinds = {name: data.columns[name].kind for name in data.features}
        self.texts = {name: at for name, at in blocks.items() if kinds[name] == "text"}
        self.categories = {name: at for name, at in blocks.items() if kinds[name] == "category"}
        self.shares, self.rows = x.mean(axis=0), len(x)
        surplus = [at for block in self.texts.values() for at in block[TOPICS:]]
        self.kept = np.setdiff1d(np.arange(x.shape[1]), surplus)
        wording = self._wording(x, data.table)
        self.middle, self.spread = wording.mean(axis=0), wording.std(axis=0).clip(0.05)
        added = [*self.categories, *(name for name in self.texts for _ in range(3))]
        self.sources = np.array([*space.sources[self.kept], *added])
        measured = (space.kinds == "number") & ~space.marks_blank
        self.measured = np.pad(measured[self.kept], (0, len(added)))

    def transform(self, table: pl.DataFrame) -> Floats:
        """One point for each row."""
        x = self.space.transform(self.seasonal.transform(table))
        rarity = [
            -np.log(x[:, at] @ self.shares[at] + 1 / self.rows) for at in self.categories.values()
        ]
        wording = (self._wording(x, table) - self.middle) / self.spread
        return np.column_stack([x[:, self.kept], *rarity, wording])

    def _wording(self, x: Floats, table: pl.DataFrame) -> Floats:
        """For each text: how much of it the known topics cover, its length, and its digits."""
        columns = [np.empty((len(x), 0))]
        for name, at in self.texts.items():
            text = table[name].fill_null("").str
            counts = [np.linalg.norm(x[:, at], axis=1), text.len_chars(), text.count_matches(r"\d")]
            columns.append(np.log1p(np.column_stack(counts)))
        return np.column_stack(columns)
