"""The settings that semi-supervised learning adds to those of its task."""

from typing import Literal

from pydantic import Field

from advisor_runtime.model_selection.settings import SupervisedSettings
from advisor_runtime.settings import Names

Scheme = Literal["all", "confident", "weighted"]


class Settings(SupervisedSettings):
    """`methods`, if it is set, narrows the challengers in train.py to those that it names."""

    methods: Names | None = None
    # Which guesses become labels: all, those as sure as `confident_from`, or all by their sureness.
    pseudo_labels: list[Scheme] = Field(["confident"], min_length=1)
    confident_from: float = Field(0.9, gt=0.5, lt=1)
    second_view: Names = []  # for co-training: columns that could predict without the others
    trust_unlike_rows: bool = False  # let a method ship though the unlabelled rows differ
    max_unlabelled: int = Field(10_000, ge=1)
