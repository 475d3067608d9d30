"""The settings that domain adaptation adds to those of its task."""

from advisor_runtime.model_selection.settings import SupervisedSettings
from advisor_runtime.settings import Names


class Settings(SupervisedSettings):
    """`methods`, if it is set, narrows the challengers in train.py to those that it names."""

    destination: str | None = None  # rows from the new place, with a label in any that have one
    methods: Names | None = None

    @property
    def other_data(self) -> list[str]:
        return [self.destination] if self.destination else []
