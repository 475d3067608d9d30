"""A recurrent network (a GRU): it reads a window in order, gaps between readings included."""

import torch
from torch import Tensor, nn

from advisor_runtime.data.dataset import Data

from .design import Design
from .recordings import WIDTH, design_for, patches

NAME, ABOUT = "recurrent", "a recurrent network"


class Body(nn.Module):
    """Padding comes first in a window, so the last state is always that of a real reading."""

    def __init__(self, channels: int, length: int) -> None:
        super().__init__()
        self.patches, self.gru = patches(channels, length), nn.GRU(WIDTH, WIDTH, batch_first=True)

    def forward(self, x: Tensor) -> Tensor:
        states, _ = self.gru(self.patches(x).transpose(1, 2))
        return torch.cat([states[:, -1], states.amax(dim=1)], dim=1)


def design(data: Data) -> Design:
    """Size the network to the windows."""
    return design_for(data, Body, 2 * WIDTH)
