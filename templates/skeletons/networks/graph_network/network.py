"""A graph network whose messages are passed ahead of training (as in SIGN, Frasca et al. 2020).

It learns how far to look and what to make of it. Since each node's messages are at hand, it trains
in batches on a graph of any size, and scores a new node without the rest.
"""

from functools import partial

import polars as pl
import torch
from torch import Tensor, nn

from advisor_runtime import Data
from advisor_runtime.features.neighbourhoods import NEIGHBOURHOOD
from advisor_runtime.nn.design import Design
from advisor_runtime.nn.loop import Schedule
from advisor_runtime.utils.arrays import Vectors

NAME, ABOUT = "graph_network", "a graph network"


class GraphNetwork(nn.Module):
    """Learned weights mix the distances, and a hidden layer reads the mixture."""

    def __init__(self, hops: int, inputs: int, width: int = 64, dropout: float = 0.5) -> None:
        super().__init__()
        # A node alone is the noisiest witness, so it starts with the least say.
        self.reach = nn.Parameter(torch.tensor([-0.5, *[0.0] * (hops - 1)])[:, None])
        self.layers = nn.Sequential(
            nn.Dropout(dropout), nn.Linear(inputs, width), nn.ELU(), nn.Dropout(dropout)
        )

    def forward(self, x: Tensor) -> Tensor:
        vectors: Tensor = self.layers(((5 * self.reach).softmax(dim=0) * x).sum(dim=1))
        return vectors


def read(rows: pl.DataFrame) -> Vectors:
    """Node by distance by input."""
    return rows[NEIGHBOURHOOD].to_numpy()


def design(data: Data) -> Design:
    """The augmentation hides some of what each node hears."""
    schedule = Schedule(examples=100_000, epochs=(5, 60), batch=32, rate=5e-3, decay=1.0)
    body = partial(GraphNetwork, *read(data.table.head(1)).shape[1:])
    hide = partial(nn.functional.dropout, p=0.2)
    return Design([NEIGHBOURHOOD], read, body=body, schedule=schedule, augment=hide)
