"""Reasons for a survival model, and how wrong it was about each case."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import polars as pl
from scipy.special import xlogy

from advisor_runtime.explanation.attribution import FLOOR, IDENTITY, LOG, Attribution
from advisor_runtime.explanation.background import Background
from advisor_runtime.explanation.explainers import mean_output
from advisor_runtime.explanation.models import Against
from advisor_runtime.explanation.reasons import Explainer
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.utils.arrays import Floats

from .cox import expected_events
from .outcomes import Outcomes

if TYPE_CHECKING:
    from .task import SurvivalAnalysis, SurvivalPredictor


def explain(shipped: "SurvivalPredictor", background: Background) -> Explainer:
    """The log of the cumulative hazard at the horizon, so a contribution is a log hazard ratio."""
    curves = shipped.curves
    inner = Against(background, IDENTITY).attributor(curves.model)
    hazards = curves.hazards(shipped.horizon).clip(FLOOR)

    def attribute(rows: pl.DataFrame) -> Attribution:
        ratios = inner(rows).on(IDENTITY).through(curves.calibrated, LOG)
        if len(hazards) == 1:
            return replace(ratios, base=ratios.base + np.log(hazards))
        return ratios.on(IDENTITY).mixed(hazards).on(LOG)

    return mean_output(attribute, "log(-log(1 - score))")


def deviances(cv: CrossValidation["SurvivalAnalysis"]) -> Floats:
    """Each test row's squared deviance residual. Its share of Cox's loss mostly marks an event."""
    parts = []
    for y, log_hazard in zip(cv.by_fold(cv.y), cv.by_fold(cv.predictions()), strict=True):
        outcomes = Outcomes.from_matrix(y)
        expected = expected_events(outcomes, log_hazard)[0].clip(FLOOR)
        parts.append(2 * (expected - outcomes.event - xlogy(outcomes.event, expected)))
    return np.concatenate(parts)
