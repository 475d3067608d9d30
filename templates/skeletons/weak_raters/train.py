"""Weak supervision: raters vote, a label model combines the votes, and an end model learns."""

from advisor_runtime import Data, Result, nested_cv
from advisor_runtime.supervision.weak_supervision.consensus import consensus
from advisor_runtime.supervision.weak_supervision.end_model import WeakSupervision
from advisor_runtime.supervision.weak_supervision.evaluation import against_votes, without_folds
from advisor_runtime.supervision.weak_supervision.raters import Settings, gather_ratings

from ..binary.evaluation import report, task
from ..classifiers.models import candidates
from ..weak_supervision.label_models import end_model, label_models, trusted


def train(data: Data, settings: Settings) -> Result:
    """Only checked labels calibrate, select and score. Agreement with the votes is no accuracy."""
    weak = gather_ratings(data, settings)  # a row for each item
    method = WeakSupervision(
        weak.panel, label_models(rules=False), end_model(), trusted(rules=False)
    )
    if not weak.data.features:  # nothing describes the items, so there is no end model
        return consensus(weak, method, task)
    if not weak.can_cross_validate:
        return without_folds(weak, method, task)
    # The candidates of models.py learn from the checked items alone, and the best is a rival.
    problem = task(weak.data, weak.settings)
    cv = nested_cv(problem, candidates(settings.seed), method.challengers(), method.select)
    return against_votes(weak, method, cv, report(cv))
