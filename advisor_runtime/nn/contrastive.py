"""Contrastive pretraining (SimCLR): two altered copies of an example must find each other."""

import math
from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from advisor_runtime.data.dataset import Data

from .design import Design, unchanged
from .pretext import Pretext

NAME, ABOUT = "contrastive", "matching two altered copies of each example"
TRIVIAL = "picking a partner at random"
TEMPERATURE, PROJECTED = 0.3, 64
# How far a copy may differ. The embeddings learn to ignore this, so keep what decides your labels.
ZOOM, STRETCH, SHIFT, TURN = 0.2, 0.15, 0.15, math.radians(15)
LIGHT, TINT, NOISE = 0.3, 0.08, 0.03
CROP = 0.5  # the share of a window of readings that a copy keeps
DROPPED = 0.25  # of a text's tokens


def alter_pictures(x: Tensor) -> Tensor:
    """Move, turn, zoom and relight. No flips, which would turn a b into a d."""

    def within(limit: float, *shape: int) -> Tensor:
        return limit * (2 * torch.rand(len(x), *shape, device=x.device) - 1)

    angle = within(TURN)
    turn = torch.stack([angle.cos(), -angle.sin(), angle.sin(), angle.cos()], dim=1).view(-1, 2, 2)
    sized = turn * (1 + within(ZOOM, 1, 1)) * (1 + within(STRETCH, 2, 1))
    grid = functional.affine_grid(torch.cat([sized, within(SHIFT, 2, 1)], 2), list(x.shape), False)
    moved = functional.grid_sample(x.float(), grid, padding_mode="border", align_corners=False)
    gain = 1 + within(LIGHT, 1, 1, 1) + within(TINT, x.shape[1], 1, 1)
    return (gain * moved + 255 * NOISE * torch.randn_like(moved[:, :1])).clamp(0, 255)


def alter_recordings(x: Tensor) -> Tensor:
    """Keep one stretch. The last channel marks real readings, which come after any padding."""
    kept = math.ceil(CROP * x.shape[2])
    room = (1 - CROP) * x[:, -1:].sum(dim=2, keepdim=True)
    start = x.shape[2] - kept - (room.floor() + 1).mul(torch.rand_like(room)).long()
    steps = start.clamp(min=0) + torch.arange(kept, device=x.device)
    return x.gather(2, steps.expand(-1, x.shape[1], -1))


def alter_texts(tokens: Tensor) -> Tensor:
    """Drop some tokens, but never the first, and close the gaps. Padding is negative."""
    dropped = torch.rand(tokens.shape, device=tokens.device) < DROPPED
    dropped[:, 0] = False
    return tokens.masked_fill(dropped, -1).gather(1, dropped.argsort(dim=1, stable=True))


class Task(Pretext):
    """A head takes the brunt of the task, so that the body's vectors keep more than it needs."""

    def __init__(self, design: Design, data: Data, x: NDArray[Any]) -> None:
        super().__init__(design, data, x)
        self.alter = {2: alter_texts, 3: alter_recordings, 4: alter_pictures}[x.ndim]
        self.vary = design.augment if x.ndim == 3 else unchanged
        self.head = nn.Sequential()  # an untrained head would wreck a pretrained body
        if not design.describe:
            self.head += nn.Sequential(nn.Linear(design.width, design.width), nn.ReLU())
            self.head.append(nn.Linear(design.width, PROJECTED))

    def forward(self, x: Tensor) -> Tensor:
        likeness, partners = self._likeness(x)
        return functional.cross_entropy(likeness / TEMPERATURE, partners)

    def errors(self, x: Tensor) -> Tensor:
        likeness, partners = self._likeness(x)
        missed = (likeness.argmax(dim=1) != partners).view(2, -1).float().mean(dim=0)
        return torch.stack([missed, torch.full_like(missed, 1 - 1 / (len(partners) - 1))], dim=1)

    def _likeness(self, x: Tensor) -> tuple[Tensor, Tensor]:
        """How alike every two copies are, and where each one's partner is."""
        copies = self.vary(self.alter(torch.cat([x, x])))
        vectors = functional.normalize(self.head(self.body(copies)))
        partners = torch.arange(2 * len(x), device=x.device).roll(len(x))
        return (vectors @ vectors.T).fill_diagonal_(-math.inf), partners
