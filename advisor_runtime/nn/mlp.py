"""A multilayer perceptron, for the columns of a table."""

from functools import partial

import torch
from torch import Tensor, nn

from advisor_runtime.data.dataset import Data

from .design import Design
from .loop import Schedule

NAME, ABOUT = "mlp", "a multilayer perceptron"
WIDTH, DROPOUT = 128, 0.1
SCHEDULE = Schedule(examples=400_000, epochs=(4, 40), batch=128, rate=5e-3)


def layers(inputs: int) -> nn.Module:
    """Two hidden layers. Scaled inputs are capped, so that one wild value cannot dominate."""
    return nn.Sequential(
        nn.Hardtanh(-6, 6),
        *(nn.Linear(inputs, WIDTH), nn.SiLU(), nn.Dropout(DROPOUT)),
        *(nn.Linear(WIDTH, WIDTH), nn.SiLU()),
    )


def jitter(x: Tensor) -> Tensor:
    """Add noise of a tenth of each column's spread."""
    return x + 0.1 * torch.randn_like(x)


def design(data: Data) -> Design:
    """Read every feature, scaled."""
    encoder = data.encoder("dense")
    body = partial(layers, len(encoder.names))
    return Design(data.features, encoder.transform, body, WIDTH, SCHEDULE, jitter)
