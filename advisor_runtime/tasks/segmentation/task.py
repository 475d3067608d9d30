"""Semantic segmentation: fitting candidates on pictures and masks, and choosing among them."""

from dataclasses import replace
from functools import cache, cached_property

import numpy as np

from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.random_subsets import at_most, sampled
from advisor_runtime.features.pixels import squares, usual_side
from advisor_runtime.io.pictures import INLINE
from advisor_runtime.metrics.scorers import ScorerMetric
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.candidate import Attempt, Candidate
from advisor_runtime.model_selection.selection import BASELINE, FittedCandidate, Selection
from advisor_runtime.model_selection.splits import Fold
from advisor_runtime.model_selection.task import Metrics, Search, Task
from advisor_runtime.project.approach import Approach
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.blame import OwnerError
from advisor_runtime.utils.errors import InputError, listed

from .metrics import by_picture
from .palette import survey
from .sample import sample
from .segmenter import AverageMask, MaskPredictor, Segmenter, TrainingPictures, shrink
from .settings import Settings
from .writing import add_commands, predict

CHECKS = [
    "split-disjoint",
    "beats-baseline",
    "every-class-outlined",
    "detail-kept",
    "subgroup-gaps",
]
SIDE = 96  # pixels, unless `inputs.side` is set; time grows with its square
MIN_SIDE = 24  # a U-Net's deepest layer needs more than one pixel
MIN_PICTURES = 12
VALIDATION = 100  # pictures to stop and choose by; more would only cost time


class Segmentation(Task):
    """Candidates are selected by each picture's Dice.

    Masks differ in size, so `y` holds none of them, and a prediction is its counts of overlap.
    """

    settings: Settings
    baseline = Candidate(BASELINE, AverageMask(), description="the average mask")

    def __init__(self, data: Data, settings: Settings, metrics: Metrics) -> None:
        rows, self.notes = _masked(data, settings)
        if len(rows) > (most := settings.max_pictures):
            note = f"{most:,} of {len(rows):,} pictures were drawn; `max_pictures` sets that."
            self.notes.append(note)
            rows = sampled(rows, most, settings.seed)
        super().__init__(rows, np.zeros(len(rows)), settings, metrics)
        for metric in self.metrics:
            if isinstance(metric, ScorerMetric):
                raise OwnerError(
                    f"{metric.place}: scikit-learn's metrics cannot score masks. Write "
                    f'overlap_metric("{metric.name}", lambda tp, fp, fn: ...) in its place.'
                )
        self.read, self.picture, self.target = len(data), data.features[0], settings.target[0]
        self.palette = survey(
            rows.table[self.target].unique(maintain_order=True).to_list(), settings
        )
        self._small = cache(lambda cell, side: shrink(self.palette.read(cell), side))

    @property
    def tested_on(self) -> str:
        """Which pictures the score comes from, in plain words."""
        return splits.describe(self.settings.split).replace("rows", "pictures", 1)

    @cached_property
    def _folds(self) -> list[Fold]:
        return super().outer_folds()

    def outer_folds(self) -> list[Fold]:
        masks = self.data.table[self.target][np.concatenate([fold.test for fold in self._folds])]
        scored = range(1, len(self.palette.values))
        if not any(np.isin(self.palette.read(mask), scored).any() for mask in masks):
            raise InputError(
                f"Nothing is outlined in the test masks ({self.tested_on}). Change `split`."
            )
        return self._folds

    def fit(self, search: Search, fold: Fold | None) -> Selection:
        """One inner fold stops and judges each candidate, since a fit for each takes too long."""
        data = self.data.take(fold.train) if fold else self.data
        training, every = self._training(data), np.arange(len(data))
        everything = replace(training, train=every, validation=every[:0])

        def attempt(segmenter: Segmenter, name: str) -> Attempt:
            segmenter.fit(replace(training, name=name))
            side = training.x.shape[-1]
            model = MaskPredictor(segmenter, self.palette, side, self.picture, self.target)
            terms = model.predict(data.table[training.validation])

            def finish() -> FittedCandidate:
                last = segmenter.refit(replace(everything, name=f"{name}, all pictures"))
                return FittedCandidate(name, replace(model, segmenter=last), terms)

            return terms, finish

        def losses(terms: Floats) -> Floats:
            return self.loss(np.zeros(len(terms)), terms)

        fitted = [
            each.fit_as(Segmenter, self.settings.seed, attempt, lambda t: float(losses(t).mean()))
            for each in search.candidates
        ]
        units = splits.units(data, self.settings.split)[training.validation]
        return Selection(fitted, search.select(fitted, losses, units))

    def loss(self, y: Floats, predicted: Floats) -> Floats:
        return 1 - by_picture(predicted)

    def _training(self, data: Data) -> TrainingPictures:
        settings, cells = self.settings, data.table[self.picture].to_list()
        side = max(MIN_SIDE, min(usual_side(cells), settings.inputs.side or SIDE))
        inner = max(splits.inner_folds(data, settings), key=lambda fold: len(fold.train))
        return TrainingPictures(
            x=squares(cells, side),
            y=np.stack([self._small(cell, side) for cell in data.table[self.target]]),
            classes=len(self.palette.values),
            train=inner.train,
            validation=at_most(inner.test, VALIDATION, settings.seed),
            data=replace(data, table=data.table.select(ROW)),
            settings=settings,
            fits=len(self._folds) + 1,
        )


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


APPROACH = Approach("segmentation", Settings, CHECKS, sample, predict, add_commands)
