"""Reading pictures for a network, as squares of one size."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.features.pixels import Pixels, squares, usual_side


@dataclass(frozen=True)
class Squares:
    """Example by colour by row by column, from 0 to 255. Several pictures stack like colours."""

    columns: list[str]
    side: int

    @classmethod
    def fit(cls, data: Data, sides: tuple[int, int]) -> "Squares":
        """The pictures' usual size, as a multiple of 8 that lies within `sides`."""
        columns = data.of_kind("image")
        usual = usual_side(data.table[columns[0]].to_list())
        return cls(columns, int(np.clip(8 * round(usual / 8), *sides)))

    @property
    def colours(self) -> int:
        """The channels of one example."""
        return 3 * len(self.columns)

    def __call__(self, rows: pl.DataFrame) -> Pixels:
        return np.concatenate([squares(rows[n].to_list(), self.side) for n in self.columns], axis=1)
