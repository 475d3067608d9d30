"""A transformer for recordings: each stretch of a window can attend to any other."""

import torch
from torch import Tensor, nn

from advisor_runtime.data.dataset import Data

from .design import Design
from .recordings import STEPS, WIDTH, design_for, patches

NAME, ABOUT = "transformer", "a transformer over time"
LAYERS, HEADS = 2, 4


class Body(nn.Module):
    """Patches with learned positions, two layers of attention, then the mean and the peak."""

    def __init__(self, channels: int, length: int) -> None:
        super().__init__()
        self.patches = patches(channels, length)
        self.positions = nn.Parameter(0.1 * torch.randn(2 * STEPS, WIDTH))
        layer = nn.TransformerEncoderLayer(
            WIDTH, HEADS, 2 * WIDTH, dropout=0, batch_first=True, norm_first=True
        )
        self.attention = nn.TransformerEncoder(
            layer, LAYERS, nn.LayerNorm(WIDTH), enable_nested_tensor=False
        )

    def forward(self, x: Tensor) -> Tensor:
        steps = self.patches(x).transpose(1, 2)
        states = self.attention(steps + self.positions[: steps.shape[1]])
        return torch.cat([states.mean(dim=1), states.amax(dim=1)], dim=1)


def design(data: Data) -> Design:
    """Size the network to the windows."""
    return design_for(data, Body, 2 * WIDTH)
