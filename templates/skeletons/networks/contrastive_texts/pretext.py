"""The pretext task (SimCLR). The embeddings learn to ignore what differs between two views."""

import torch
from torch import Tensor

from advisor_runtime import Data
from advisor_runtime.nn.contrastive import Contrastive
from advisor_runtime.nn.design import Design
from advisor_runtime.utils.arrays import Vectors


def view(tokens: Tensor, share: float = 0.25) -> Tensor:
    """Drop some tokens, but never the first, and close the gaps. Padding is negative."""
    dropped = torch.rand(tokens.shape, device=tokens.device) < share
    dropped[:, 0] = False
    return tokens.masked_fill(dropped, -1).gather(1, dropped.argsort(dim=1, stable=True))


def pretext(design: Design, data: Data, x: Vectors) -> Contrastive:
    return Contrastive(design, x, view, temperature=0.3)
