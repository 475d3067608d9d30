"""The settings of positive-unlabeled learning."""

from pydantic import Field

from advisor_runtime.settings import Names, name_key
from advisor_runtime.tasks.classification import binary


class Settings(binary.Settings):
    """`methods`, if it is set, narrows the challengers in train.py to those that it names."""

    methods: Names | None = None
    prevalence: float | None = Field(None, gt=0, lt=1)  # of all rows, marked or not
    verified: str | None = None  # the file from `review`, filled in
    # Columns that bear on whether a yes gets marked. They are no inputs unless `keep` names them.
    marked_by: Names | None = None  # unanswered, unlike an empty list

    @property
    def roles(self) -> list[str]:
        kept = set(map(name_key, self.keep))
        return [*super().roles, *(n for n in self.marked_by or [] if name_key(n) not in kept)]

    @property
    def other_data(self) -> list[str]:
        return [self.verified] if self.verified else []
