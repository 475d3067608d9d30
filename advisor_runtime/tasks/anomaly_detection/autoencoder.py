"""Anomaly detection with an autoencoder too, which learns links that are no straight lines."""

import copy
from dataclasses import replace
from typing import ClassVar, Literal

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.nn import autoencoder
from advisor_runtime.nn.loop import Options, Run
from advisor_runtime.reporting.result import Result
from advisor_runtime.utils.arrays import Floats

from . import task
from .detectors import FLOOR, NAMES, TRIMMED, Detector, Reconstruction
from .task import CHECKS, predict, sample

__all__ = ["CHECKS", "Settings", "predict", "sample", "train"]


class Settings(task.Settings, Options):
    """The `ensemble` averages the forest, the reconstruction and the autoencoder."""

    detector: Literal["ensemble", "autoencoder", "blend", "forest", "reconstruction"] = "ensemble"  # type: ignore[assignment]
    added: ClassVar[tuple[str, ...]] = ("autoencoder", "ensemble")

    def fit_detector(self, data: Data, trees: int, clean: bool) -> Detector:
        """The simple detectors, and the autoencoder."""
        return WithAutoencoder(data, trees, clean, Run.on("autoencoder", data, self))


class Rebuilding(Reconstruction):
    """A row is odd if the autoencoder misses it by more than it usually misses those columns."""

    def __init__(self, x: Floats, run: Run) -> None:
        self.centre = x.mean(axis=0)
        self.net = autoencoder.fit(x - self.centre, run)
        self.usual = self._squares(x).mean(axis=0).clip(FLOOR)

    def errors(self, x: Floats) -> Floats:
        return np.asarray(self._squares(x) / self.usual)

    def _squares(self, x: Floats) -> Floats:
        return np.asarray((x - self.centre - autoencoder.rebuilt(self.net, x - self.centre)) ** 2)


class WithAutoencoder(Detector):
    """The autoencoder reads what the others do, so it works on any kind of input."""

    def __init__(self, data: Data, trees: int, clean: bool, run: Run) -> None:
        super().__init__(data, trees, clean, run.seed)
        x = self.features.transform(data.table)
        blend = super().scores(x)[:, 0]
        # A network that learned from the odd rows would rebuild them too.
        usual = blend <= np.quantile(blend, 1 if clean else 1 - TRIMMED)
        self.rebuilding = Rebuilding(x[usual], run)
        low, middle, high = np.quantile(self._missed(x), [0.16, 0.5, 0.84])
        self.scale = middle, max((high - low) / 2, 0.05)
        self.fitted = np.sort(self.scores(x), axis=0)

    def _missed(self, x: Floats) -> Floats:
        return np.asarray(np.cbrt(self.rebuilding.errors(x).sum(axis=1)))

    def scores(self, x: Floats) -> Floats:
        """The usual columns, then the autoencoder's and the ensemble's."""
        simple, own = super().scores(x), (self._missed(x) - self.scale[0]) / self.scale[1]
        return np.column_stack([simple, own, (2 * simple[:, 0] + own) / 3])

    def reasons(self, x: Floats) -> pl.Series:
        """The autoencoder explains the rows that it finds odder than the others do."""
        scores, theirs = self.scores(x), copy.copy(self)
        theirs.reconstruction = self.rebuilding
        mine = pl.Series(scores[:, len(NAMES)] > scores[:, 0])
        return Detector.reasons(theirs, x).zip_with(mine, super().reasons(x))


def train(data: Data, settings: Settings) -> Result:
    """Run the usual procedure, and say what the autoencoder added."""
    result = task.train(data, settings)
    sentence = "Without labels, nothing shows whether the autoencoder beats the simple detectors."
    if result.headline:
        scores = result.baselines | {settings.detector: result.metrics}
        blend, own, both = (scores[name]["roc_auc"] for name in ("blend", *settings.added))
        sentence = (
            f"AUC is {own} for the autoencoder, {blend} for the blend of the simple detectors, "
            f"and {both} for the ensemble of all three."
        )
        if max(own.value, both.value) <= blend.value:
            sentence += " The autoencoder adds nothing here; `detector: blend` leaves it out."
    return replace(result, verdict=[*result.verdict, sentence])
