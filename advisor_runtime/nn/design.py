"""What a kind of network must give, so that any approach can train it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import polars as pl
from numpy.typing import NDArray
from torch import Tensor, nn

from .loop import Schedule

Read = Callable[[pl.DataFrame], NDArray[Any]]


def unchanged(x: Tensor) -> Tensor:
    """No augmentation."""
    return x


@dataclass(frozen=True)
class Design:
    """A network for some training rows, as each module here returns from `design(data)`.

    Such a module also has a `NAME` for its rung, and an `ABOUT` for the report.
    """

    columns: list[str]  # the features that it reads; any others join at the head
    read: Read  # rows in, an array out. Saved with the model.
    body: Callable[[], nn.Module]  # makes the layers that turn that into a vector for each row
    width: int  # of that vector
    schedule: Schedule
    augment: Callable[[Tensor], Tensor] = unchanged  # a random change that keeps the meaning
    describe: Read | None = None  # if it is pretrained: those vectors, before any training
