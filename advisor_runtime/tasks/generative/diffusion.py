"""A class-conditional diffusion model as a generator of pictures."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Self

import numpy as np
import polars as pl
from torch import Tensor, nn

from advisor_runtime.nn import diffusion, loop
from advisor_runtime.nn.loop import Options, Run, Schedule, tensor

from . import images
from .generator import Generator, TrainingExamples
from .pictures import Pictures

SMOKE_TEST_STEPS, SMOKE_TEST_EPOCHS = 3, (3, 20)


class Settings(Options, images.Settings):
    """As for any pictures, and `effort`."""


class DiffusionGenerator(Generator[Pictures]):
    """`network(shape, classes)` guesses the clean picture from a noisy one, a time and a class.

    `loss` takes the network, clean pictures and their classes. The schedule's examples are for
    pictures of 8 by 8 pixels; larger ones get fewer, to take about as long. DDIM takes `steps`.
    """

    def __init__(
        self,
        network: Callable[[tuple[int, ...], int], nn.Module],
        loss: Callable[[nn.Module, Tensor, Tensor], Tensor],
        schedule: Schedule,
        steps: int = 25,
    ) -> None:
        self.network, self.loss, self.schedule, self.steps = network, loss, schedule, steps

    def fit(self, training: TrainingExamples[Pictures]) -> Self:
        """Keep the network as it was when it did best on the inner pictures."""
        self.form_, self.steps_ = training.form, self.steps
        codes, x = self.form_.encode(pl.concat([training.examples, training.validation]))
        pictures, classes = tensor(diffusion.with_wide_extremes(x)), tensor(codes)
        schedule = replace(self.schedule, examples=self.schedule.examples / (0.8 + x[0].size / 600))
        if training.data.smoke_test:
            schedule, self.steps_ = replace(schedule, epochs=SMOKE_TEST_EPOCHS), SMOKE_TEST_STEPS
        train, validation = np.split(np.arange(len(x)), [len(training.examples)])
        self.net_ = loop.fit(
            partial(self.network, self.form_.shape, len(self.form_.classes.values)),
            lambda net, at: self.loss(net, pictures[at], classes[at]),
            train,
            validation,
            schedule,
            Run.on(training.name, training.data, training.settings),
        ).net
        return self

    def sample(self, count: int, rng: np.random.Generator) -> pl.DataFrame:
        codes = self.form_.some_classes(count, rng)
        values = diffusion.ddim(self.net_, self.form_.shape, codes, self.steps_, rng)
        return self.form_.decode(codes, values)


APPROACH = replace(images.APPROACH, settings=Settings)
