"""Dice and intersection over union (IoU): the overlap with the true masks.

A picture's terms are three rows of pixel counts, with a column for each class but the background:
in both outlines, in the true one, and in the predicted one.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from advisor_runtime.features.pixels import Pixels
from advisor_runtime.metrics.metric import Metric
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.blame import blaming, caller

from .palette import IGNORED


def count(truth: Pixels, predicted: Pixels, classes: int) -> Floats:
    """The terms of one picture."""
    judged = truth != IGNORED
    pairs = truth[judged].astype(np.intp) * classes + predicted[judged]
    table = np.bincount(pairs, minlength=classes**2).reshape(classes, classes)
    return np.array([table.diagonal(), table.sum(axis=1), table.sum(axis=0)], dtype=float)[:, 1:]


def _dice(terms: Floats) -> Floats:
    """For each picture and class; NaN where the class is neither present nor predicted."""
    with np.errstate(invalid="ignore"):
        return 2 * terms[:, 0] / (terms[:, 1] + terms[:, 2])


def by_picture(terms: Floats) -> Floats:
    """Each picture's Dice over its classes; 1 if it is rightly left empty."""
    return np.nan_to_num(_over_classes(_dice(terms)), nan=1)


def _over_classes(scores: Floats) -> Floats:
    with np.errstate(invalid="ignore"):
        return np.asarray(np.nansum(scores, axis=1) / np.isfinite(scores).sum(axis=1))


def _over_pictures(scores: Floats, weights: Floats) -> Floats:
    return np.asarray(weights @ np.nan_to_num(scores) / (weights @ np.isfinite(scores)))


def _mean_dice(_: Floats, terms: Floats, weights: Floats, at: slice = slice(None)) -> Floats:
    return _over_classes(_over_pictures(_dice(terms)[:, at], weights))


def _pooled_dice(_: Floats, terms: Floats, weights: Floats) -> Floats:
    return _over_classes(_dice(np.tensordot(weights, terms, 1)))


def overlap_metric(
    name: str, score: Callable[[Floats, Floats, Floats], Floats], label: str = "", meaning: str = ""
) -> Metric:
    """A score of the true positive, false positive and false negative pixels; higher is better.

    It is averaged over the pictures in which it is defined, and then over the classes.
    """
    place = caller()

    def formula(_: Floats, terms: Floats, weights: Floats) -> Floats:
        both, true, predicted = terms[:, 0], terms[:, 1], terms[:, 2]
        with blaming(place, f"the metric {name}"):
            scores = score(both, predicted - both, true - both)
        return _over_classes(_over_pictures(np.where(np.isinf(scores), np.nan, scores), weights))

    return Metric(name, label or name, meaning or "Higher is better.", "higher", formula)


dice = Metric(
    "dice",
    "Dice",
    "Twice the shared area over the sum of both areas, averaged over pictures and then classes. "
    "Outlining a class in a picture that lacks it scores 0.",
    "higher",
    _mean_dice,
)
iou = overlap_metric(
    "iou",
    lambda tp, fp, fn: tp / (tp + fp + fn),
    "IoU",
    "The shared area over the area in either outline.",
)
pooled_dice = Metric(
    "pooled_dice",
    "Pooled Dice",
    "Dice over all pixels at once, so that large regions count for more.",
    "higher",
    _pooled_dice,
)


def of_classes(names: tuple[str, ...]) -> list[Metric]:
    """Dice for each class after the first, which is the background."""
    return [
        Metric(f"dice_{name}", name, "", "higher", partial(_mean_dice, at=slice(at, at + 1)))
        for at, name in enumerate(names[1:])
    ]
