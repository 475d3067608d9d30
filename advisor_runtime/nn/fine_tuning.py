"""Fine-tuning: the top layers of a pretrained model go on learning, from your examples."""

from dataclasses import dataclass
from typing import Any

import polars as pl
from numpy.typing import NDArray

from advisor_runtime.data.dataset import Data
from advisor_runtime.features.backbones import Backbone, Pretrained, pretrained_of

# What one fit may read, which takes a small model about half a minute on two cores.
BUDGETS = {"image": 2.5e7, "text": 4e4}  # pixel values; tokens


@dataclass(frozen=True)
class BackboneColumn:
    """The column that a pretrained model is tuned on. Any other stays frozen."""

    pretrained: Pretrained
    name: str
    affordable: float  # the examples that a CPU can pay for in one fit

    @classmethod
    def of(cls, data: Data) -> "BackboneColumn":
        """Of the columns that the backbone can read, the one that holds the most."""
        pretrained = pretrained_of(data)
        backbone, table = pretrained.backbone, data.table
        name = max(data.of_kind(backbone.kind), key=lambda n: table[n].str.len_bytes().sum())
        size = backbone.read(table[name].head(16).fill_null("").to_list())[0].size
        return cls(pretrained, name, BUDGETS[backbone.kind] / size)

    @property
    def backbone(self) -> Backbone:
        """The pretrained model."""
        return self.pretrained.backbone

    def read(self, rows: pl.DataFrame) -> NDArray[Any]:
        """The backbone's input: pixels or tokens."""
        return self.backbone.read(rows[self.name].fill_null("").to_list())

    def frozen(self, rows: pl.DataFrame) -> NDArray[Any]:
        """The backbone's vectors before any tuning."""
        return self.pretrained.describe(rows[self.name])
