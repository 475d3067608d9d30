"""The settings that every design shares."""

from typing import Any, Literal

from pydantic import Field

from advisor_runtime import settings
from advisor_runtime.settings import Names, name_key

PLANTED = "planted_effect"  # a column that only made-up data has


class Settings(settings.Settings):
    """Only the columns in `adjust_for` are adjusted for, so all must precede the treatment."""

    target: Names = Field(min_length=1)
    effect: Literal["average", "who_benefits"] = "average"
    treatment: str = "treatment"
    treated_value: Names = []  # if the treatment is not plainly a yes or a no
    control_value: Names = []  # without it, every other value
    adjust_for: Names = []

    @property
    def roles(self) -> list[str]:
        """Columns that have a job other than being adjusted for."""
        return [*super().roles, *filter(None, [self.treatment])]

    @property
    def assigned(self) -> str:
        """The column that was handed out to cases, unless a date or a threshold decided it."""
        return self.treatment

    def model_post_init(self, context: Any) -> None:
        """Leave out every other column: it may have been measured after the treatment."""
        self.left_out.setdefault(PLANTED, "the true effect, which only made-up data can hold")
        used = set(map(name_key, [*self.roles, *self.adjust_for]))
        for name in self.columns:
            if name_key(name) not in used:
                self.left_out.setdefault(name, "not in adjust_for")
