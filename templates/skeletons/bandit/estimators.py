"""Off-policy estimators: what the policy would earn, from held-out logs of other choices."""

from advisor_runtime.rl.bandits.task import Cases
from advisor_runtime.rl.off_policy.estimators import (
    Estimate,
    Estimator,
    reweighted,
    self_normalised,
)
from advisor_runtime.utils.arrays import Floats


def importance_weights(cases: Cases) -> Floats:
    """How much likelier the policy is than the logs were to take each logged action."""
    return cases.follows / cases.propensity


def doubly_robust(cases: Cases) -> Estimate:
    """Unbiased if either the propensities or the expected rewards are right."""
    weights = importance_weights(cases)
    correction = weights * (cases.reward - cases.expected_logged)
    return reweighted(cases.expected_chosen + correction, weights)


def snips(cases: Cases) -> Estimate:
    """Self-normalised inverse propensity scoring."""
    return self_normalised(cases.reward, importance_weights(cases))


def ips(cases: Cases) -> Estimate:
    """Inverse propensity scoring."""
    weights = importance_weights(cases)
    return reweighted(weights * cases.reward, weights)


# The first selects among the candidates, and is the headline. The rest are cross-checks.
ESTIMATORS: list[Estimator[Cases]] = [
    Estimator(
        "doubly_robust",
        doubly_robust,
        "Doubly robust",
        "A model's forecast, corrected by reweighted results.",
    ),
    Estimator("snips", snips, "Self-normalised", "Results where the logs did as the policy would."),
    Estimator("ips", ips, "Inverse propensity", "Those results, scaled up. It can overshoot."),
]
