"""The settings of active learning."""

from typing import Literal

from pydantic import Field

from advisor_runtime.supervision import open_target

from .ledger import FOLDER


class Settings(open_target.Settings):
    """The first `test_size` labels are of random rows, and give the score."""

    test_size: int = Field(200, ge=30)
    batch_size: int = Field(25, ge=1, le=2_000)
    strategy: Literal["uncertainty", "random"] = "uncertainty"

    @property
    def sampling(self) -> Literal["never"]:
        """A sample could leave out rows that someone has labelled."""
        return "never"

    @property
    def quantity(self) -> bool:
        """Whether a label is a number, and not a class."""
        return self.output in ("number", "count")

    @property
    def other_files(self) -> list[str]:
        return [f"{FOLDER}/saved/*.json"]
