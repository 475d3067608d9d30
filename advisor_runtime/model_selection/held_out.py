"""What is kept of a cross-validation, for comparing runs and for testing the model again."""

import hashlib
from dataclasses import replace
from functools import partial

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.reporting.result import Draws, HeldOut

from .cross_validation import CrossValidation
from .selection import BASELINE
from .task import Task


def held_out(cv: CrossValidation[Task]) -> HeldOut:
    """The candidates are kept without their out-of-fold predictions, which are about real rows."""
    fitted = [*(each for each in cv.final.candidates if each.name == BASELINE), cv.final.chosen]
    bare = [replace(each, out_of_fold=np.empty(0), uncalibrated=None) for each in fitted]
    return HeldOut(partial(_draws, cv), bare, cv.task.labels_as)


def _draws(cv: CrossValidation[Task]) -> Draws:
    """Rows go in the file's order, whichever fold tested them, and units by their first row."""
    numbers, used, split = cv.tested.table[ROW].to_numpy(), cv.resampler, cv.task.settings.split
    order = np.argsort(numbers, kind="stable")
    # Which rows count as copies depends on the features, so without a stated unit each is its own.
    plain = not (split.columns or cv.task.settings.together) and used.units > len(order) / 2
    axes = [np.arange(len(order))] if plain else [axis[order] for axis in used.axes]
    axes = [first[inverse] for axis in axes for _, first, inverse in [np.unique(axis, True, True)]]
    within = None if used.within is None else used.within[order]
    resampler, y = Resampler(axes, 0, within, used.sampling[order]), cv.y[order]
    values = resampler.draws(cv.headline.bound(cv.task), y, cv.terms(cv.headline)[order])
    parts = (np.ascontiguousarray(part).tobytes() for part in (numbers[order], y, *axes))
    columns = {"truth": y, "predicted": cv.predictions()[order]}
    numeric = {name: column for name, column in columns.items() if column.dtype != object}
    predictions = pl.DataFrame({"row": numbers[order], **numeric})
    return Draws(hashlib.sha256(b"".join(parts)).hexdigest(), values, resampler.units, predictions)
