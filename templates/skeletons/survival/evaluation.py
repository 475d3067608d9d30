"""How the model is scored, and what its report shows."""

from advisor_runtime import CrossValidation, Data, Metric, Result
from advisor_runtime.explanation.error_slices import error_slices
from advisor_runtime.explanation.partial_dependence import main_effects
from advisor_runtime.model_selection.ablation import carrying_columns
from advisor_runtime.model_selection.importance import permutation_importance
from advisor_runtime.model_selection.performance import performance, scope
from advisor_runtime.model_selection.rivals import simple_rivals
from advisor_runtime.model_selection.subgroups import by_subgroup
from advisor_runtime.tasks.publishing.report import for_publication
from advisor_runtime.tasks.survival.cox_report import hazard_ratios
from advisor_runtime.tasks.survival.explanation import deviances
from advisor_runtime.tasks.survival.metrics import concordance
from advisor_runtime.tasks.survival.report import (
    calibration_at,
    censoring,
    discrimination,
    sample_size,
    typical_duration,
)
from advisor_runtime.tasks.survival.settings import Settings
from advisor_runtime.tasks.survival.task import SurvivalAnalysis, SurvivalPredictor, curves_of

# The first is the headline. To add a function of the structured `y` and the risk, which is a log
# hazard: Metric.from_sklearn(function, greater_is_better=True).
METRICS: list[Metric] = [concordance]


def task(data: Data, settings: Settings) -> SurvivalAnalysis:
    """Candidates are tuned, calibrated and selected by Cox's partial likelihood."""
    return SurvivalAnalysis(data, settings, METRICS)


def report(cv: CrossValidation[SurvivalAnalysis]) -> Result:
    """The probabilities are tested at the same horizon that `predict` gives them for."""
    horizon = cv.task.settings.horizon or typical_duration(cv)
    return Result.of(
        SurvivalPredictor(curves_of(cv.final.chosen), horizon),
        [
            performance(cv),
            discrimination(cv),
            calibration_at(cv, horizon),  # with the Brier score
            scope(cv),
            simple_rivals(cv),
            carrying_columns(cv),
            censoring(cv),
            hazard_ratios(cv),  # with the test of proportional hazards
            permutation_importance(cv),
            main_effects(cv),
            error_slices(cv, deviances(cv)),
            sample_size(cv),
            by_subgroup(cv),
            for_publication(cv, horizon),  # if the use is clinical, or the model explainable
        ],
    )
