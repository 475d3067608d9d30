"""Pixel classification: each pixel is a row, with features of its colour and surroundings."""

from collections.abc import Callable, Mapping
from typing import Any, Self

import numpy as np
from sklearn.base import clone

from advisor_runtime.features.pixels import Pixels
from advisor_runtime.models.boosting import lightgbm, tree_parameters
from advisor_runtime.utils.arrays import Floats, Vectors

from .palette import IGNORED
from .segmenter import Segmenter, TrainingPictures

# A picture, as colour by row by column, in; a layer of its size for each feature out.
PixelFeatures = Callable[[Pixels], list[Vectors]]
MAX_PICTURES = 200  # that the training pixels are drawn from


def _rows(features: PixelFeatures, picture: Pixels) -> Vectors:
    layers = features(picture)
    return np.stack(layers, axis=-1, dtype=np.float32).reshape(-1, len(layers))


def _drawn(
    training: TrainingPictures, features: PixelFeatures, most: int
) -> tuple[Vectors, Pixels]:
    """The features and classes of some pixels, of which some may be IGNORED."""
    rng, size = np.random.default_rng(training.settings.seed), training.y[0].size
    pictures = rng.permutation(training.train)[:MAX_PICTURES]
    each = min(max(1, most // len(pictures)), size // 4)
    picks = [(picture, rng.choice(size, each, replace=False)) for picture in pictures]
    x = np.concatenate([_rows(features, training.x[picture])[at] for picture, at in picks])
    return x, np.concatenate([training.y[picture].ravel()[at] for picture, at in picks])


def _as_pictures(probabilities: Floats, x: Pixels) -> Vectors:
    by_pixel = np.asarray(probabilities, np.float32).reshape(len(x), *x.shape[2:], -1)
    return by_pixel.transpose(0, 3, 1, 2)


class PixelClassifier(Segmenter):
    """Any classifier with `predict_proba`, fitted on a random `max_pixels` of the pixels."""

    def __init__(self, classifier: Any, features: PixelFeatures, max_pixels: int = 50_000) -> None:
        self.classifier, self.features, self.max_pixels = classifier, features, max_pixels

    def fit(self, training: TrainingPictures) -> Self:
        x, y = _drawn(training, self.features, self.max_pixels)
        self.classifier_ = clone(self.classifier).fit(x[y != IGNORED], y[y != IGNORED])
        self.class_count_ = training.classes
        return self

    def predict_proba(self, x: Pixels) -> Vectors:
        rows = np.concatenate([_rows(self.features, picture) for picture in x])
        probabilities = np.zeros((len(rows), self.class_count_))  # a rare class may be undrawn
        probabilities[:, self.classifier_.classes_] = self.classifier_.predict_proba(rows)
        return _as_pictures(probabilities, x)


class PixelTrees(Segmenter):
    """Boosted trees (LightGBM) of the size that `trees` sets, with any `params` laid over that.

    The classes share `max_trees`, though each gets from a ninth to a third of them.
    """

    def __init__(
        self,
        features: PixelFeatures,
        params: Mapping[str, Any] | None = None,
        max_trees: int = 90,
        max_pixels: int = 50_000,
    ) -> None:
        self.features, self.params = features, params
        self.max_trees, self.max_pixels = max_trees, max_pixels

    def fit(self, training: TrainingPictures) -> Self:
        x, y = _drawn(training, self.features, self.max_pixels)
        params = tree_parameters(
            training.settings.trees, len(x), x.shape[1], training.settings.seed
        )
        params |= {"objective": "multiclass", "num_class": training.classes}
        params |= {"max_bin": 63, "num_threads": 1, **(self.params or {})}
        rounds = max(1, self.max_trees // int(np.clip(training.classes, 3, 9)))
        examples = lightgbm.Dataset(x[y != IGNORED], y[y != IGNORED])
        self.booster_ = lightgbm.train(params, examples, 8 if training.data.smoke_test else rounds)
        return self

    def predict_proba(self, x: Pixels) -> Vectors:
        rows = np.concatenate([_rows(self.features, picture) for picture in x])
        return _as_pictures(np.asarray(self.booster_.predict(rows)), x)
