"""A convolutional network for pictures, trained from scratch."""

from functools import partial

import numpy as np
import polars as pl
import torch
from torch import Tensor, nn

from advisor_runtime.data.dataset import Data
from advisor_runtime.features.pixels import Pixels, squares, usual_side

from .design import Design
from .loop import Schedule

NAME, ABOUT = "cnn", "a convolutional network trained from scratch"
CHANNELS = (16, 32, 64)
SIDES = (16, 64)  # pictures are brought within these, since time grows with their area
PIXELS = 2e7  # seen in one fit
MOMENTUM = 0.5  # few pictures make few batches, which the usual 0.1 would lag far behind


class Body(nn.Module):
    """Three stages that each halve the picture, then what is in each quarter of it."""

    def __init__(self, colours: int) -> None:
        super().__init__()
        layers: list[nn.Module] = [nn.BatchNorm2d(colours)]
        for inputs, outputs in zip((colours, *CHANNELS), CHANNELS, strict=False):
            layers += [*block(inputs, outputs), nn.MaxPool2d(2), *block(outputs, outputs)]
        self.layers = nn.Sequential(*layers, nn.AdaptiveAvgPool2d(2), nn.Flatten())
        for layer in layers:
            if isinstance(layer, nn.BatchNorm2d):
                layer.momentum = MOMENTUM

    def forward(self, x: Tensor) -> Tensor:
        vectors: Tensor = self.layers((x / 255).contiguous(memory_format=torch.channels_last))
        return vectors


def block(inputs: int, outputs: int) -> list[nn.Module]:
    """One convolution, normalised and rectified."""
    return [
        nn.Conv2d(inputs, outputs, 3, padding=1, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(),
    ]


def nudge(x: Tensor) -> Tensor:
    """Shift, zoom and tilt each picture a little. No flips, which would turn a b into a d."""
    change = 0.1 * (2 * torch.rand(len(x), 2, 3, device=x.device) - 1)
    grid = nn.functional.affine_grid(
        torch.eye(2, 3, device=x.device) + change, list(x.shape), False
    )
    return nn.functional.grid_sample(x.float(), grid, padding_mode="border", align_corners=False)


def read(names: list[str], side: int, rows: pl.DataFrame) -> Pixels:
    """Several pictures in a row are stacked, like colours."""
    return np.concatenate([squares(rows[name].to_list(), side) for name in names], axis=1)


def design(data: Data) -> Design:
    """Size the network to the pictures."""
    names = data.of_kind("image")
    side = int(np.clip(8 * round(usual_side(data.table[names[0]].to_list()) / 8), *SIDES))
    schedule = Schedule(PIXELS / side**2, (4, 40), batch=32, rate=4e-3, decay=0.05)
    body = partial(Body, 3 * len(names))
    return Design(names, partial(read, names, side), body, 4 * CHANNELS[-1], schedule, nudge)
