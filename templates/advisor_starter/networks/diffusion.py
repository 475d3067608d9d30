"""A diffusion model for small pictures: it learns to remove noise, then starts from pure noise."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn

from ..core.dataset import Floats, Ints
from .loop import Run, Schedule, apply, fit, tensor

NAME = "diffusion"
ABOUT = "A network that turns noise into a picture, step by step."
WIDTH, BLOCKS, FILTERS, WAVES = 256, 3, 16, 16
STEPS, HASTY_STEPS = 30, 3
# `examples` is for pictures of 8 by 8 pixels. Larger ones get fewer, to take about as long.
SCHEDULE = Schedule(examples=6e5, epochs=(3, 600), batch=64, rate=2e-3)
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
                nn.LayerNorm(WIDTH), nn.Linear(WIDTH, WIDTH), nn.SiLU(), nn.Linear(WIDTH, WIDTH)
            )
            for _ in range(BLOCKS)
        )
        self.whole = nn.Linear(WIDTH, math.prod(shape))
        self.look = nn.Conv2d(2 * colours, FILTERS, 3, padding=1)
        self.gate = nn.Linear(WIDTH, FILTERS)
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
        seen = nn.functional.silu(self.look(torch.cat([guess, noisy], 1)))
        added: Tensor = self.detail(seen * self.gate(when)[..., None, None])
        return guess + added


def _mix(time: Tensor) -> tuple[Tensor, Tensor]:
    """How much of the picture is left at a time from 0 to 1, and how much is noise."""
    angle = time.view(-1, 1, 1, 1) * math.pi / 2
    return angle.cos(), angle.sin()


def learn(x: Floats, codes: Ints, classes: int, train: int, run: Run, hasty: bool) -> Denoiser:
    """Fit to the first `train` pictures. The rest show when it starts to memorise."""
    pictures, labels = tensor(x), tensor(codes)

    def loss(net: Denoiser, at: Ints) -> Tensor:
        clean = pictures[at]
        time = torch.rand(len(at), device=clean.device)
        left, noise = _mix(time)
        guess: Tensor = net(left * clean + noise * torch.randn_like(clean), time, labels[at])
        # Errors are small where there is little noise, yet that is where detail is learned.
        return (((guess - clean) / noise.clamp(min=0.3)) ** 2).mean()

    schedule = HASTY_SCHEDULE if hasty else SCHEDULE
    schedule = replace(schedule, examples=schedule.examples / (0.8 + x[0].size / 600))
    rows, shape = np.arange(len(x)), x.shape[1:]
    return fit(
        lambda: Denoiser(shape, classes), loss, rows[:train], rows[train:], schedule, run
    ).net


def draw(net: Denoiser, codes: Ints, steps: int, rng: np.random.Generator) -> Floats:
    """Draw a picture of each class given: guess it, step towards the guess, and repeat."""

    def step(net: Denoiser, at: Ints) -> Tensor:
        def noise() -> Tensor:
            return tensor(rng.standard_normal((len(at), *net.shape), dtype=np.float32))

        x, labels, times = noise(), tensor(codes[at]), tensor(np.linspace(1, 0, steps + 1))
        for now, then in pairwise(times):
            guess = net(x, now.expand(len(at)), labels).clamp(-1, 1)
            (left, spread), (next_left, next_spread) = _mix(now), _mix(then)
            # The share of the present noise that a step keeps; the rest is drawn afresh.
            kept = (left * next_spread / (next_left * spread)).clamp(0, 1)
            mixed = kept * (x - left * guess) / spread + (1 - kept**2).sqrt() * noise()
            x = next_left * guess + next_spread * mixed
        return x

    return apply(net, step, len(codes)).astype(float)
