"""A convolutional network for recordings: it finds a pattern wherever in the window it occurs."""

import torch
from torch import Tensor, nn

from advisor_runtime.data.dataset import Data

from .design import Design
from .recordings import WIDTH, design_for, patches

NAME, ABOUT = "cnn", "a convolutional network over time"


class Body(nn.Module):
    """Convolutions that reach ever further, then the mean and the peak of each pattern."""

    def __init__(self, channels: int, length: int) -> None:
        super().__init__()
        self.layers = patches(channels, length)
        for reach in (1, 2, 4):
            convolution = nn.Conv1d(WIDTH, WIDTH, 5, padding=2 * reach, dilation=reach, bias=False)
            self.layers = nn.Sequential(self.layers, convolution, nn.BatchNorm1d(WIDTH), nn.ReLU())

    def forward(self, x: Tensor) -> Tensor:
        found: Tensor = self.layers(x)
        return torch.cat([found.mean(dim=2), found.amax(dim=2)], dim=1)


def design(data: Data) -> Design:
    """Size the network to the windows."""
    return design_for(data, Body, 2 * WIDTH)
