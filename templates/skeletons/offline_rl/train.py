"""What `train` does."""

from advisor_runtime import Data, Result, nested_cv
from advisor_runtime.rl.off_policy.report import action_mix, assumptions, policy_value
from advisor_runtime.rl.offline.settings import Settings
from advisor_runtime.rl.offline.task import OfflineRL, hand_overs, markov_assumption

from .estimators import ESTIMATORS, headline
from .models import candidates, fitted_q_iteration
from .policy import greedy


def train(data: Data, settings: Settings) -> Result:
    """Learn and select on most episodes, and judge on the rest. What was judged ships unchanged."""
    task = OfflineRL(data, settings, fitted_q_iteration, greedy, ESTIMATORS, headline)
    test = task.evaluate(nested_cv(task, candidates(settings), refit=False))
    analyses = [policy_value, hand_overs, markov_assumption, assumptions, action_mix]
    return Result.of(test.policy, [analysis(test) for analysis in analyses], task.needs)
