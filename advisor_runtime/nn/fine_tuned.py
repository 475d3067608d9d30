"""A pretrained model whose top layers go on learning, from your examples."""

from functools import partial
from typing import Any

import polars as pl
from numpy.typing import NDArray

from advisor_runtime.data.dataset import Data
from advisor_runtime.features.backbones import Backbone, Pretrained, pretrained_of

from .design import Design
from .loop import Schedule

NAME, ABOUT = "fine_tuned", "a pretrained model, fine-tuned"
# What one fit may read, which takes a small model about half a minute on two cores.
BUDGETS = {"image": 2.5e7, "text": 4e4}  # pixel values; tokens


def read(backbone: Backbone, name: str, rows: pl.DataFrame) -> NDArray[Any]:
    """The backbone's input for a column."""
    return backbone.read(rows[name].fill_null("").to_list())


def describe(pretrained: Pretrained, name: str, rows: pl.DataFrame) -> NDArray[Any]:
    """The frozen backbone's vectors for a column."""
    return pretrained.describe(rows[name])


def design(data: Data) -> Design:
    """Tune on the column that holds the most. Any other stays frozen, and joins at the head."""
    pretrained = pretrained_of(data)
    backbone = pretrained.backbone
    name = max(data.of_kind(backbone.kind), key=lambda n: data.table[n].str.len_bytes().sum())
    reader, frozen = partial(read, backbone, name), partial(describe, pretrained, name)
    size = reader(data.table.head(16))[0].size
    schedule = Schedule(BUDGETS[backbone.kind] / size, (1, 8), batch=16, rate=3e-5)
    body, width = partial(backbone.body, tuning=True), frozen(data.table.head(1)).shape[1]
    return Design([name], reader, body, width, schedule, describe=frozen)
