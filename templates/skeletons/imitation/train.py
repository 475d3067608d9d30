"""Behaviour cloning: supervised learning, with the expert's action as the target."""

from advisor_runtime import Candidate, Data, Result, nested_cv
from advisor_runtime.rl.imitation.counts import StateCounts
from advisor_runtime.rl.imitation.task import Settings, with_output
from advisor_runtime.rl.off_policy.discrete_states import is_discrete
from advisor_runtime.tasks.classification.multiclass import MulticlassClassification
from advisor_runtime.tasks.regression.continuous import Regression

from .evaluation import AMOUNT_METRICS, METRICS, report, report_amounts
from .models import candidates, regressors


def train(data: Data, settings: Settings) -> Result:
    """Inner folds tune and select. Outer folds hold out whole episodes, and only score."""
    settings = with_output(data, settings)
    if settings.output == "number":
        amounts = Regression(data, settings, AMOUNT_METRICS)
        return report_amounts(nested_cv(amounts, regressors(settings.seed)), data)
    challengers = []
    if is_discrete(data):  # the other models would read a state's id as a quantity
        about = "the expert's usual action in each state"
        challengers = [Candidate("counts", StateCounts(), interpretable=True, description=about)]
    choices = MulticlassClassification(data, settings, METRICS)
    return report(nested_cv(choices, candidates(settings.seed), challengers), data)
