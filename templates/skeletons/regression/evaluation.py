"""How the model is scored, and what its report shows."""

from advisor_runtime import CrossValidation, Data, Metric, Result
from advisor_runtime.explanation.error_slices import error_slices
from advisor_runtime.explanation.partial_dependence import main_effects
from advisor_runtime.metrics.regression import mae, r2, rmse
from advisor_runtime.model_selection.ablation import carrying_columns
from advisor_runtime.model_selection.importance import permutation_importance
from advisor_runtime.model_selection.performance import performance, scope
from advisor_runtime.model_selection.rivals import simple_rivals
from advisor_runtime.model_selection.settings import SupervisedSettings
from advisor_runtime.model_selection.subgroups import by_subgroup
from advisor_runtime.tasks.publishing.report import for_publication
from advisor_runtime.tasks.regression.continuous import Regression, interval_coverage, residuals
from advisor_runtime.tasks.supervised.coefficients import coefficients
from advisor_runtime.tasks.supervised.optimism import optimism
from advisor_runtime.tasks.supervised.sample_size import sample_size

# The first is the headline.
# To add one of scikit-learn's: Metric.from_sklearn("neg_median_absolute_error").
METRICS: list[Metric] = [rmse, mae, r2]


def task(data: Data, settings: SupervisedSettings) -> Regression:
    """Candidates are selected by squared error."""
    return Regression(data, settings, METRICS)


def report(cv: CrossValidation[Regression]) -> Result:
    """Each prediction gets a split-conformal interval, sized for `coverage` in spec.yaml."""
    return Result.of(
        cv.task.with_intervals(cv.final),
        [
            performance(cv),
            interval_coverage(cv),
            scope(cv),
            simple_rivals(cv),
            carrying_columns(cv),
            optimism(cv),
            residuals(cv),
            coefficients(cv),
            permutation_importance(cv),
            main_effects(cv),
            error_slices(cv),
            sample_size(cv),
            by_subgroup(cv, bias=True),
            for_publication(cv),  # if the use is clinical, or the model explainable
        ],
    )
