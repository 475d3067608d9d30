"""The pretext task (SimCLR). The embeddings learn to ignore what differs between two views."""

import math

import torch
from torch import Tensor

from advisor_runtime import Data
from advisor_runtime.nn.contrastive import Contrastive
from advisor_runtime.nn.design import Design
from advisor_runtime.utils.arrays import Vectors


def crop(x: Tensor, share: float = 0.5) -> Tensor:
    """Keep one stretch. The last channel marks real readings, which come after any padding."""
    kept, room = math.ceil(share * x.shape[2]), (1 - share) * x[:, -1:].sum(dim=2, keepdim=True)
    start = x.shape[2] - kept - (room.floor() + 1).mul(torch.rand_like(room)).long()
    steps = start.clamp(min=0) + torch.arange(kept, device=x.device)
    return x.gather(2, steps.expand(-1, x.shape[1], -1))


def pretext(design: Design, data: Data, x: Vectors) -> Contrastive:
    return Contrastive(design, x, lambda batch: design.augment(crop(batch)), temperature=0.3)
