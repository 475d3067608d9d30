"""What a policy would have earned, from logs in which something else chose."""

from dataclasses import dataclass

import numpy as np

from advisor_runtime.metrics.weights import effective_size
from advisor_runtime.utils.arrays import Floats

from .settings import Rewarded


@dataclass(frozen=True)
class Estimate:
    """A value for each held-out case or episode, whose mean estimates the policy's value."""

    values: Floats
    effective: float  # how many equally weighted cases the evidence is worth
    gap: str = ""  # why the logs do not cover the policy, whatever their number
    rough: bool = False  # it may be biased, so it gets no interval

    def fault(self, settings: Rewarded) -> str:
        """Why no claim can rest on this estimate, if none can."""
        if self.effective >= settings.min_effective:
            return self.gap
        return (
            f"the held-out logs seldom did what it would do (effective sample size "
            f"{self.effective:.0f}, and {settings.min_effective:g} is the least)"
        )


def reweighted(values: Floats, weights: Floats) -> Estimate:
    """An estimate that rests on importance weights, which average 1 if all is well."""
    mean, noise = weights.mean(), weights.std() / len(weights) ** 0.5
    gap = (
        f"the importance weights average {mean:.2f} and not 1, so either the propensities are "
        "wrong or it goes where the logs seldom went"
    )
    return Estimate(values, effective_size(weights), gap * int(abs(mean - 1) > max(0.2, 3 * noise)))


def self_normalised(rewards: Floats, weights: Floats) -> Estimate:
    """The weighted mean, spread over the cases by their influence on it."""
    scaled = weights / (weights.mean() or 1)
    mean = np.mean(scaled * rewards)
    return reweighted(mean + scaled * (rewards - mean), weights)
