"""How the model is scored, and what its report shows."""

from advisor_runtime import Metric, Result
from advisor_runtime.explanation.partial_dependence import main_effects
from advisor_runtime.metrics.classification import brier, roc_auc
from advisor_runtime.model_selection.importance import permutation_importance
from advisor_runtime.model_selection.performance import performance, scope
from advisor_runtime.model_selection.subgroups import by_subgroup
from advisor_runtime.supervision.positive_unlabeled import evaluation as pu
from advisor_runtime.supervision.positive_unlabeled.correction import CorrectedCV
from advisor_runtime.tasks.supervised.optimism import optimism

# The first is the headline. Each is corrected for the yeses among the unmarked rows. That needs a
# `prevalence` or a `verified` sample, without which only the metrics of ranking are scored.
# One from Metric.from_sklearn(...) is scored against the marks, and is never the headline.
METRICS: list[Metric] = [roc_auc, brier]


def report(cv: CorrectedCV) -> Result:
    """With a prevalence, `score` is a risk and the costs set its threshold. Without, a rank."""
    return Result.of(
        cv.task.classifier(cv.model),
        [
            performance(cv),
            pu.assumptions(cv),
            pu.uncorrected_scores(cv),
            scope(cv),
            optimism(cv),
            pu.risk_calibration(cv),
            pu.errors_at_threshold(cv),
            pu.against_blank_as_no(cv),
            pu.over_prevalence(cv),
            pu.risk_coefficients(cv),
            permutation_importance(cv),
            main_effects(cv),
            pu.enough_marks(cv),
            by_subgroup(cv, bias=True),
        ],
    )
