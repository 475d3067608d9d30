"""The live score of a survival model: its concordance on new cases, open ones included."""

from dataclasses import replace
from typing import cast

import numpy as np

from advisor_runtime import settings as core
from advisor_runtime.columns.cells import ROW
from advisor_runtime.columns.names import hints
from advisor_runtime.tasks.survival.cases import read_cases
from advisor_runtime.tasks.survival.follow_up import ENTRY_WORDS
from advisor_runtime.tasks.survival.metrics import concordance
from advisor_runtime.tasks.survival.outcomes import Outcomes
from advisor_runtime.tasks.survival.settings import Settings

from .live_score import LiveScoring, compare
from .new_data import Labelled
from .verdict import Live


def outcome_columns(settings: core.Settings) -> list[str]:
    """The columns that hold the outcome."""
    own = cast(Settings, settings)
    return [*own.target, own.event, *(own.entry or _interval_starts(own))]


def _interval_starts(settings: Settings) -> list[str]:
    """Where the spec names no `entry`, the columns in which `read_cases` may find one."""
    if settings.entry is not None or not settings.split.group:
        return []
    numbers = (name for name, column in settings.columns.items() if column.kind == "number")
    others = (name for name in numbers if name not in (*settings.roles, *settings.exclude))
    return [name for name in others if hints(name, ENTRY_WORDS)]


def judge(new: Labelled) -> list[Live]:
    """Read the outcomes as `train` does, and count the pairs that the risks put in order."""
    settings = cast(Settings, new.settings)
    cases = read_cases(new.data, settings).table
    known = np.searchsorted(new.data.table[ROW], cases[ROW])
    y, risk = Outcomes.of(cases, settings).matrix(), new.added["score"].to_numpy()[known]
    metric, reported = new.reported([replace(concordance, meaning="")])
    return [compare(metric, y, metric.terms(y, risk), new.units[known], reported)]


PLUGIN = LiveScoring(outcome_columns=outcome_columns, judge=judge)
