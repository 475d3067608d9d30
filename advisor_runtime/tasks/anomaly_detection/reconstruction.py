"""Reconstruction error as an anomaly score, and as the reason for one: probabilistic PCA."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
import polars as pl
from sklearn.base import BaseEstimator

from advisor_runtime.data.dataset import Data
from advisor_runtime.utils.arrays import Floats, Mask

from .representation import Representation
from .settings import Settings

FLOOR = 0.01  # no direction is taken to vary less than this
EXTREME = 2  # standard deviations from which a value is called high or low
REASONS = 3
FAULTS = ("high {}", "low {}", "blank {}", "{} out of line", "unusual {}")  # the first that fits


@dataclass(frozen=True)
class OrdinaryRows:
    """What detectors learn from."""

    data: Data
    settings: Settings
    clean: bool  # known to hold no anomaly
    representation: Representation
    x: Floats


class Reconstruction(ABC):
    """A fitted model that rebuilds points."""

    centre: Floats

    @abstractmethod
    def errors(self, x: Floats) -> Floats:
        """Each column's part in each row's error."""

    def score(self, x: Floats) -> Floats:
        """The cube root of a sum of squares is close to bell-shaped, as a forest's score is."""
        return np.asarray(np.cbrt(self.errors(x).sum(axis=1)))

    def reasons(self, x: Floats, representation: Representation) -> pl.Series:
        """Name the columns most to blame in each row, and say what is wrong with them."""
        away = x - self.centre
        names, source = np.unique(representation.sources, return_inverse=True)
        belongs = source[:, None] == np.arange(len(names))
        blame = (self.errors(x) + away**2) @ belongs
        numbers = belongs & representation.measured[:, None]
        level = away @ numbers
        blank = (away > 0.5) @ (belongs & ~numbers) & numbers.any(axis=0)
        wordings = pl.Series([form.format(name) for name in names for form in FAULTS])
        faults = [level > EXTREME, level < -EXTREME, blank, numbers.any(axis=0)]
        fault = np.select(np.broadcast_arrays(*faults), range(len(faults)), len(faults))
        rows, parts = np.arange(len(x)), []
        for rank, worst in enumerate(np.argsort(-blame, axis=1, kind="stable").T[:REASONS]):
            minor = (blame[rows, worst] < blame.max(axis=1) / 4) & (rank > 0)
            words = wordings.gather(worst * len(FAULTS) + fault[rows, worst])
            parts.append(words.set(pl.Series(minor), None))
        return pl.select(pl.concat_str(parts, separator="; ", ignore_nulls=True)).to_series()


class Reconstructor(BaseEstimator, ABC):  # type: ignore[misc]
    """A detector that scores by reconstruction error, and so can name the columns at fault.

    It would rebuild odd rows that it learned from. So unless the rows are known to be clean, it
    skips the share `trim` that the candidate `trim_by` finds oddest.
    """

    trim_by: str | None
    trim: float

    @abstractmethod
    def fit_usual(self, name: str, rows: OrdinaryRows, usual: Mask) -> Reconstruction:
        """Learn from the rows that are left after trimming. `name` is its candidate's."""


class ProbabilisticPCA(Reconstructor):
    """Rebuilds a row from the main patterns among the columns.

    A row is odd if much is left over, or if it lies far out along the patterns themselves.
    """

    def __init__(
        self, variance_kept: float = 0.95, trim_by: str | None = None, trim: float = 0.05
    ) -> None:
        self.variance_kept, self.trim_by, self.trim = variance_kept, trim_by, trim

    def fit_usual(self, name: str, rows: OrdinaryRows, usual: Mask) -> Reconstruction:
        # Categories stay: trimming could remove a rare one, which would then look impossible.
        learned = usual[:, None] | ~rows.representation.measured
        return Mahalanobis(
            np.where(learned, rows.x, rows.x[usual].mean(axis=0)), self.variance_kept
        )


class Mahalanobis(Reconstruction):
    """The squared distance under a covariance whose minor directions share one variance."""

    def __init__(self, x: Floats, kept: float = 0.95) -> None:
        self.centre = x.mean(axis=0)
        variances, directions = np.linalg.eigh(np.atleast_2d(np.cov(x, rowvar=False)))
        minor = np.cumsum(variances) < (1 - kept) * variances.sum()
        variances[minor] = variances[minor].mean() if minor.any() else 0
        self.precision = directions / variances.clip(FLOOR) @ directions.T

    def errors(self, x: Floats) -> Floats:
        return np.asarray((x - self.centre) * ((x - self.centre) @ self.precision))
