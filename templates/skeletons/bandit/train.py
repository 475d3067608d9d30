"""What `train` does."""

from advisor_runtime import Data, Result, nested_cv
from advisor_runtime.rl.bandits.task import ContextualBandit, Settings, support
from advisor_runtime.rl.off_policy.report import action_mix, assumptions, policy_value

from .estimators import ESTIMATORS
from .models import candidates
from .policy import greedy


def train(data: Data, settings: Settings) -> Result:
    """Learn and select on most rows, and judge on the rest. What was judged ships unchanged."""
    bandit = ContextualBandit(data, settings, greedy, ESTIMATORS)
    test = bandit.evaluate(nested_cv(bandit, candidates(settings.seed), refit=False))
    evidence = [policy_value(test), support(test), assumptions(test), action_mix(test)]
    return Result.of(test.policy, evidence, bandit.needs)
