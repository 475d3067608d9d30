"""The test rows' risks beside what happened, in one form for a yes or a no and for survival."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

import numpy as np

from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.task import EstimatorTask
from advisor_runtime.tasks.classification.binary import BinaryClassification
from advisor_runtime.tasks.survival.metrics import by_horizon
from advisor_runtime.tasks.survival.outcomes import Outcomes
from advisor_runtime.tasks.survival.report import first_rows, known_at, risks_at
from advisor_runtime.tasks.survival.task import SurvivalAnalysis
from advisor_runtime.utils.arrays import Floats, Mask

STEPS = 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1


@dataclass(frozen=True)
class Risks:
    """Held-out probabilities of one event."""

    event: str  # in words
    risk: Floats
    resampler: Resampler
    cases: Floats  # 1 in the first row of each case
    events: Callable[[Mask], Floats]  # each row's share of the events that some rows had
    known: tuple[Resampler, Floats, Floats]  # weights, outcome and risk, where the outcome is known
    threshold: float | None = None

    @property
    def highest(self) -> float:
        """The highest threshold that is worth showing: hardly any risk lies above it."""
        return float(np.clip(np.quantile(self.risk, 0.995), 0.005, 0.99))

    @property
    def thresholds(self) -> list[float]:
        """A few round thresholds, and the project's own."""
        step = next(step for step in STEPS if self.highest / step < 10)
        steps = np.arange(step, self.highest + 1e-9, step).round(3).tolist()
        own = [self.threshold] if self.threshold and self.threshold < 1 else []
        return sorted({*steps, *own})


def held_out_risks(cv: CrossValidation[EstimatorTask], horizon: float | None) -> Risks | None:
    """None if the task has no single event, or the test rows cannot tell of it."""
    task, ones = cv.task, np.ones(len(cv.rows))
    if isinstance(task, BinaryClassification) and np.ptp(cv.y):
        risk, threshold = cv.predictions(), task.threshold
        known = cv.resampler, cv.y, risk
        return Risks(task.outcomes[0], risk, cv.resampler, ones, cv.y.__mul__, known, threshold)
    if isinstance(task, SurvivalAnalysis) and horizon:
        return _by_horizon(cast(CrossValidation[SurvivalAnalysis], cv), horizon)
    return None


def _by_horizon(cv: CrossValidation[SurvivalAnalysis], horizon: float) -> Risks | None:
    if (risk := risks_at(cv, horizon)) is None:
        return None
    y, first = (
        Outcomes.from_matrix(cv.y),
        1.0 * (first_rows(cv.tested.table) == np.arange(len(risk))),
    )

    def events(rows: Mask) -> Floats:
        """They add up to Kaplan-Meier's or Aalen-Johansen's estimate for those rows alone."""
        shares = np.zeros(len(rows))
        if rows.any():
            shares[rows] = np.multiply(*by_horizon(y[rows], horizon)) * first[rows].mean()
        return shares

    event = f"the event by {cv.task.settings.target[0]} = {horizon:g}"
    return Risks(event, risk, cv.resampler, first, events, known_at(cv, risk, horizon))
