"""The settings that domain adaptation adds to those of its task."""

from typing import Literal

from advisor_runtime.settings import Schema


class Options(Schema):
    """`destination` is a file of rows from the new place, with a label in any that have one."""

    destination: str | None = None
    methods: list[Literal["reweighted", "aligned", "recalibrated", "pooled"]] = [
        "reweighted",
        "aligned",
        "recalibrated",
        "pooled",
    ]

    @property
    def other_data(self) -> list[str]:
        return [self.destination] if self.destination else []
