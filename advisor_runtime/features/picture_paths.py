"""Finding the file that each cell in a column of pictures names."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data
from advisor_runtime.io.pictures import INLINE, locate
from advisor_runtime.settings import Column
from advisor_runtime.utils.arrays import Ints
from advisor_runtime.utils.files import digest


@dataclass(frozen=True)
class Pictures:
    """Each row is an example, once its pictures are found."""

    needs: dict[str, Column]
    whole = False

    def examples(self, rows: pl.DataFrame, source: Path | None) -> tuple[pl.DataFrame, Ints]:
        names = [name for name, column in self.needs.items() if column.kind == "image"]
        found = rows.with_columns(locate(rows[name], rows[ROW], source) for name in names)
        return found, np.arange(len(rows))


def located(data: Data, source: Path | None) -> Data:
    """The same rows with a full path for each picture."""
    layout = Pictures({name: data.columns[name] for name in data.features})
    rows = layout.examples(data.table, source)[0]
    rows = rows.with_columns(_copies_as_one(rows[name]) for name in data.of_kind("image"))
    return replace(data, table=rows, layout=layout)


def _copies_as_one(cells: pl.Series) -> pl.Series:
    """Give identical files one path, so that the split sees that they are copies."""
    first: dict[str, str] = {}
    contents = (cell if cell.startswith(INLINE) else digest(Path(cell)) for cell in cells)
    return pl.Series(cells.name, list(map(first.setdefault, contents, cells)))
