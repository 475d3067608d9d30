"""Remembering arrays that were costly to work out, up to a limit."""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

MEMORY = 2**30  # bytes, for each kind of thing that is remembered


class Memory:
    """Keeps what was costly to work out for a cell, since every fold asks for it again."""

    def __init__(self) -> None:
        self.known: OrderedDict[int, NDArray[Any]] = OrderedDict()
        self.size, self.lock = 0, Lock()

    def recall(
        self, cells: Sequence[str], purpose: object, work: Callable[[list[str]], Sequence[Any]]
    ) -> NDArray[Any]:
        """An array for each cell, from `work` for those that are new."""
        keys = [hash((purpose, cell)) for cell in cells]
        with self.lock:
            new = {k: cell for k, cell in zip(keys, cells, strict=True) if k not in self.known}
            if new:
                self.known.update(zip(new, work(list(new.values())), strict=True))
                self.size += sum(self.known[key].nbytes for key in new)
            found = np.stack([self.known[key] for key in keys])
            while self.size > MEMORY:
                self.size -= self.known.popitem(last=False)[1].nbytes
        return found
