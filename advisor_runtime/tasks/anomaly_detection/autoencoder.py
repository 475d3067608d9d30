"""Anomaly detection with an autoencoder too, which learns links that are no straight lines."""

from dataclasses import replace

import numpy as np
from torch import nn

from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.nn import autoencoder
from advisor_runtime.nn.loop import Options, Run, Schedule
from advisor_runtime.reporting.result import Evidence
from advisor_runtime.utils.arrays import Floats, Mask

from . import settings, task
from .detection import AnomalyDetection
from .evaluation import Alerts
from .reconstruction import FLOOR, OrdinaryRows, Reconstruction, Reconstructor


class Settings(settings.Settings, Options):
    """The `ensemble` averages the forest, the reconstruction and the autoencoder."""

    detector: str = "ensemble"


class AutoencoderDetector(Reconstructor):
    """It reads what the other detectors do, so it works on any kind of input."""

    def __init__(
        self,
        network: autoencoder.Network,
        schedule: Schedule,
        noise: float = 0.1,
        trim_by: str | None = None,
        trim: float = 0.05,
    ) -> None:
        self.network, self.schedule, self.noise = network, schedule, noise
        self.trim_by, self.trim = trim_by, trim

    def fit_usual(self, name: str, rows: OrdinaryRows, usual: Mask) -> Reconstruction:
        x, run = rows.x[usual], Run.on(name, rows.data, rows.settings)
        net = autoencoder.fit(self.network, x - x.mean(axis=0), self.noise, self.schedule, run)
        return NetworkReconstruction(net, x)


class NetworkReconstruction(Reconstruction):
    """A row is odd if the autoencoder misses it by more than it usually misses those columns."""

    def __init__(self, net: nn.Module, x: Floats) -> None:
        self.net, self.centre = net, x.mean(axis=0)
        self.usual = self._squares(x).mean(axis=0).clip(FLOOR)

    def errors(self, x: Floats) -> Floats:
        return np.asarray(self._squares(x) / self.usual)

    def _squares(self, x: Floats) -> Floats:
        return np.asarray((x - self.centre - autoencoder.rebuilt(self.net, x - self.centre)) ** 2)


def autoencoder_gain(
    cv: CrossValidation[AnomalyDetection], name: str, over: str, joined: str
) -> Evidence:
    """What a network adds `over` the simple detectors, alone and `joined` with them."""
    if not {name, over, joined} <= set(cv.names):
        return Evidence()
    alerts = Alerts(cv)
    own, simple, both = (alerts.against_labels(n).get("roc_auc") for n in (name, over, joined))
    if not (own and simple and both):
        why = "Without labels, nothing shows whether the autoencoder beats the simple detectors."
        return Evidence(verdict=[why])
    sentence = (
        f"AUC is {own} for the autoencoder, {simple} for the {over} of the simple detectors, "
        f"and {both} for the {joined} of them all."
    )
    if max(own.value, both.value) <= simple.value:
        sentence += f" The autoencoder adds nothing here; `detector: {over}` leaves it out."
    return Evidence(verdict=[sentence])


APPROACH = replace(task.APPROACH, name="anomaly_autoencoder", settings=Settings)
