"""Diffusion: the cosine noise schedule, and DDIM sampling."""

import math
from itertools import pairwise

import numpy as np
from torch import Tensor, nn

from advisor_runtime.utils.arrays import Floats, Ints

from .loop import apply, tensor

EDGE = 1.2  # where pure black and white lie, on a scale from -1 to 1


def cosine_schedule(time: Tensor) -> tuple[Tensor, Tensor]:
    """How much of the picture is left at a time from 0 to 1, and how much is noise."""
    angle = time.view(-1, 1, 1, 1) * math.pi / 2
    return angle.cos(), angle.sin()


def with_wide_extremes(x: Floats) -> Floats:
    """Move pure black and white apart from the greys, so that small errors leave no haze."""
    return np.where(np.abs(x) < 1, x, EDGE * x)


def ddim(
    net: nn.Module, shape: tuple[int, ...], codes: Ints, steps: int, rng: np.random.Generator
) -> Floats:
    """Draw a picture of each class given: guess it, step towards the guess, and repeat."""

    def step(net: nn.Module, at: Ints) -> Tensor:
        x, labels = tensor(rng.normal(size=(len(at), *shape))), tensor(codes[at])
        for now, then in pairwise(tensor(np.linspace(1, 0, steps + 1))):
            guess = net(x, now.expand(len(at)), labels).clamp(-EDGE, EDGE)
            (left, noise), (next_left, next_noise) = cosine_schedule(now), cosine_schedule(then)
            x = next_left * guess + next_noise * (x - left * guess) / noise
        return x

    return apply(net, step, len(codes)).astype(float)
