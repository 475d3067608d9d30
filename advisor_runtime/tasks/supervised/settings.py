"""The settings that all supervised tasks share."""

from typing import ClassVar, Literal

from pydantic import Field

from advisor_runtime import settings

RungName = Literal["linear", "curves", "trees", "blend", "recent", "selected"]


class Settings(settings.Settings):
    """`models` lists the rungs to try above the trivial guess, simplest first."""

    guards: ClassVar[frozenset[str]] = frozenset({"target_leak", "repeated_entities", "time_drift"})

    target: settings.Names = Field(min_length=1)
    models: list[RungName] = Field(["linear", "curves", "trees", "blend"], min_length=1)
    trees: Literal["shallow", "medium", "deep"] = "medium"
    explainable: bool = False  # only the linear model may ship
