"""Fitting the ladder on pictures and masks, and scoring it on pictures that it has not seen."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np

from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.random_subsets import at_most, sampled
from advisor_runtime.features.pixels import Pixels, squares, usual_side
from advisor_runtime.io.pictures import INLINE
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.selection import FittedCandidate, choose
from advisor_runtime.reporting.result import Result
from advisor_runtime.tasks.structured.protocol import Fitted, evaluate
from advisor_runtime.utils.errors import InputError, listed

from .metrics import by_picture
from .models import Lesson, Method, Outliner, shrink
from .palette import Palette, survey
from .report import summarise
from .settings import Settings

SIDE = 96  # pixels, unless `inputs.side` is set; time grows with its square
MIN_SIDE = 24  # the U-Net's deepest layer needs more than one pixel
MIN_PICTURES = 12
HELD_OUT = 100  # pictures to stop and choose by; more would only cost time


def climb(data: Data, settings: Settings, methods: Sequence[Method]) -> Result:
    """Score every method, simplest first, and ship the one that inner pictures choose."""
    rows, notes = _masked(data, settings)
    if len(rows) > (most := settings.max_pictures):
        notes.append(f"{most:,} of {len(rows):,} pictures were drawn; `max_pictures` sets that.")
        rows = sampled(rows, most, settings.seed)
    palette = survey(rows.table[settings.target[0]].unique(maintain_order=True).to_list(), settings)
    fits = len(splits.outer_folds(rows, settings)) + 1
    small = cache(lambda cell, side: shrink(palette.read(cell), side))  # the fits share masks
    evidence = evaluate(rows, settings, partial(_fit, settings, palette, small, methods, fits))
    return summarise(evidence, settings, notes, len(data))


def _masked(data: Data, settings: Settings) -> tuple[Data, list[str]]:
    """A missing mask may be an oversight or mean that nothing is there, so it is not guessed."""
    masked = data.table[settings.target[0]].is_not_null()
    bare = data.table.filter(~masked).select(data.features[0], ROW).iter_rows()
    names = [f"row {row}" if cell.startswith(INLINE) else cell for cell, row in bare]
    if names and not settings.skip_unmasked:
        raise InputError(
            f"There is no mask for {listed(names, 3)}. Add one, all background if there is nothing "
            "to outline. To leave such pictures out, run `advisor update --set labels=some`."
        )
    if masked.sum() < MIN_PICTURES:
        raise InputError(
            f"{masked.sum()} pictures with masks are too few to learn from and test on. "
            f"Paint at least {MIN_PICTURES}, and better 50."
        )
    notes = [f"Pictures without a mask were not used: {listed(names, 3)}."] if names else []
    return data.take(masked.to_numpy()), notes


def _fit(
    settings: Settings,
    palette: Palette,
    small: Callable[[str, int], Pixels],
    methods: Sequence[Method],
    fits: int,
    data: Data,
) -> Fitted:
    """One inner fold stops and judges each method, since a fit for every fold takes too long."""
    picture, target = data.features[0], settings.target[0]
    cells = data.table[picture].to_list()
    side = max(MIN_SIDE, min(usual_side(cells), settings.inputs.side or SIDE))
    y = np.stack([small(cell, side) for cell in data.table[target]])
    lesson = Lesson(data, settings, squares(cells, side), y, len(palette.values), fits)
    fold = max(splits.inner_folds(data, settings), key=lambda fold: len(fold.train))
    held_out, every = at_most(fold.test, HELD_OUT, settings.seed), np.arange(len(data))

    def rung(method: Method) -> FittedCandidate:
        first = method.fit(lesson, fold.train, held_out)
        model = Outliner(first, palette, side, picture, target)
        inner = model.predict(data.table[held_out])
        last = method.refit(lesson, first) if method.refit else method.fit(lesson, every, every[:0])
        return FittedCandidate(method.name, replace(model, painter=last), inner, about=method.about)

    rungs = [rung(method) for method in methods]
    units = splits.units(data, settings.split)[held_out]
    return Fitted(rungs, choose(rungs, lambda terms: 1 - by_picture(terms), units))
