"""The interface of a segmenter. It sees pictures as squares of one size."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from PIL import Image
from sklearn.base import BaseEstimator, clone

from advisor_runtime.data.dataset import Data
from advisor_runtime.features.masks import size_of
from advisor_runtime.features.pixels import Pixels, squares
from advisor_runtime.utils.arrays import Floats, Ints, Vectors

from .metrics import count
from .palette import Palette
from .settings import Settings

AT_ONCE = 16  # pictures


@dataclass(frozen=True)
class TrainingPictures:
    """All that a segmenter may learn from."""

    x: Pixels  # picture by colour by row by column
    y: Pixels  # picture by row by column: each pixel's class, or IGNORED
    classes: int
    train: Ints  # the pictures to learn from
    validation: Ints  # those that may only say when to stop; none in a refit
    data: Data  # a row for each picture, with nothing but its number
    settings: Settings
    fits: int  # how many such fits share the time
    name: str = "segmenter"  # of this fit, for progress and checkpoints


class Segmenter(BaseEstimator, ABC):  # type: ignore[misc]
    """An estimator that gives each pixel a probability of each class."""

    @abstractmethod
    def fit(self, training: TrainingPictures) -> Self:
        """Learn from the training pictures."""

    def refit(self, training: TrainingPictures) -> Self:
        """Another like this fitted one, which has learned from the validation pictures too."""
        again: Self = clone(self).fit(training)
        return again

    @abstractmethod
    def predict_proba(self, x: Pixels) -> Vectors:
        """Probabilities, as picture by class by row by column."""


class AverageMask(Segmenter):
    """The trivial baseline: one mask for every picture. It does well on centred subjects."""

    def fit(self, training: TrainingPictures) -> Self:
        y = training.y[training.train]
        self.shares_ = np.stack([(y == at).mean(0, np.float32) for at in range(training.classes)])
        return self

    def predict_proba(self, x: Pixels) -> Vectors:
        return np.broadcast_to(self.shares_, (len(x), *self.shares_.shape))


@dataclass(frozen=True)
class MaskPredictor:
    """A fitted segmenter, which gives each picture a mask of the picture's own size."""

    segmenter: Segmenter
    palette: Palette
    side: int
    picture: str  # the columns
    target: str

    def masks(self, table: pl.DataFrame) -> Iterator[Pixels]:
        """The class of every pixel, picture by picture."""
        for rows in table.iter_slices(AT_ONCE):
            cells: Sequence[str] = rows[self.picture].to_list()
            probabilities = self.segmenter.predict_proba(squares(cells, self.side))
            yield from map(enlarge, probabilities, map(size_of, cells))

    def predict(self, table: pl.DataFrame) -> Floats:
        """The terms of the scores, for rows that have masks."""
        pairs = zip(map(self.palette.read, table[self.target]), self.masks(table), strict=True)
        return np.array([count(*pair, len(self.palette.values)) for pair in pairs])


def shrink(classes: Pixels, side: int) -> Pixels:
    """A mask at the size that the models see."""
    return np.asarray(Image.fromarray(classes).resize((side, side), Image.Resampling.NEAREST))


def enlarge(probabilities: Vectors, size: tuple[int, int]) -> Pixels:
    """Stretch the probabilities before picking each pixel's class, which keeps the edges smooth."""
    best, classes = np.zeros(size[::-1], np.float32), np.zeros(size[::-1], np.uint8)
    for at in np.unique(probabilities.argmax(axis=0)):
        layer = Image.fromarray(probabilities[at]).resize(size, Image.Resampling.BILINEAR)
        classes[np.asarray(layer) > best] = at
        np.maximum(best, np.asarray(layer), out=best)
    return classes
