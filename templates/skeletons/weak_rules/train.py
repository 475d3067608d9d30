"""Weak supervision: rules vote, a label model combines the votes, and an end model learns."""

from advisor_runtime import Data, Result, nested_cv
from advisor_runtime.model_selection.settings import SupervisedSettings
from advisor_runtime.supervision.weak_supervision.end_model import WeakSupervision
from advisor_runtime.supervision.weak_supervision.evaluation import against_votes, without_folds
from advisor_runtime.supervision.weak_supervision.rules import NoVotes, Settings, apply_rules

from ..binary.evaluation import report, task
from ..classifiers.models import candidates
from ..weak_supervision.label_models import end_model, label_models, trusted
from .labelling_functions import LABELLING_FUNCTIONS


def supervised(data: Data, settings: SupervisedSettings) -> Result:
    """Plain supervised learning on the checked rows, for as long as nothing votes."""
    return report(nested_cv(task(data, settings), candidates(settings.seed)))


def train(data: Data, settings: Settings) -> Result:
    """Only checked labels calibrate, select and score. Agreement with the votes is no accuracy."""
    weak = apply_rules(data, settings, LABELLING_FUNCTIONS)  # with rules.yaml and `votes`
    if isinstance(weak, NoVotes):
        return weak.result(supervised)
    rules = weak.panel.rules
    method = WeakSupervision(weak.panel, label_models(rules), end_model(), trusted(rules))
    if not weak.can_cross_validate:
        return without_folds(weak, method, task)
    # The candidates of models.py learn from the checked rows alone, and the best is a rival.
    problem = task(weak.data, weak.settings)
    cv = nested_cv(problem, candidates(settings.seed), method.challengers(), method.select)
    return against_votes(weak, method, cv, report(cv))
