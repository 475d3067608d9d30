"""Columns that each turn into a long vector, such as pictures, beside a table's other columns."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse
from sklearn.decomposition import PCA

from advisor_runtime.data.dataset import Encoder, Style
from advisor_runtime.utils.arrays import Vectors

Describe = Callable[[pl.Series], Vectors]
COMPONENTS = 50  # trees and distances need a few columns, not hundreds
FIT_ROWS = 20_000


def spread_of(x: NDArray[Any], alike: bool = False) -> Vectors:
    """What to divide each entry of some vectors by."""
    variance = x.var(axis=0)
    floor = 1e-3 * np.median(variance) + 1e-12
    return np.asarray(np.sqrt((variance.mean(keepdims=True) if alike else variance) + floor))


@dataclass(frozen=True)
class Scaling:
    """Centres one column's vectors, and scales them so that a typical entry varies by 1."""

    mean: Vectors
    spread: Vectors
    components: PCA | None

    @classmethod
    def fit(cls, x: Vectors, shorten: bool, alike: bool) -> "Scaling":
        """Entries that are `alike` share one spread, so that a faint one stays faint."""
        spread = spread_of(x, alike)
        if not shorten or x.shape[1] <= COMPONENTS or len(x) < 4:
            return cls(x.mean(axis=0), spread, None)
        count = min(COMPONENTS, len(x) // 4)
        spread *= float(np.sqrt(x.shape[1] / count))
        components = PCA(count, random_state=0).fit((x - x.mean(axis=0)) / spread)
        return cls(x.mean(axis=0), spread, components)

    def __call__(self, x: Vectors) -> NDArray[np.float64]:
        scaled = (x.astype(np.float64) - self.mean) / self.spread
        if not self.components:
            return scaled
        leading = self.components.transform(scaled)
        rest = np.linalg.norm(scaled - self.components.inverse_transform(leading), axis=1)
        return np.column_stack([leading, rest])  # what is unlike all others shows only in the rest


class VectorEncoder:
    """Linear models get whole vectors. Other styles get their leading components."""

    def __init__(
        self,
        columns: list[str],
        describe: Describe,
        others: Encoder,
        style: Style,
        alike: bool = True,
    ) -> None:
        self.columns, self.describe, self.others = columns, describe, others
        self.style, self.alike = style, alike

    def fit(self, rows: pl.DataFrame) -> Self:
        """Learn the scale of each column's vectors."""
        self.others.fit(rows)
        self.names, self.sources = list(self.others.names), list(self.others.sources)
        self.categorical, self.spread = self.others.categorical, self.others.spread
        self.scalings = {}
        for name in self.columns:
            x = self.describe(rows[name].gather_every(len(rows) // FIT_ROWS + 1))
            self.scalings[name] = Scaling.fit(x, self.style in ("ordinal", "dense"), self.alike)
            width = self.scalings[name](x[:1]).shape[1]
            self.names += [f"{name} (trait {at + 1})" for at in range(width)]
            self.sources += [name] * width
        return self

    def transform(self, rows: pl.DataFrame) -> Any:
        """Encode rows."""
        others = self.others.transform(rows)
        if rows.is_empty():
            return np.empty((0, len(self.names)))
        blocks = [scale(self.describe(rows[name])) for name, scale in self.scalings.items()]
        if sparse.issparse(others):
            return sparse.hstack([others, *map(sparse.csr_matrix, blocks)], format="csr")
        return np.hstack([others, *blocks])
