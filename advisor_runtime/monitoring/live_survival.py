"""The live score of a survival model: its concordance on new cases, open ones included."""

from dataclasses import replace
from typing import cast

import numpy as np

from advisor_runtime import settings as core
from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data
from advisor_runtime.project.project import Project
from advisor_runtime.project.store import Saved
from advisor_runtime.reporting.result import Result
from advisor_runtime.tasks.survival.cases import Cases, read_cases
from advisor_runtime.tasks.survival.metrics import concordance
from advisor_runtime.tasks.survival.outcomes import Outcomes
from advisor_runtime.tasks.survival.settings import Settings

from .live_score import LiveScoring, compare
from .new_data import Labelled
from .verdict import Live


def outcome_columns(settings: core.Settings) -> list[str]:
    """The columns that hold the outcome."""
    own = cast(Settings, settings)
    return [*own.target, own.event, *(own.entry or [])]


def add_to_model(project: Project, saved: Saved, data: Data, _: Result) -> Saved:
    """Keep how `train` read the outcomes, with the start of each row if it found one."""
    found = {"entry": [data.entry]} if isinstance(data, Cases) and data.entry else {}
    settings = project.settings.model_copy(update=dict(saved.settings) | found)
    return replace(saved, settings=settings)


def judge(new: Labelled) -> list[Live]:
    """Read the outcomes as `train` does, and count the pairs that the risks put in order."""
    settings = cast(Settings, new.settings)
    cases = read_cases(new.data, settings).table
    known = np.searchsorted(new.data.table[ROW], cases[ROW])
    y, risk = Outcomes.of(cases, settings).matrix(), new.added["score"].to_numpy()[known]
    metric, reported = new.reported([replace(concordance, meaning="")])
    return [compare(metric, y, metric.terms(y, risk), new.units[known], reported)]


PLUGIN = LiveScoring(outcome_columns=outcome_columns, judge=judge, add_to_model=add_to_model)
