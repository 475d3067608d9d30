"""How the model is scored, and what its report shows."""

from advisor_runtime import CrossValidation, Data, Metric, Result
from advisor_runtime.explanation.error_slices import error_slices
from advisor_runtime.explanation.partial_dependence import main_effects
from advisor_runtime.metrics.classification import average_precision, exact_match, f1, roc_auc
from advisor_runtime.model_selection.ablation import carrying_columns
from advisor_runtime.model_selection.importance import permutation_importance
from advisor_runtime.model_selection.performance import performance, scope
from advisor_runtime.model_selection.rivals import simple_rivals
from advisor_runtime.model_selection.settings import SupervisedSettings
from advisor_runtime.model_selection.subgroups import by_subgroup
from advisor_runtime.tasks.classification.calibration import calibration
from advisor_runtime.tasks.classification.multilabel import MultilabelClassification, by_label
from advisor_runtime.tasks.publishing.report import for_publication
from advisor_runtime.tasks.supervised.coefficients import coefficients
from advisor_runtime.tasks.supervised.optimism import optimism
from advisor_runtime.tasks.supervised.sample_size import sample_size

# The first is the headline. AUC and average precision are means over labels; F1 pools them.
# To add one of scikit-learn's: Metric.from_sklearn("f1_macro").
METRICS: list[Metric] = [roc_auc, average_precision, f1, exact_match]


def task(data: Data, settings: SupervisedSettings) -> MultilabelClassification:
    """Each label has its own copy of every candidate. Selection is by the log loss over all."""
    return MultilabelClassification(data, settings, METRICS)


def report(cv: CrossValidation[MultilabelClassification]) -> Result:
    """The threshold follows from the costs in spec.yaml, and not from the data."""
    return Result.of(
        cv.task.classifier(cv.model),
        [
            performance(cv),
            by_label(cv),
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
