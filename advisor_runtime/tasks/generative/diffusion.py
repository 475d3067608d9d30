"""Made-up pictures, with a diffusion model at the top of the ladder."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.nn import diffusion
from advisor_runtime.nn.loop import Options, Run
from advisor_runtime.reporting.result import Result

from . import images
from .generator import Lesson, Method
from .images import CHECKS, METHODS, add_commands, sample
from .pictures import Pictures

__all__ = ["CHECKS", "Settings", "add_commands", "sample", "train"]


class Settings(Options, images.Settings):
    """As for any pictures, and `effort`."""


@dataclass(frozen=True)
class Denoised:
    """Pictures that a network draws out of noise."""

    form: Pictures
    net: diffusion.Denoiser
    steps: int

    def draw(self, count: int, rng: np.random.Generator) -> pl.DataFrame:
        codes = self.form.some_classes(count, rng)
        return self.form.decode(codes, diffusion.draw(self.net, codes, self.steps, rng))


def fit(lesson: Lesson[Pictures]) -> Denoised:
    """Train the network, and keep it as it was when it did best on the inner pictures."""
    form, hasty = lesson.form, lesson.data.smoke_test
    codes, values = form.encode(pl.concat([lesson.examples, lesson.held_out]))
    run = Run.on(diffusion.NAME, lesson.data, lesson.settings)
    net = diffusion.learn(values, codes, len(form.classes.values), len(lesson.examples), run, hasty)
    return Denoised(form, net, diffusion.HASTY_STEPS if hasty else diffusion.STEPS)


def train(data: Data, settings: Settings) -> Result:
    """Run the ladder. The network ships only if it clearly beats the simple generators."""
    about = diffusion.ABOUT + " On sample data it barely trains, to save time." * data.smoke_test
    return images.train(data, settings, [*METHODS, Method(diffusion.NAME, about, fit)])
