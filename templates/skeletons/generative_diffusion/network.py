"""The denoising network of the diffusion model, and its loss."""

import math

import torch
from torch import Tensor, nn

from advisor_runtime.nn.diffusion import cosine_schedule

# A wider network, or more epochs, draws better pictures and soon starts to memorise a small set.
WIDTH, BLOCKS, FILTERS, WAVES = 128, 3, 16, 16
DROPOUT = 0.1
MISSED = 0.3  # roughly how far the dense layers' guess is from a pixel's value


class Denoiser(nn.Module):
    """Dense layers guess the whole clean picture, and convolutions then add the detail."""

    def __init__(self, shape: tuple[int, ...], classes: int) -> None:
        super().__init__()
        colours = shape[0]
        self.embed_time = nn.Sequential(nn.Linear(WAVES, WIDTH), nn.SiLU())
        self.embed_class = nn.Embedding(classes, WIDTH)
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
        for weights in (self.embed_class.weight, self.whole.weight, self.detail.weight):
            nn.init.zeros_(weights)

    def forward(self, noisy: Tensor, time: Tensor, classes: Tensor) -> Tensor:
        waves = torch.cos(math.pi * time[:, None] * torch.arange(WAVES).to(time))
        when = self.embed_time(waves)
        condition = when + self.embed_class(classes)
        hidden = self.enter(noisy.flatten(1))
        for block in self.blocks:
            hidden = hidden + block(hidden + condition)
        guess: Tensor = self.whole(hidden).view_as(noisy)
        # The less noise there is, the more of what the guess missed is taken from the picture.
        signal, noise = cosine_schedule(time)
        size = torch.hypot(signal * MISSED, noise)
        rest = (noisy - signal * guess) / size
        seen = self.look(torch.cat([guess, rest], 1)) + self.shift(when)[..., None, None]
        added: Tensor = self.detail(nn.functional.silu(seen))
        return guess + MISSED * (signal * MISSED * rest + noise * added) / size


def loss(net: nn.Module, clean: Tensor, classes: Tensor) -> Tensor:
    """Squared error, weighted towards little noise, which is where detail is learned."""
    time = torch.rand(len(clean), device=clean.device)
    signal, noise = cosine_schedule(time)
    guess: Tensor = net(signal * clean + noise * torch.randn_like(clean), time, classes)
    return ((guess - clean) ** 2 * (1 + (signal * MISSED / noise.clamp(min=0.02)) ** 2)).mean()
