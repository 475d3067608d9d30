"""Weakly labelled data: who votes on the rows, and the few labels that were checked."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.settings import SupervisedSettings
from advisor_runtime.supervision.classes import Classes, can_judge
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import InputError

from .label_models import Votes


@dataclass(frozen=True)
class Panel:
    """Those who vote."""

    names: list[str]
    votes: Callable[[pl.DataFrame], Votes]
    classes: Classes
    rules: bool  # False for raters
    on_call: bool  # whether they can vote on a new row


@dataclass(frozen=True)
class WeakLabels:
    """The target of `data` holds only checked labels, and `truth` their positions, or NaN."""

    data: Data
    settings: SupervisedSettings
    panel: Panel
    truth: Floats
    checked_column: str  # where the owner adds more
    notes: list[str] = field(default_factory=list)  # on how the columns were read
    item: list[str] = field(default_factory=list)  # what names an item, if rows were ratings

    @classmethod
    def of(
        cls, data: Data, settings: SupervisedSettings, panel: Panel, checked_column: str
    ) -> "WeakLabels":
        """Spell the target so that a task finds the panel's classes."""
        truth = panel.classes.of(data.table[settings.target[0]])
        return cls(*panel.classes.fix(data, settings), panel, truth, checked_column)

    @property
    def checked(self) -> Data:
        """The rows with a checked label."""
        return self.data.take(~np.isnan(self.truth))

    @property
    def can_cross_validate(self) -> bool:
        """False if the checked rows are too few, or all share one site, group or date."""
        if not can_judge(self.truth):
            return False
        try:
            return bool(splits.outer_folds(replace(self.checked, fixed_split=None), self.settings))
        except InputError:
            return False

    @property
    def why_unscored(self) -> str:
        """Why there is no score, and how to get one."""
        count = np.count_nonzero(~np.isnan(self.truth))
        few = f"The {count:,} checked examples are too few or all of a kind" if count else ""
        return (
            f"{few or 'Nothing has a checked label'}, and agreement with the votes is not "
            f'accuracy. To get a score, put the truth in a column named "{self.checked_column}" '
            "for about 200 examples drawn at random."
        )
