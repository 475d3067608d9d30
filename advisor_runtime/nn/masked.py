"""Masked reconstruction: hide some inputs of a row or a node, and rebuild them from the rest."""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from advisor_runtime.data.dataset import Data

from .design import Design
from .pretext import Pretext, linear_from_zero

CAP = 6  # standard deviations, so that one wild value cannot dominate


class MaskedReconstruction(Pretext):
    """A category is hidden whole, and a node's input at every distance, or it would show."""

    name, about, trivial = "masked", "filling in hidden inputs", "guessing each input's average"
    mean: Tensor
    spread: Tensor
    source: Tensor

    def __init__(
        self, design: Design, data: Data, x: NDArray[Any], hidden: float, shown_weight: float
    ) -> None:
        """`hidden` is a share of the inputs. Rebuilding the others counts for `shown_weight`."""
        super().__init__(design, x)
        self.hidden, self.shown_weight = hidden, shown_weight
        self.head = linear_from_zero(self.width, x[0].size)
        x, source = x.clip(-CAP, CAP).astype(np.float32), np.arange(x.shape[-1])
        if x.ndim == 2 and not data.of_kind("text", "image", "array"):
            source = np.unique(data.encoder("dense").sources, return_inverse=True)[1]
        # Far surroundings vary less than a node does, and would otherwise count for nothing.
        spread = np.sqrt(x.var(axis=0).mean(axis=-1, keepdims=True)).clip(1e-3)
        for name, value in {"mean": x.mean(axis=0), "spread": spread, "source": source}.items():
            self.register_buffer(name, torch.tensor(value))

    def forward(self, x: Tensor) -> Tensor:
        hidden, own, _ = self._squares(x)
        return (own * torch.where(hidden, 1, self.shown_weight)).mean()

    def errors(self, x: Tensor) -> Tensor:
        hidden, *squares = self._squares(x)
        return torch.stack([(hidden * each).flatten(1).mean(dim=1) for each in squares], dim=1)

    def _squares(self, x: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """What was hidden, and the squared errors of the network and of the average."""
        shape = (len(x), *[1] * (x.ndim - 2), x.shape[-1])
        hidden = (torch.rand(shape, device=x.device) < self.hidden)[..., self.source]
        truth = (x.clamp(-CAP, CAP) - self.mean) / self.spread
        rebuilt = self.head(self.body(torch.where(hidden, self.mean, x))).view_as(x)
        return hidden, (rebuilt - truth) ** 2, truth**2
