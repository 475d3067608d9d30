"""How the model is scored, and what its report shows."""

from advisor_runtime import CrossValidation, Data, Metric, Result
from advisor_runtime.explanation.error_slices import error_slices
from advisor_runtime.explanation.partial_dependence import main_effects
from advisor_runtime.metrics.classification import (
    accuracy,
    average_precision,
    brier,
    f1,
    log_loss,
    precision,
    recall,
    roc_auc,
)
from advisor_runtime.model_selection.ablation import carrying_columns
from advisor_runtime.model_selection.importance import permutation_importance
from advisor_runtime.model_selection.performance import performance, scope
from advisor_runtime.model_selection.rivals import simple_rivals
from advisor_runtime.model_selection.settings import SupervisedSettings
from advisor_runtime.model_selection.subgroups import by_subgroup
from advisor_runtime.tasks.classification.binary import BinaryClassification, errors_at_threshold
from advisor_runtime.tasks.classification.calibration import calibration
from advisor_runtime.tasks.publishing.report import for_publication
from advisor_runtime.tasks.supervised.coefficients import coefficients
from advisor_runtime.tasks.supervised.optimism import optimism
from advisor_runtime.tasks.supervised.sample_size import sample_size

# The first is the headline. To add one of scikit-learn's: Metric.from_sklearn("matthews_corrcoef").
METRICS: list[Metric] = [
    roc_auc,
    average_precision,
    brier,
    log_loss,
    precision,
    recall,
    f1,
    accuracy,
]


def task(data: Data, settings: SupervisedSettings) -> BinaryClassification:
    """Candidates are selected by log loss, and their probabilities calibrated by Platt scaling."""
    return BinaryClassification(data, settings, METRICS)


def report(cv: CrossValidation[BinaryClassification]) -> Result:
    """The threshold follows from the costs or the capacity in spec.yaml, and from no outcome."""
    return Result.of(
        cv.task.classifier(cv.model),
        [
            performance(cv),
            errors_at_threshold(cv),
            scope(cv),
            simple_rivals(cv),
            carrying_columns(cv),
            optimism(cv),
            calibration(cv),
            coefficients(cv),
            permutation_importance(cv),
            main_effects(cv),
            error_slices(cv),
            sample_size(cv),
            by_subgroup(cv, bias=True),
            for_publication(cv),  # if the use is clinical, or the model explainable
        ],
    )
