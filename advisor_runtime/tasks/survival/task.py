"""Survival analysis: how long until an event, learned from cases of which some are still open."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from advisor_runtime.columns.names import hints
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.made_up import sample_inputs
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.candidate import Candidate
from advisor_runtime.model_selection.selection import BASELINE, FittedCandidate
from advisor_runtime.model_selection.splits import Fold
from advisor_runtime.model_selection.task import EstimatorTask, Metrics, shortlist
from advisor_runtime.project.approach import Approach
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import InputError

from .cases import Cases, as_known_then, read_cases, without_entry
from .explanation import explain
from .objective import PartialLikelihood, SurvivalCurves
from .outcomes import Outcomes
from .post_baseline_leakage import leakage_notes, without_post_baseline
from .settings import Settings
from .status import CNSR

CHECKS = ["split-disjoint", "beats-baseline", "calibration", "enough-rows", "subgroup-gaps"]


class SurvivalAnalysis(EstimatorTask):
    """`y` is the matrix of `Outcomes`. A prediction is a log hazard."""

    settings: Settings
    objective = PartialLikelihood()

    def __init__(self, data: Data, settings: Settings, metrics: Metrics) -> None:
        cases = data if isinstance(data, Cases) else read_cases(data, settings)
        self.outcomes = y = Outcomes.of(cases.table, settings)
        super().__init__(cases, y.matrix(), settings, metrics)
        self.strata, self.rows_read = y.event, cases.rows_read
        self.notes = [*cases.reading, *leakage_notes(data, settings)]
        if (settings.horizon or 0) > y.times[-1]:
            target = settings.target[0]
            raise InputError(
                f"`horizon` is {settings.horizon:g}, but the longest {target} is {y.times[-1]:g}, "
                "and nothing is known beyond that. Give a shorter horizon, in the unit of "
                f"{target}."
            )

    def shortlist(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """`setup.models` never drops the first interpretable one, whose ratios are reported."""
        if not self.settings.models:
            return shortlist(candidates, self.settings)
        readable = [each.name for each in candidates if each.interpretable]
        return shortlist(candidates, self.settings, [BASELINE, *readable[:1]])

    def rows_for(self, fold: Fold | None) -> tuple[Data, Floats]:
        if fold is None:
            return self.data, self.y
        known = as_known_then(self.data.take(fold.train), self.data.take(fold.test), self.settings)
        return known, Outcomes.of(known.table, self.settings).matrix()

    def inner_folds(self, data: Data, y: Floats, final: bool) -> list[Fold]:
        """Always as many as for the last fit, since they also give each fold's baseline hazard."""
        return splits.inner_folds(data, self.settings, Outcomes.from_matrix(y).event)

    @property
    def labels_as(self) -> dict[str, Any]:
        return {
            "entry": [self.data.entry] if isinstance(self.data, Cases) and self.data.entry else []
        }

    def adopt(self, model: object) -> None:
        assert isinstance(model, SurvivalPredictor)
        self.settings = self.settings.model_copy(update={"horizon": model.horizon})

    def labels(self, y: Floats) -> Any:
        return Outcomes.from_matrix(y).structured()


def curves_of(fitted: FittedCandidate) -> SurvivalCurves:
    """A candidate's model, as the objective has calibrated it."""
    assert isinstance(fitted.model, SurvivalCurves), "fit_cv must end with training.calibrated"
    return fitted.model


@dataclass(frozen=True)
class SurvivalPredictor:
    """The shipped curves, and the time at which they are read."""

    curves: SurvivalCurves
    horizon: float

    def outputs(self, table: pl.DataFrame) -> pl.DataFrame:
        """Give each row its expected time to the event, and the probability by the horizon."""
        log_hazard = self.curves.log_hazard(table)
        return pl.DataFrame(
            {
                "prediction": self.curves.restricted_mean(log_hazard),
                "score": self.curves.probability(log_hazard, self.horizon),
            }
        )


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up cases whose hazard follows the inputs. About a third are still open."""
    table, signal = sample_inputs(settings, 480)
    rng = np.random.default_rng(settings.seed + 1)
    scale = settings.horizon or 100
    ends = scale * rng.exponential(np.exp(-signal))
    last_seen = scale * rng.uniform(0.2, 2.5, len(table))
    usual = "0" if hints(settings.event, CNSR) else "1"
    happened = settings.event_is[0] if settings.event_is else usual
    if (column := settings.columns.get(settings.event)) and column.kind == "number":
        happened = happened if happened.isdecimal() else "1"
    censored = "1" if happened in ("0", "no") else "0"
    if settings.censored_is:
        censored = settings.censored_is[0]
    time = np.minimum(ends, last_seen).round(4)
    late = rng.random(len(time)) < 0.3
    entry = np.where(late, np.minimum(time, scale * rng.uniform(0, 0.1, len(time))), 0)
    return table.with_columns(
        pl.Series(settings.target[0], time),
        pl.Series(settings.event, np.where(ends <= last_seen, happened, censored)),
        *(pl.Series(name, entry) for name in settings.entry or []),
    )


def screen(data: Data, settings: Settings) -> Data:
    """Leave out the inputs that were not known when a row came into view, and read the cases."""
    return read_cases(without_post_baseline(without_entry(data, settings), settings), settings)


APPROACH = Approach(
    "survival", Settings, CHECKS, sample, SurvivalPredictor.outputs, screen=screen, explain=explain
)
