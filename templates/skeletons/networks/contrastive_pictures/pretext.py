"""The pretext task (SimCLR). The embeddings learn to ignore what differs between two views."""

import math

import torch
from torch import Tensor
from torch.nn.functional import affine_grid, grid_sample

from advisor_runtime import Data
from advisor_runtime.nn.contrastive import Contrastive
from advisor_runtime.nn.design import Design
from advisor_runtime.utils.arrays import Vectors

ZOOM, STRETCH, SHIFT, TURN = 0.2, 0.15, 0.15, math.radians(15)
LIGHT, TINT, NOISE = 0.3, 0.08, 0.03


def view(x: Tensor) -> Tensor:
    """Move, turn, zoom and relight. No flips, which would turn a b into a d."""

    def within(limit: float, *shape: int) -> Tensor:
        return limit * (2 * torch.rand(len(x), *shape, device=x.device) - 1)

    angle = within(TURN)
    turn = torch.stack([angle.cos(), -angle.sin(), angle.sin(), angle.cos()], dim=1).view(-1, 2, 2)
    sized = turn * (1 + within(ZOOM, 1, 1)) * (1 + within(STRETCH, 2, 1))
    grid = affine_grid(torch.cat([sized, within(SHIFT, 2, 1)], 2), list(x.shape), False)
    moved = grid_sample(x.float(), grid, padding_mode="border", align_corners=False)
    gain = 1 + within(LIGHT, 1, 1, 1) + within(TINT, x.shape[1], 1, 1)
    return (gain * moved + 255 * NOISE * torch.randn_like(moved[:, :1])).clamp(0, 255)


def pretext(design: Design, data: Data, x: Vectors) -> Contrastive:
    return Contrastive(design, x, view, temperature=0.3)
