"""The live score of a survival model: its concordance on new cases, open ones included."""

from dataclasses import replace
from typing import cast

import numpy as np

from advisor_runtime import settings as core
from advisor_runtime.columns.cells import ROW
from advisor_runtime.tasks.survival.metrics import concordance
from advisor_runtime.tasks.survival.outcomes import Outcomes, Settings, read_cases

from .live_score import LiveScoring, compare
from .new_data import Labelled
from .verdict import Live


def outcome_columns(settings: core.Settings) -> list[str]:
    """The columns that hold the outcome."""
    return [*settings.target, cast(Settings, settings).event]


def judge(new: Labelled) -> list[Live]:
    """Read the outcomes as `train` does, and count the pairs that the risks put in order."""
    settings = cast(Settings, new.settings)
    cases = read_cases(new.data, settings)[0].table
    known = np.searchsorted(new.data.table[ROW], cases[ROW])
    y, risk = Outcomes.of(cases, settings).matrix(), -new.added["prediction"].to_numpy()[known]
    metric, reported = new.reported([replace(concordance, meaning="")])
    return [compare(metric, y, metric.terms(y, risk), new.units[known], reported)]


PLUGIN = LiveScoring(outcome_columns=outcome_columns, judge=judge)
