"""A variational autoencoder (VAE) as a generator of rows."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Self

import numpy as np
import polars as pl

from advisor_runtime.nn import vae
from advisor_runtime.nn.loop import Options, Run, Schedule
from advisor_runtime.utils.arrays import Floats

from . import generator, tabular
from .generator import Generator, TrainingExamples
from .rows import Rows


class Settings(Options, generator.Settings):
    """As for any table, and `effort`."""


class VAEGenerator(Generator[Rows]):
    """`network` is given the shares of each column's codes, and how many numbers there are.

    Latent vectors are drawn from a Gaussian mixture of up to `max_components`, and not the prior.
    """

    def __init__(
        self,
        network: Callable[[list[Floats], int], vae.TabularVAE],
        schedule: Schedule,
        max_components: int = 40,
    ) -> None:
        self.network, self.schedule, self.max_components = network, schedule, max_components

    def fit(self, training: TrainingExamples[Rows]) -> Self:
        self.form_, rng = training.form, np.random.default_rng(training.settings.seed)
        codes, scores = self.form_.encode(pl.concat([training.examples, training.validation]), rng)
        self.sampler_ = vae.learn(
            partial(self.network, self.form_.shares, scores.shape[1]),
            codes,
            scores,
            [len(shares) for shares in self.form_.shares],
            len(training.examples),
            self.schedule,
            Run.on(training.name, training.data, training.settings),
            self.max_components,
        )
        return self

    def sample(self, count: int, rng: np.random.Generator) -> pl.DataFrame:
        return self.form_.decode(*self.sampler_.draw(count, rng))


APPROACH = replace(tabular.APPROACH, settings=Settings)
