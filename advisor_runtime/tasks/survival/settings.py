"""The settings of a survival project."""

from typing import Literal

from pydantic import Field

from advisor_runtime.model_selection.settings import Depth, SupervisedSettings
from advisor_runtime.settings import Names


class Settings(SupervisedSettings):
    """`target` is the duration. `horizon` is in its unit; without one, the median is used."""

    target: Names = Field(min_length=1, max_length=1)
    event: str = "event"
    event_is: Names = []  # the values of `event` that mean that it happened
    censored_is: Names = []  # those that mean still open; any others are competing events
    # The time at which a row came into view. `none` is a decision, where leaving it out is not.
    entry: Names | None = Field(None, max_length=1)
    horizon: float | None = Field(None, gt=0)
    duration_unit: Literal["hours", "days", "weeks", "months", "years"] | None = None
    trees: Depth = "shallow"

    @property
    def roles(self) -> list[str]:
        return [*super().roles, self.event, *(self.entry or [])]
