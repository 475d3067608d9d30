"""Off-policy estimators: what the policy would earn, from held-out episodes of other choices."""

import numpy as np

from advisor_runtime.rl.off_policy.estimators import (
    Estimate,
    Estimator,
    reweighted,
    self_normalised,
)
from advisor_runtime.rl.offline.fitted_q_evaluation import Episodes, fitted_q_evaluation
from advisor_runtime.utils.arrays import Floats


def importance_weights(episodes: Episodes) -> Floats:
    """For each step, the product of 1 / propensity so far, or 0 once the logs left the policy."""
    on_course = episodes.steps.so_far(np.where(episodes.follows, 0.0, 1.0)) == 0
    log_weights = episodes.steps.so_far(-np.log(episodes.propensity))
    return np.where(on_course, np.exp(log_weights.clip(max=200)), 0)


def weighted_importance_sampling(episodes: Episodes) -> Estimate:
    """The weighted mean return."""
    steps = episodes.steps
    return self_normalised(steps.returns, importance_weights(episodes)[steps.last])


def doubly_robust(episodes: Episodes) -> Estimate:
    """The fitted value, plus its reweighted errors for as long as an episode stays on course."""
    steps, value = episodes.steps, episodes.fitted.cross_fitted()
    weights = importance_weights(episodes)
    final = weights[steps.last]
    # At each step the weights are scaled to average 1; an episode that has ended keeps its last.
    ended = np.bincount(steps.step[steps.last] + 1, final).cumsum()[:-1]
    average = (np.bincount(steps.step, weights) + ended) / len(final)
    scaled = weights / np.where(average > 0, average, 1)[steps.step]
    errors = steps.discount**steps.step * (steps.target(value) - value)
    return reweighted(value[steps.first] + steps.total(scaled * errors), final)


ESTIMATORS: list[Estimator[Episodes]] = [
    Estimator(
        "doubly_robust",
        doubly_robust,
        "Doubly robust",
        "A model's forecast, corrected by reweighted results.",
    ),
    Estimator(
        "fqe",
        fitted_q_evaluation,
        "Fitted Q evaluation",
        "Pieces together single steps that did as the policy would.",
    ),
    Estimator(
        "wis",
        weighted_importance_sampling,
        "Weighted importance sampling",
        "Episodes that did as the policy would throughout.",
    ),
]


def headline(estimates: dict[str, Estimate]) -> str:
    """The estimate that selects among the candidates, and is reported.

    FQE assumes that the state holds all that matters of the past, and reweighting does not. So that
    is preferred from 300 effective episodes, or from 50 if the two clearly differ.
    """
    robust, fitted = estimates["doubly_robust"], estimates["fqe"]
    difference = robust.values - fitted.values
    differ = abs(difference.mean()) > 3 * difference.std() / len(difference) ** 0.5
    enough = robust.effective >= (50 if differ else 300) and not robust.gap
    return "doubly_robust" if enough or fitted.rough else "fqe"
