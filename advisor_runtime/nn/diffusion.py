"""A diffusion model for small pictures: it learns to remove noise, then starts from pure noise."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn

from advisor_runtime.utils.arrays import Floats, Ints

from .loop import Run, Schedule, apply, fit, tensor

NAME = "diffusion"
ABOUT = "A network that turns noise into a picture, step by step."
# A wider network, or more epochs, draws better pictures and soon starts to memorise a small set.
WIDTH, BLOCKS, FILTERS, WAVES = 128, 3, 16, 16
DROPOUT = 0.1
EDGE = 1.2  # where pure black and white lie, on a scale from -1 to 1
MISSED = 0.3  # roughly how far the dense layers' guess is from a pixel's value
STEPS, HASTY_STEPS = 25, 3
# `examples` is for pictures of 8 by 8 pixels. Larger ones get fewer, to take about as long.
SCHEDULE = Schedule(examples=6e5, epochs=(3, 200), batch=64, rate=2e-3)
HASTY_SCHEDULE = replace(SCHEDULE, epochs=(3, 20))


class Denoiser(nn.Module):
    """Dense layers guess the whole clean picture, and convolutions then add the detail."""

    def __init__(self, shape: tuple[int, ...], classes: int) -> None:
        super().__init__()
        self.shape, colours = shape, shape[0]
        self.when = nn.Sequential(nn.Linear(WAVES, WIDTH), nn.SiLU())
        self.what = nn.Embedding(classes, WIDTH)
        self.enter = nn.Linear(math.prod(shape), WIDTH)
        self.blocks = nn.ModuleList(
            nn.Sequential(
                nn.LayerNorm(WIDTH),
                nn.Linear(WIDTH, WIDTH),
                nn.SiLU(),
                nn.Dropout(DROPOUT),
                nn.Linear(WIDTH, WIDTH),
            )
            for _ in range(BLOCKS)
        )
        self.whole = nn.Linear(WIDTH, math.prod(shape))
        self.look = nn.Conv2d(2 * colours, FILTERS, 3, padding=1)
        self.shift = nn.Linear(WIDTH, FILTERS)
        self.detail = nn.Conv2d(FILTERS, colours, 3, padding=1)
        for weights in (self.what.weight, self.whole.weight, self.detail.weight):
            nn.init.zeros_(weights)

    def forward(self, noisy: Tensor, time: Tensor, classes: Tensor) -> Tensor:
        when = self.when(torch.cos(math.pi * time[:, None] * torch.arange(WAVES).to(time)))
        told = when + self.what(classes)
        hidden = self.enter(noisy.flatten(1))
        for block in self.blocks:
            hidden = hidden + block(hidden + told)
        guess: Tensor = self.whole(hidden).view_as(noisy)
        # The less noise there is, the more of what the guess missed is taken from the picture.
        left, noise = _mix(time)
        size = torch.hypot(left * MISSED, noise)
        rest = (noisy - left * guess) / size
        seen = self.look(torch.cat([guess, rest], 1)) + self.shift(when)[..., None, None]
        added: Tensor = self.detail(nn.functional.silu(seen))
        return guess + MISSED * (left * MISSED * rest + noise * added) / size


def _mix(time: Tensor) -> tuple[Tensor, Tensor]:
    """How much of the picture is left at a time from 0 to 1, and how much is noise."""
    angle = time.view(-1, 1, 1, 1) * math.pi / 2
    return angle.cos(), angle.sin()


def learn(x: Floats, codes: Ints, classes: int, train: int, run: Run, smoke_test: bool) -> Denoiser:
    """Fit to the first `train` pictures. The rest show when it starts to memorise."""
    # Pure black and white are moved apart from the greys, so that small errors leave no haze.
    pictures, labels = tensor(np.where(np.abs(x) < 1, x, EDGE * x)), tensor(codes)

    def loss(net: Denoiser, at: Ints) -> Tensor:
        clean = pictures[at]
        time = torch.rand(len(at), device=clean.device)
        left, noise = _mix(time)
        guess: Tensor = net(left * clean + noise * torch.randn_like(clean), time, labels[at])
        # Errors are small where there is little noise, yet that is where detail is learned.
        return ((guess - clean) ** 2 * (1 + (left * MISSED / noise.clamp(min=0.02)) ** 2)).mean()

    schedule = HASTY_SCHEDULE if hasty else SCHEDULE
    schedule = replace(schedule, examples=schedule.examples / (0.8 + x[0].size / 600))
    rows, shape = np.arange(len(x)), x.shape[1:]
    return fit(
        lambda: Denoiser(shape, classes), loss, rows[:train], rows[train:], schedule, run
    ).net


def draw(net: Denoiser, codes: Ints, steps: int, rng: np.random.Generator) -> Floats:
    """Draw a picture of each class given: guess it, step towards the guess, and repeat."""

    def step(net: Denoiser, at: Ints) -> Tensor:
        x, labels = tensor(rng.normal(size=(len(at), *net.shape))), tensor(codes[at])
        for now, then in pairwise(tensor(np.linspace(1, 0, steps + 1))):
            guess = net(x, now.expand(len(at)), labels).clamp(-EDGE, EDGE)
            (left, noise), (next_left, next_noise) = _mix(now), _mix(then)
            x = next_left * guess + next_noise * (x - left * guess) / noise
        return x

    return apply(net, step, len(codes)).astype(float)
