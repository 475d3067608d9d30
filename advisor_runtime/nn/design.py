"""A network's design: what it reads, its layers, its augmentation and its training settings."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

import cloudpickle
import numpy as np
import polars as pl
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from advisor_runtime.data.dataset import Data

from .loop import DEVICE, Schedule, tensor

Read = Callable[[pl.DataFrame], NDArray[Any]]
Augment = Callable[[Tensor], Tensor]


def unchanged(x: Tensor) -> Tensor:
    """No augmentation."""
    return x


@dataclass(frozen=True)
class Design:
    """A network for some training rows. The runtime adds the head that suits the target."""

    columns: list[str]  # the features that it reads; any others join at the head
    read: Read  # rows in, an array out. Saved with the model.
    _: KW_ONLY
    body: Callable[[], nn.Module]  # makes the layers that turn that into a vector for each row
    schedule: Schedule
    augment: Augment = unchanged  # a random change that keeps the meaning
    describe: Read | None = None  # if it is pretrained: those vectors, before any training


# The owner's. It is called with the training rows of each fold, and is never given their target.
MakeDesign = Callable[[Data], Design]


def without_target(data: Data) -> Data:
    """The rows as a design may see them: their features, and no other column."""
    return replace(data, table=data.table.select(data.features))


def identity_of(*choices: object) -> NDArray[np.uint8]:
    """Sets a run apart, so that two networks on the same rows never share a checkpoint."""
    return np.frombuffer(cloudpickle.dumps(choices), np.uint8)


@torch.no_grad()
def width_of(body: nn.Module, x: NDArray[Any]) -> int:
    """The length of the vector that a body gives for each example of `x`."""
    return int(body.to(DEVICE).eval()(tensor(x[:2])).shape[1])
