"""What a task that needs no labels must give, so that any network can be pretrained on it."""

from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray
from torch import Tensor, nn

from advisor_runtime.data.dataset import Data

from .design import Design


class Pretext(nn.Module):
    """A network's body, with whatever the task puts on top. Only the body is kept.

    A module that defines one calls it `Task`. It also has a `NAME`, and for the report an `ABOUT`
    and a `TRIVIAL`, which says how the task is done without learning.
    """

    def __init__(self, design: Design, data: Data, x: NDArray[Any]) -> None:
        """`x` is `data` as the design reads it."""
        super().__init__()
        self.body: Callable[[Tensor], Tensor] = design.body()

    def forward(self, x: Tensor) -> Tensor:
        """The mean loss of a batch."""
        raise NotImplementedError

    def errors(self, x: Tensor) -> Tensor:
        """For each example: the network's error, then that of each trivial way."""
        raise NotImplementedError


def linear_from_zero(inputs: int, outputs: int) -> nn.Linear:
    """A head that starts at the trivial guess."""
    head = nn.Linear(inputs, outputs)
    for parameter in head.parameters():
        nn.init.zeros_(parameter)
    return head
