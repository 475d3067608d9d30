"""The live score of a survival model: its concordance on new cases, open ones included."""

from dataclasses import replace
from typing import cast

import numpy as np

from advisor_runtime.columns.cells import ROW
from advisor_runtime.tasks.survival.metrics import CONCORDANCE, pairs
from advisor_runtime.tasks.survival.outcomes import Outcomes, Settings, read_cases

from .live_score import LiveScoring, compare
from .new_data import Labelled
from .verdict import Live


def outcome_columns(settings: Settings) -> list[str]:
    """The columns that hold the outcome."""
    return [*settings.target, settings.event]


def judge(new: Labelled) -> list[Live]:
    """Read the outcomes as `train` does, and count the pairs that the risks put in order."""
    settings = cast(Settings, new.settings)
    cases = read_cases(replace(new.data, features=[]), settings)[0].table
    known = np.searchsorted(new.data.table[ROW], cases[ROW])
    terms = pairs(Outcomes.of(cases, settings), -new.added["prediction"].to_numpy()[known])
    return [compare(replace(CONCORDANCE, meaning=""), terms, terms, new.units[known], new.reported)]


PLUGIN = LiveScoring(outcome_columns=outcome_columns, judge=judge)
