"""Training a fully convolutional network, such as a U-Net, as a segmenter."""

import copy
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Self

import numpy as np
from torch import Tensor, nn

from advisor_runtime.features.pixels import Pixels
from advisor_runtime.nn import loop
from advisor_runtime.nn.loop import Run, Schedule, tensor
from advisor_runtime.utils.arrays import Ints, Vectors

from . import settings, task
from .segmenter import Segmenter, TrainingPictures

SMOKE_TEST_EPOCHS = 10  # before the effort multiplies them


class Settings(settings.Settings, loop.Options):
    """`flips` also trains on mirrored and turned pictures: right if they have no up or left."""

    flips: bool = False


class NetworkSegmenter(Segmenter):
    """`network(classes)` turns colours from 0 to 255 into a logit for each class and pixel.

    `loss` and `augment` take masks with a layer for each class; an ignored pixel is in none. All
    fits share the schedule's examples. A refit goes on, more gently, for `last_stretch` of the
    epochs that the fit took.
    """

    def __init__(
        self,
        network: Callable[[int], nn.Module],
        loss: Callable[[Tensor, Tensor], Tensor],
        schedule: Schedule,
        augment: Callable[[Tensor, Tensor], tuple[Tensor, Tensor]] | None = None,
        last_stretch: float = 0.15,
    ) -> None:
        self.network, self.loss, self.schedule = network, loss, schedule
        self.augment, self.last_stretch = augment, last_stretch

    def fit(self, training: TrainingPictures) -> Self:
        run = Run.on(training.name, training.data, training.settings, training.train)
        fitted = loop.fit(
            partial(self.network, training.classes),
            partial(self._loss, training),
            training.train,
            training.validation,
            self._schedule(training),
            run,
        )
        self.net_, self.epochs_ = fitted.net, fitted.best_epoch
        return self

    def refit(self, training: TrainingPictures) -> Self:
        if not (epochs := round(self.last_stretch * self.epochs_)):
            return self
        gentle = replace(self.schedule, epochs=(epochs, epochs), rate=self.schedule.rate / 5)
        run = replace(Run.on(training.name, training.data, training.settings), effort=1)
        start, loss = partial(copy.deepcopy, self.net_), partial(self._loss, training)
        again = copy.copy(self)
        again.net_ = loop.fit(start, loss, training.train, training.validation, gentle, run).net
        return again

    def predict_proba(self, x: Pixels) -> Vectors:
        # One at a time, since in a batch rounding could tip a pixel either way.
        return loop.apply(self.net_, lambda net, at: net(tensor(x[at])).softmax(1), len(x), batch=1)

    def _loss(self, training: TrainingPictures, net: nn.Module, at: Ints) -> Tensor:
        layers = tensor(np.arange(training.classes))[:, None, None]
        x, truth = tensor(training.x[at]), (tensor(training.y[at])[:, None] == layers).float()
        if net.training and self.augment:
            x, truth = self.augment(x, truth)
        return self.loss(net(x), truth)

    def _schedule(self, training: TrainingPictures) -> Schedule:
        """A larger `side` takes longer, and does not see fewer pictures."""
        pictures = self.schedule.examples * max(1, task.SIDE / training.x.shape[-1])
        epochs = (1, SMOKE_TEST_EPOCHS) if training.data.smoke_test else self.schedule.epochs
        return replace(self.schedule, examples=pictures / training.fits, epochs=epochs)


APPROACH = replace(task.APPROACH, settings=Settings)
