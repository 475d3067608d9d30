"""Top-k recommendation from a fitted model's scores."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import polars as pl
from scipy.sparse import csr_matrix

from advisor_runtime.utils.arrays import Floats, Ints

from .interactions import Catalogue, Choices

BLOCK_CELLS = 4_000_000


class Scorer(Protocol):
    """Anything fitted that scores every item for some people."""

    def scores(self, likes: csr_matrix) -> Floats: ...


@dataclass(frozen=True)
class Recommender:
    """A fitted model with its catalogue."""

    catalogue: Catalogue
    scorer: Scorer

    def blocks(self, people: Choices, top: int | None = None) -> Iterator[tuple[int, Floats, Ints]]:
        """For a block of people at a time: its start, all its scores, and its top items.

        Places that no item is left for hold -1.
        """
        settings, count = self.catalogue.settings, len(self.catalogue.items)
        top, step = min(top or settings.top, count), max(1, BLOCK_CELLS // count)
        for start in range(0, people.likes.shape[0], step):
            scores = np.asarray(self.scorer.scores(people.likes[start : start + step]))
            wanted = min(step, people.likes.shape[0] - start), count
            if scores.shape != wanted or not np.isfinite(scores).all():
                raise ValueError("`scores` must give a finite number for each person and item.")
            offered = scores - 1e-12 * np.arange(count)  # so that ties fall the same way each time
            if not settings.repeats:
                offered[people.had[start : start + step].nonzero()] = -np.inf
            best = np.argpartition(-offered, top - 1, axis=1)[:, :top]
            best = np.take_along_axis(best, np.take_along_axis(-offered, best, 1).argsort(1), 1)
            yield start, scores, np.where(np.take_along_axis(offered, best, 1) > -np.inf, best, -1)

    def judge(self, table: pl.DataFrame) -> tuple[Floats, np.ndarray]:
        """Each row's score, and whether its item is among its person's top ones."""
        known = self.catalogue
        users, line = np.unique(known.users.find(table[known.settings.user]), return_inverse=True)
        item = known.items.find(table[known.settings.item])
        found, suggested = np.zeros(len(table)), np.zeros(len(table), dtype=bool)
        for start, scores, best in self.blocks(known.choices[users]):
            rows = np.flatnonzero((line >= start) & (line < start + len(scores)) & (item >= 0))
            found[rows] = scores[line[rows] - start, item[rows]]
            suggested[rows] = (best[line[rows] - start] == item[rows, None]).any(axis=1)
        return found, suggested

    def predict(self, table: pl.DataFrame) -> Floats:
        """Each row's score. An item that is new gets 0, as one that nobody liked does."""
        return self.judge(table)[0]

    def outputs(self, table: pl.DataFrame) -> pl.DataFrame:
        """Say whether each row's item would be suggested to its person, and give its score."""
        scores, suggested = self.judge(table)
        return pl.DataFrame({"prediction": suggested.astype(np.int64), "score": scores})
