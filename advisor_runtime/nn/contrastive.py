"""Contrastive pretraining (SimCLR): two altered copies of an example must find each other."""

import math
from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from .design import Augment, Design
from .pretext import Pretext


class Contrastive(Pretext):
    """A projection head takes the brunt of the task, so that the body's vectors keep more."""

    name, about = "contrastive", "matching two altered copies of each example"
    trivial = "picking a partner at random"

    def __init__(
        self,
        design: Design,
        x: NDArray[Any],
        view: Augment,
        temperature: float,
        projected: int = 64,
    ) -> None:
        """`view` makes an altered copy, and `temperature` is that of the NT-Xent loss."""
        super().__init__(design, x)
        self.view, self.temperature = view, temperature
        self.head = nn.Sequential()  # an untrained head would wreck a pretrained body
        if not design.describe:
            self.head += nn.Sequential(nn.Linear(self.width, self.width), nn.ReLU())
            self.head.append(nn.Linear(self.width, projected))

    def forward(self, x: Tensor) -> Tensor:
        likeness, partners = self._likeness(x)
        return functional.cross_entropy(likeness / self.temperature, partners)

    def errors(self, x: Tensor) -> Tensor:
        likeness, partners = self._likeness(x)
        missed = (likeness.argmax(dim=1) != partners).view(2, -1).float().mean(dim=0)
        return torch.stack([missed, torch.full_like(missed, 1 - 1 / (len(partners) - 1))], dim=1)

    def _likeness(self, x: Tensor) -> tuple[Tensor, Tensor]:
        """How alike every two copies are, and where each one's partner is."""
        copies = self.view(torch.cat([x, x]))
        vectors = functional.normalize(self.head(self.body(copies)))
        partners = torch.arange(2 * len(x), device=x.device).roll(len(x))
        return (vectors @ vectors.T).fill_diagonal_(-math.inf), partners
