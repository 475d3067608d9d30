"""Segmentation: a U-Net gives every pixel a class, and ships if it beats the simple models."""

import copy
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from torch import Tensor

from advisor_runtime.data.dataset import Data
from advisor_runtime.features.pixels import Pixels
from advisor_runtime.nn import loop, unet
from advisor_runtime.nn.loop import Run, Schedule, tensor
from advisor_runtime.reporting.result import Result
from advisor_runtime.utils.arrays import Ints, Vectors

from . import settings as shared
from .models import SIMPLE, Lesson, Method
from .report import CHECKS
from .sample import sample
from .task import SIDE, climb
from .writing import add_commands, predict

__all__ = ["CHECKS", "Settings", "add_commands", "predict", "sample", "train"]

PICTURES = 20_000  # seen over all fits, at the usual size
MAX_EPOCHS, HASTY_EPOCHS = 150, 10  # before `effort` multiplies them
LAST_STRETCH = 0.15  # of the epochs, again and more gently, with the held-out pictures too


class Settings(shared.Settings, loop.Options):
    """`flips` also trains on mirrored and turned pictures: right if they have no up or left."""

    flips: bool = False


def train(data: Data, settings: Settings) -> Result:
    """Run the ladder: the average mask, trees on each pixel, then the U-Net."""
    network = Method("unet", "a small U-Net trained from scratch", _fit, _carry_on)
    return climb(data, settings, [*SIMPLE, network])


@dataclass(frozen=True)
class Network:
    """A fitted U-Net."""

    net: unet.UNet
    epochs: int

    def __call__(self, x: Pixels) -> Vectors:
        # One at a time, since in a batch rounding could tip a pixel either way.
        return loop.apply(self.net, lambda net, at: net(tensor(x[at])).softmax(1), len(x), batch=1)


def _loss(lesson: Lesson, net: unet.UNet, at: Ints) -> Tensor:
    layers = tensor(np.arange(lesson.classes))[:, None, None]
    x, truth = tensor(lesson.x[at]), (tensor(lesson.y[at])[:, None] == layers).float()
    if net.training:
        x, truth = unet.vary(x, truth, lesson.settings.flips)
    return unet.loss(net(x), truth)


def _schedule(lesson: Lesson) -> Schedule:
    """A larger `side` takes longer, and does not see fewer pictures."""
    pictures = PICTURES * max(1, SIDE / lesson.x.shape[-1]) / lesson.fits
    most = HASTY_EPOCHS if lesson.data.smoke_test else MAX_EPOCHS
    return Schedule(pictures, (1, most), batch=8, rate=5e-3)


def _fit(lesson: Lesson, rows: Ints, held_out: Ints) -> Network:
    run = Run.on("U-Net", lesson.data, lesson.settings, rows)
    build = partial(unet.UNet, lesson.classes)
    fitted = loop.fit(build, partial(_loss, lesson), rows, held_out, _schedule(lesson), run)
    return Network(fitted.net, fitted.best_epoch)


def _carry_on(lesson: Lesson, stopped: Network) -> Network:
    if not (epochs := round(LAST_STRETCH * stopped.epochs)):
        return stopped
    rows, usual = np.arange(len(lesson.x)), _schedule(lesson)
    gentle = replace(usual, epochs=(epochs, epochs), rate=usual.rate / 5)
    run = replace(Run.on("U-Net, all pictures", lesson.data, lesson.settings), effort=1)
    again = partial(copy.deepcopy, stopped.net)
    return replace(
        stopped, net=loop.fit(again, partial(_loss, lesson), rows, rows[:0], gentle, run).net
    )
