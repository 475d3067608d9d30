"""The representation in which rows are clustered, which decides what counts as similar."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from scipy.ndimage import minimum_filter1d

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.random_subsets import sampled
from advisor_runtime.tasks.unsupervised.representation import Space
from advisor_runtime.tasks.unsupervised.rows import require_rows
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import InputError

from .settings import Settings

FAR = 3  # standard deviations
ROWS_PER_CLUSTER = 5  # at least, on average


@dataclass
class Representation:
    """Scaled rows in a few dimensions, with a blur that smooths over categories and whole numbers.

    Without the blur, every value of a category or a rating would be a perfect cluster. With it,
    they form clusters only where several columns agree.
    """

    max_dimensions: int = 20  # wider rows are cut to this many principal components
    reach: float = 3  # short, so that a few huge values do not squash all the others together
    blur: float = 0.6  # steps; two equal piles run together from 0.5

    def fit(self, data: Data, seed: int) -> Self:
        """Learn the scaling, the axes and the blur."""
        self.space = Space(data, self.reach, seed)
        x = self._scaled(data.table)
        levels, steps = np.array([_levels_and_step(column) for column in x.T]).T
        # Scaling stretches a rare binary column until it decides everything, so undo that.
        scale = np.where(levels == 2, 1 / steps.clip(1e-9), 1) * ~self.space.marks_blank
        self.centre, self.axes = x.mean(axis=0), np.diag(scale)[:, scale > 0]
        if self.axes.shape[1] > self.max_dimensions:
            _, directions = np.linalg.eigh(np.cov(x @ self.axes, rowvar=False))
            self.axes = self.axes @ directions[:, -self.max_dimensions :]
        self.noise = np.linalg.qr(self.blur * steps[:, None] * self.axes, mode="r")
        return self

    def transform(self, table: pl.DataFrame) -> Floats:
        """One point for each row."""
        return np.asarray((self._scaled(table) - self.centre) @ self.axes)

    def _scaled(self, table: pl.DataFrame) -> Floats:
        """A column that is nearly always 0 would throw its few other rows far out. Hold them in."""
        x = self.space.transform(table)
        near = x.clip(-FAR, FAR)
        return np.asarray(near + np.sign(x) * np.log1p(np.abs(x - near)))


def _levels_and_step(column: Floats) -> tuple[int, float]:
    """How many values a column takes, and their usual spacing, which one gap cannot set."""
    values, place = np.unique(column, return_inverse=True)
    if len(values) < 2:
        return 1, 0.0
    gaps = minimum_filter1d(np.diff(values), 3)
    return len(values), float(np.quantile(np.append(gaps, gaps[-1])[place], 0.75))


class Points:
    """The rows to cluster, at most `fit_rows` of them, in a representation fitted to them."""

    def __init__(self, data: Data, settings: Settings, representation: Representation) -> None:
        self.data, self.settings = data, settings
        self.rows = rows = sampled(data, settings.fit_rows, settings.seed)
        require_rows(len(rows), "find groups in")
        room = len(rows) // ROWS_PER_CLUSTER
        if settings.clusters and settings.clusters > room:
            raise InputError(
                f"{len(rows):,} rows are too few for {settings.clusters} groups. Add rows, or set "
                f"`clusters` to {room} or less."
            )
        self.max_clusters = min(settings.max_clusters, room)
        self.representation = representation.fit(rows, settings.seed)
        self.x = representation.transform(rows.table)

    def blurred(self, rng: np.random.Generator) -> Floats:
        """Clusters are fitted and tested on blurred points. Rows are assigned unblurred."""
        return np.asarray(self.x + rng.normal(size=self.x.shape) @ self.representation.noise)
