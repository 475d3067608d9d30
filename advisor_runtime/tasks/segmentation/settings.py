"""The settings of segmentation. A mask's value is written as 128, or as 255-0-0 for a colour."""

from typing import ClassVar

from pydantic import Field

from advisor_runtime import settings as core
from advisor_runtime.model_selection.settings import Depth


class Settings(core.Settings):
    """`inputs.side` sets the size at which the models see a picture."""

    guards: ClassVar[frozenset[str]] = frozenset({"repeated_entities", "time_drift"})

    target: core.Names = Field(min_length=1, max_length=1)
    trees: Depth = "medium"  # of the trees that judge each pixel
    names: dict[str, str] = {}  # value: what to call its class
    background: str | None = None  # the value that the headline leaves out
    ignore: core.Names = []  # values for pixels that nobody judged: neither learned nor scored
    skip_unmasked: bool = False  # leave out pictures that have no mask, in place of stopping
    max_pictures: int = Field(3_000, ge=12)  # drawn at random, which bounds time and memory
    min_dice: float = Field(0.5, ge=0, le=1)  # what `check` asks of every class
