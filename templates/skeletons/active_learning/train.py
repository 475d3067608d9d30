"""Active learning: every label is learned from, and only the random test set gives the score."""

from advisor_runtime import Data, Result, nested_cv
from advisor_runtime.model_selection.settings import SupervisedSettings
from advisor_runtime.supervision.active_learning.learning_curve import learning_curve
from advisor_runtime.supervision.active_learning.method import LabelsSoFar
from advisor_runtime.supervision.active_learning.settings import Settings
from advisor_runtime.supervision.active_learning.validation import nested_cv_on_random_rows

from ..binary.evaluation import report, task
from ..classifiers.models import candidates
from .query_strategy import query


def supervised(data: Data, settings: SupervisedSettings) -> Result:
    """Plain supervised learning, for as long as no picked row has a label."""
    return report(nested_cv(task(data, settings), candidates(settings.seed)))


def train(data: Data, settings: Settings) -> Result:
    """Picked rows join the training side of every fold. A score on them would be biased."""
    labels = LabelsSoFar.read(data, settings, query)
    if not labels.beyond_test_set:
        return labels.early_result(supervised)
    problem = task(labels.for_task, labels.settings)
    cv = nested_cv_on_random_rows(problem, candidates(settings.seed), labels.train_only)
    result = report(cv).leading_with(learning_curve(cv, labels.train_only, alpha=3))
    return labels.against_random_rows(cv, result)
