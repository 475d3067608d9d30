"""The settings of positive-unlabeled learning."""

from typing import Literal

from pydantic import Field

from advisor_runtime.settings import Names, name_key
from advisor_runtime.tasks.classification import binary

MethodName = Literal["elkan_noto", "nnpu", "reliable_negatives", "bagging"]


class Settings(binary.Settings):
    """`models` are those that Elkan-Noto may build on; `methods` are climbed in order."""

    methods: list[MethodName] = Field(
        ["elkan_noto", "nnpu", "reliable_negatives", "bagging"], min_length=1
    )
    prevalence: float | None = Field(None, gt=0, lt=1)  # of all rows, marked or not
    verified: str | None = None  # the file from `review`, filled in
    # Columns that bear on whether a yes gets marked. They are no inputs unless `keep` names them.
    marked_by: Names = []

    @property
    def roles(self) -> list[str]:
        kept = set(map(name_key, self.keep))
        return [*super().roles, *(name for name in self.marked_by if name_key(name) not in kept)]

    @property
    def other_data(self) -> list[str]:
        return [self.verified] if self.verified else []
