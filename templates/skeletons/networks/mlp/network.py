"""A multilayer perceptron, for the columns of a table."""

from functools import partial

import torch
from torch import Tensor, nn

from advisor_runtime import Data
from advisor_runtime.nn.design import Design
from advisor_runtime.nn.loop import Schedule

NAME, ABOUT = "mlp", "a multilayer perceptron"


def mlp(inputs: int, width: int = 128, dropout: float = 0.1) -> nn.Module:
    """Two hidden layers. The head for the target is added on top."""
    return nn.Sequential(
        nn.Hardtanh(-6, 6),  # so that one wild value cannot dominate
        nn.Linear(inputs, width),
        nn.SiLU(),
        nn.Dropout(dropout),
        nn.Linear(width, width),
        nn.SiLU(),
    )


def jitter(x: Tensor) -> Tensor:
    """Add noise of a tenth of each column's spread."""
    return x + 0.1 * torch.randn_like(x)


def design(data: Data) -> Design:
    """Read every feature, scaled. It gets the epochs that `examples` pays for, within limits."""
    encoder = data.encoder("dense")
    schedule = Schedule(examples=400_000, epochs=(4, 40), batch=128, rate=5e-3, decay=0.01)
    body = partial(mlp, len(encoder.names))
    return Design(data.features, encoder.transform, body=body, schedule=schedule, augment=jitter)
