"""How the model is scored, and what its report shows."""

from advisor_runtime import CrossValidation, Data, Metric, Result
from advisor_runtime.explanation.error_slices import error_slices
from advisor_runtime.explanation.partial_dependence import main_effects
from advisor_runtime.metrics.classification import accuracy, balanced_accuracy, log_loss, macro_f1
from advisor_runtime.model_selection.ablation import carrying_columns
from advisor_runtime.model_selection.importance import permutation_importance
from advisor_runtime.model_selection.performance import performance, scope
from advisor_runtime.model_selection.rivals import simple_rivals
from advisor_runtime.model_selection.settings import SupervisedSettings
from advisor_runtime.model_selection.subgroups import by_subgroup
from advisor_runtime.tasks.classification.calibration import calibration
from advisor_runtime.tasks.classification.confusion import confusion_matrix
from advisor_runtime.tasks.classification.multiclass import (
    MulticlassClassification,
    accuracy_after_review,
)
from advisor_runtime.tasks.publishing.report import for_publication
from advisor_runtime.tasks.supervised.coefficients import coefficients
from advisor_runtime.tasks.supervised.optimism import optimism
from advisor_runtime.tasks.supervised.sample_size import sample_size

# The first is the headline, though balanced accuracy takes over if one class has 80% of the rows.
# To add one of scikit-learn's: Metric.from_sklearn("roc_auc_ovr").
METRICS: list[Metric] = [accuracy, balanced_accuracy, macro_f1, log_loss]


def task(data: Data, settings: SupervisedSettings) -> MulticlassClassification:
    """Candidates are selected by log loss, and calibrated by temperature scaling."""
    return MulticlassClassification(data, settings, METRICS)


def report(cv: CrossValidation[MulticlassClassification]) -> Result:
    """A row whose likeliest class is in doubt goes to review, as spec.yaml sets."""
    return Result.of(
        cv.task.classifier(cv.model),
        [
            performance(cv),
            accuracy_after_review(cv),
            confusion_matrix(cv),
            scope(cv),
            simple_rivals(cv),
            carrying_columns(cv),
            optimism(cv),
            calibration(cv),
            coefficients(cv),
            permutation_importance(cv),
            main_effects(cv, cv.task.outcomes),
            error_slices(cv),
            sample_size(cv),
            by_subgroup(cv),
            for_publication(cv),  # if the use is clinical, or the model explainable
        ],
    )
