"""A pretext task: one that needs no labels, so that any network can be pretrained on it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar

from numpy.typing import NDArray
from torch import Tensor, nn

from advisor_runtime.data.dataset import Data

from .design import Design, width_of


class Pretext(nn.Module, ABC):
    """A network's body, with whatever the task puts on top. Only the body is kept."""

    name: ClassVar[str]
    about: ClassVar[str]  # what the network practises, for the report
    trivial: ClassVar[str]  # how the task is done without learning

    def __init__(self, design: Design, x: NDArray[Any]) -> None:
        """`x` is the rows to pretrain on, as the design reads them."""
        super().__init__()
        self.body = design.body()
        self.width = width_of(self.body, x)

    @abstractmethod
    def forward(self, x: Tensor) -> Tensor:
        """The mean loss of a batch."""

    @abstractmethod
    def errors(self, x: Tensor) -> Tensor:
        """For each example: the network's error, then that of each trivial way."""


# The owner's. It is given a design, the rows to pretrain on, and those as the design reads them.
MakePretext = Callable[[Design, Data, NDArray[Any]], Pretext]


def linear_from_zero(inputs: int, outputs: int) -> nn.Linear:
    """A head that starts at the trivial guess."""
    head = nn.Linear(inputs, outputs)
    for parameter in head.parameters():
        nn.init.zeros_(parameter)
    return head
