"""Made-up rows, with a variational autoencoder at the top of the ladder."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.nn import vae
from advisor_runtime.nn.loop import Options, Run
from advisor_runtime.reporting.result import Result

from . import tabular
from .generator import Lesson, Method
from .rows import Rows
from .tabular import CHECKS, add_commands, sample

__all__ = ["CHECKS", "Settings", "add_commands", "sample", "train"]


class Settings(Options, tabular.Settings):
    """As for any table, and `effort`."""


@dataclass(frozen=True)
class Decoded:
    """Rows from the half of the network that draws."""

    form: Rows
    sampler: vae.Sampler

    def draw(self, count: int, rng: np.random.Generator) -> pl.DataFrame:
        return self.form.decode(*self.sampler.draw(count, rng))


def fit(lesson: Lesson[Rows]) -> Decoded:
    """Train the network, and stop when the inner rows say so."""
    form, rng = lesson.form, np.random.default_rng(lesson.settings.seed)
    codes, scores = form.encode(pl.concat([lesson.examples, lesson.held_out]), rng)
    run = Run.on(vae.NAME, lesson.data, lesson.settings)
    return Decoded(form, vae.learn(codes, scores, form.shares, len(lesson.examples), run))


def train(data: Data, settings: Settings) -> Result:
    """Run the ladder. The network ships only if it clearly beats the copula."""
    return tabular.train(data, settings, [*tabular.METHODS, Method(vae.NAME, vae.ABOUT, fit)])
