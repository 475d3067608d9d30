"""The simple models. Each sees pictures as squares of one size, and gives every pixel chances."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
import polars as pl
from PIL import Image
from scipy import ndimage

from advisor_runtime.data.dataset import Data
from advisor_runtime.features.masks import size_of
from advisor_runtime.features.pixels import Pixels, squares
from advisor_runtime.models.boosting import lightgbm, tree_parameters
from advisor_runtime.utils.arrays import Floats, Ints, Vectors

from .metrics import count
from .palette import IGNORED, Palette

BLURS = (1, 3, 8)  # in pixels
TREE_PIXELS, TREE_PICTURES = 50_000, 200  # what the trees learn from
AT_ONCE = 16  # pictures


class Painter(Protocol):
    """Pictures in; chances out, as picture by class by row by column."""

    def __call__(self, x: Pixels) -> Vectors: ...


@dataclass(frozen=True)
class Lesson:
    """What one fit learns from: the rows, their pictures, and each pixel's class."""

    data: Data
    settings: Any
    x: Pixels
    y: Pixels
    classes: int
    fits: int  # how many such fits share the time


@dataclass(frozen=True)
class Method:
    """A rung. `fit` learns from some rows and may stop by others; `refit` then takes in all."""

    name: str
    about: str
    fit: Callable[[Lesson, Ints, Ints], Painter]
    refit: Callable[[Lesson, Any], Painter] | None = None  # if not given, it starts anew


@dataclass(frozen=True)
class Outliner:
    """A fitted model, which outlines each picture at the picture's own size."""

    painter: Painter
    palette: Palette
    side: int
    picture: str  # the columns
    target: str

    def outlines(self, table: pl.DataFrame) -> Iterator[Pixels]:
        """The class of every pixel, picture by picture."""
        for rows in table.iter_slices(AT_ONCE):
            cells: Sequence[str] = rows[self.picture].to_list()
            chances = self.painter(squares(cells, self.side))
            yield from map(enlarge, chances, map(size_of, cells))

    def predict(self, table: pl.DataFrame) -> Floats:
        """The terms of the scores, for rows that have masks."""
        pairs = zip(map(self.palette.read, table[self.target]), self.outlines(table), strict=True)
        return np.array([count(*pair, len(self.palette.values)) for pair in pairs])


def shrink(classes: Pixels, side: int) -> Pixels:
    """A mask at the size that the models see."""
    return np.asarray(Image.fromarray(classes).resize((side, side), Image.Resampling.NEAREST))


def enlarge(chances: Vectors, size: tuple[int, int]) -> Pixels:
    """Stretch the chances before picking each pixel's class, which keeps the edges smooth."""
    best, classes = np.zeros(size[::-1], np.float32), np.zeros(size[::-1], np.uint8)
    for at in np.unique(chances.argmax(axis=0)):
        layer = np.asarray(Image.fromarray(chances[at]).resize(size, Image.Resampling.BILINEAR))
        classes[layer > best] = at
        np.maximum(best, layer, out=best)
    return classes


@dataclass(frozen=True)
class AverageMask:
    """The same outline for every picture. Where subjects are centred, it scores well."""

    shares: Vectors

    @classmethod
    def fit(cls, lesson: Lesson, rows: Ints, _: Ints) -> "AverageMask":
        y = lesson.y[rows]
        return cls(np.stack([(y == at).mean(0, np.float32) for at in range(lesson.classes)]))

    def __call__(self, x: Pixels) -> Vectors:
        return np.broadcast_to(self.shares, (len(x), *self.shares.shape))


def traits(picture: Pixels) -> Vectors:
    """A row for each pixel: its colour, the colour and roughness around it, and its place."""
    colours = picture.astype(np.float32)
    layers = [*np.indices(picture.shape[1:])]
    for blur in (0, *BLURS):
        red, green, blue = near = ndimage.gaussian_filter(colours, (0, blur, blur))
        layers += [near.mean(axis=0), red - green, blue - green]
        if blur:
            layers.append(ndimage.gaussian_filter(np.abs(colours - near).mean(axis=0), blur))
    return np.stack(layers, axis=-1, dtype=np.float32).reshape(-1, len(layers))


@dataclass(frozen=True)
class PixelTrees:
    """Boosted trees that judge each pixel by its traits."""

    booster: lightgbm.Booster

    @classmethod
    def fit(cls, lesson: Lesson, rows: Ints, _: Ints) -> "PixelTrees":
        rng = np.random.default_rng(lesson.settings.seed)
        rows = rng.permutation(rows)[:TREE_PICTURES]
        each = min(TREE_PIXELS // len(rows), lesson.y[0].size // 4)
        picks = [(row, rng.choice(lesson.y[0].size, each, replace=False)) for row in rows]
        x = np.concatenate([traits(lesson.x[row])[at] for row, at in picks])
        y = np.concatenate([lesson.y[row].ravel()[at] for row, at in picks])
        size, seed = lesson.settings.trees, lesson.settings.seed
        # Every pixel goes through every tree, so there are few trees, with long but capped steps.
        own = {"objective": "multiclass", "num_class": lesson.classes, "max_bin": 63}
        own |= {"learning_rate": 0.3, "max_delta_step": 3, "num_threads": 1}
        rounds = 8 if lesson.data.smoke_test else int(np.clip(90 // lesson.classes, 10, 30))
        examples = lightgbm.Dataset(x[y != IGNORED], y[y != IGNORED])
        params = tree_parameters(size, len(x), x.shape[1], seed) | own
        return cls(lightgbm.train(params, examples, rounds))

    def __call__(self, x: Pixels) -> Vectors:
        chances = self.booster.predict(np.concatenate([traits(picture) for picture in x]))
        return (
            np.asarray(chances, np.float32).reshape(len(x), *x.shape[2:], -1).transpose(0, 3, 1, 2)
        )


SIMPLE = [
    Method("guess", "the average mask, whatever the picture shows", AverageMask.fit),
    Method("pixels", "trees that judge each pixel by its colour and surroundings", PixelTrees.fit),
]
