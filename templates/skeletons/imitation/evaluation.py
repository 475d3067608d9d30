"""How the copy of the expert is scored, and what its report shows."""

from advisor_runtime import CrossValidation, Data, Metric, Result
from advisor_runtime.explanation.error_slices import error_slices
from advisor_runtime.explanation.partial_dependence import main_effects
from advisor_runtime.metrics.classification import accuracy, balanced_accuracy, log_loss, macro_f1
from advisor_runtime.metrics.regression import mae, r2, rmse
from advisor_runtime.model_selection.importance import permutation_importance
from advisor_runtime.model_selection.performance import performance, scope
from advisor_runtime.model_selection.subgroups import by_subgroup
from advisor_runtime.rl.imitation.episodes import against_last_action, compounding_errors
from advisor_runtime.tasks.classification.calibration import calibration
from advisor_runtime.tasks.classification.confusion import confusion_matrix
from advisor_runtime.tasks.classification.multiclass import (
    MulticlassClassification,
    accuracy_after_review,
)
from advisor_runtime.tasks.regression.continuous import Regression, interval_coverage, residuals
from advisor_runtime.tasks.supervised.coefficients import coefficients
from advisor_runtime.tasks.supervised.optimism import optimism
from advisor_runtime.tasks.supervised.sample_size import sample_size

# The first is the headline, though balanced accuracy takes over if one action has 80% of the rows.
# To add one of scikit-learn's: Metric.from_sklearn("f1_weighted").
METRICS: list[Metric] = [accuracy, balanced_accuracy, macro_f1, log_loss]
AMOUNT_METRICS: list[Metric] = [rmse, mae, r2]


def report(cv: CrossValidation[MulticlassClassification], data: Data) -> Result:
    """For an action that is one of a few choices."""
    return Result.of(
        cv.task.classifier(cv.model),
        [
            performance(cv),
            accuracy_after_review(cv),
            compounding_errors(cv, data),
            against_last_action(cv, data, accuracy),
            confusion_matrix(cv),
            scope(cv),
            optimism(cv),
            calibration(cv),
            coefficients(cv),
            permutation_importance(cv),
            main_effects(cv, cv.task.outcomes),
            error_slices(cv),
            sample_size(cv),
            by_subgroup(cv),
        ],
    )


def report_amounts(cv: CrossValidation[Regression], data: Data) -> Result:
    """For an action that is an amount, which gets a split-conformal interval."""
    return Result.of(
        cv.task.with_intervals(cv.final),
        [
            performance(cv),
            interval_coverage(cv),
            compounding_errors(cv, data),
            against_last_action(cv, data, mae),
            scope(cv),
            optimism(cv),
            residuals(cv),
            coefficients(cv),
            permutation_importance(cv),
            main_effects(cv, cv.task.outcomes),
            error_slices(cv),
            sample_size(cv),
            by_subgroup(cv, bias=True),
        ],
    )
