"""How the model is scored, and what its report shows."""

from advisor_runtime import CrossValidation, Data, Metric, Result
from advisor_runtime.explanation.error_slices import error_slices
from advisor_runtime.explanation.partial_dependence import main_effects
from advisor_runtime.metrics.classification import accuracy, within_one
from advisor_runtime.metrics.regression import mae
from advisor_runtime.model_selection.ablation import carrying_columns
from advisor_runtime.model_selection.importance import permutation_importance
from advisor_runtime.model_selection.performance import performance, scope
from advisor_runtime.model_selection.rivals import simple_rivals
from advisor_runtime.model_selection.settings import SupervisedSettings
from advisor_runtime.model_selection.subgroups import by_subgroup
from advisor_runtime.tasks.classification.calibration import calibration
from advisor_runtime.tasks.classification.confusion import confusion_matrix
from advisor_runtime.tasks.classification.ordinal import OrdinalClassification, steps_off
from advisor_runtime.tasks.publishing.report import for_publication
from advisor_runtime.tasks.supervised.coefficients import coefficients
from advisor_runtime.tasks.supervised.optimism import optimism
from advisor_runtime.tasks.supervised.sample_size import sample_size

# The first is the headline; MAE counts steps on the scale.
# To add one of scikit-learn's: Metric.from_sklearn("balanced_accuracy").
METRICS: list[Metric] = [mae, accuracy, within_one]


def task(data: Data, settings: SupervisedSettings) -> OrdinalClassification:
    """Every candidate learns "above this step?" for each step. Selection is by the log loss."""
    return OrdinalClassification(data, settings, METRICS)


def report(cv: CrossValidation[OrdinalClassification]) -> Result:
    """The prediction is the median step, which keeps the expected distance least."""
    return Result.of(
        cv.task.classifier(cv.model),
        [
            performance(cv),
            steps_off(cv),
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
