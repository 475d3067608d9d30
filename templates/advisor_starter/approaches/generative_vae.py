"""Made-up rows, with a variational autoencoder at the top of the ladder."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from ..core.dataset import Data
from ..core.result import Result
from ..networks import vae
from ..networks.loop import Options, Run
from . import generative
from .generative import CHECKS, add_commands, sample
from .synthetic.lesson import Lesson, Method
from .synthetic.rows import Rows

__all__ = ["CHECKS", "Settings", "add_commands", "sample", "train"]


class Settings(Options, generative.Settings):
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
    return generative.train(data, settings, [*generative.METHODS, Method(vae.NAME, vae.ABOUT, fit)])
