"""Held-out pictures with their true and predicted outlines, for the report."""

from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy import ndimage

from advisor_runtime.columns.cells import ROW
from advisor_runtime.features.pixels import Pixels, squares
from advisor_runtime.io.pictures import INLINE
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.reporting.plots import short
from advisor_runtime.reporting.result import Evidence, Plot, Section
from advisor_runtime.utils.arrays import Floats, Ints

from .metrics import by_picture
from .palette import IGNORED
from .segmenter import MaskPredictor, shrink
from .task import Segmentation

CASES, TILE, MARGIN = 5, 128, 3
COLOURS = ("00d060", "00b0ff", "ff4081", "ffd400", "ff8000", "b070ff", "ffffff", "a06030")


def overlays(cv: CrossValidation[Segmentation]) -> Evidence:
    """Show the pictures in the middle of the scores, and those at the bottom."""
    scores = by_picture(terms := cv.predictions())
    order = np.argsort(scores, kind="stable")
    outlined = order[terms[order, 1].any(axis=1)]  # an empty picture shows nothing
    typical = outlined[max(0, (len(outlined) - CASES) // 2) :][:CASES]
    worst = order[:CASES]
    shown = {
        "Typical pictures: half of the others score higher, and half lower.": typical,
        "The worst pictures. Look for what they share, and for faults in their masks.": worst,
    }
    about = "Each picture was outlined by a model that had not seen it. They are shown as squares."
    drawn = [
        Plot(text, partial(_draw, cv, at, scores), 4.8, private=True) for text, at in shown.items()
    ]
    return Evidence(sections=[Section("The outlines", [about, *drawn])])


def _draw(cv: CrossValidation[Segmentation], cases: Ints, scores: Floats, axes: Any) -> None:
    folds = np.repeat(np.arange(len(cv.tests)), [len(test) for test in cv.tests])
    columns, labels, seen = [], [], set()
    for at in cases.tolist():
        model, row = cv.fits[folds[at]].chosen.model, cv.tested.table[at]
        assert isinstance(model, MaskPredictor)
        cell = row[model.picture].item()
        picture = squares([cell], TILE)[0].transpose(1, 2, 0)
        masks = model.palette.read(row[model.target].item()), next(model.masks(row))
        tiles = [picture, *(_painted(picture, shrink(mask, TILE)) for mask in masks)]
        margins = [(0, 0), (MARGIN, MARGIN), (MARGIN, MARGIN), (0, 0)]
        columns.append(np.vstack([*np.pad(tiles, margins, constant_values=255)]))
        name = f"row {row[ROW].item()}" if cell.startswith(INLINE) else Path(cell).name
        labels.append(f"{short(name, 18)}\nDice {scores[at]:.2f}")
        seen |= set(np.unique(masks).tolist()) - {0, IGNORED}
    axes.imshow(np.hstack(columns), interpolation="none", extent=(0, len(cases), 3, 0))
    axes.set_xticks(np.arange(len(cases)) + 0.5, labels, size=8)
    axes.set_yticks([0.5, 1.5, 2.5], ["Picture", "True", "Predicted"], rotation=90, va="center")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    keys = [axes.plot([], "s", color=f"#{_colour(at)}", mec="grey")[0] for at in sorted(seen)]
    names = [short(cv.task.palette.names[at], 16) for at in sorted(seen)]
    axes.legend(keys, names, ncols=5, loc="lower center", bbox_to_anchor=(0.5, 1))


def _colour(at: int) -> str:
    return COLOURS[(at - 1) % len(COLOURS)]


def _painted(picture: Pixels, classes: Pixels) -> Pixels:
    """Tint each class, and draw its edge in full colour."""
    colours = np.array([list(bytes.fromhex(_colour(at))) for at in range(256)])[classes]
    edge = ndimage.morphological_gradient(classes, 3) > 0
    weight = (np.where(edge, 1, 0.3) * ~np.isin(classes, [0, IGNORED]))[..., None]
    return np.asarray(picture * (1 - weight) + colours * weight, dtype=np.uint8)
