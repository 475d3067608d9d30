"""Off-policy estimators: what a policy would earn, from logs in which something else chose."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import numpy as np

from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.blame import blaming, caller
from advisor_runtime.utils.weights import effective_size

from .settings import Rewarded

HeldOut = TypeVar("HeldOut")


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


@dataclass(frozen=True)
class Estimator(Generic[HeldOut]):
    """A way to estimate a policy's value. `name` is its key in results.json."""

    name: str
    estimate: Callable[[HeldOut], Estimate]
    label: str = ""
    meaning: str = ""
    place: str = field(default_factory=caller, compare=False)  # the line that declares it

    def __call__(self, held_out: HeldOut) -> Estimate:
        with blaming(self.place, f'the estimator "{self.name}"'):
            found: object = self.estimate(held_out)
            if not isinstance(found, Estimate):
                raise TypeError("It must return an Estimate, as `reweighted` makes.")
        return found


def reweighted(values: Floats, weights: Floats) -> Estimate:
    """An estimate that rests on importance weights, which average 1 if all is well."""
    mean, noise = weights.mean(), weights.std() / len(weights) ** 0.5
    gap = (
        f"the importance weights average {mean:.2f} and not 1, so either the propensities are "
        "wrong or it goes where the logs seldom went"
    )
    sound = abs(mean - 1) <= max(0.2, 3 * noise)
    return Estimate(values, effective_size(weights), "" if sound else gap)


def self_normalised(rewards: Floats, weights: Floats) -> Estimate:
    """The weighted mean, spread over the cases by their influence on it."""
    scaled = weights / (weights.mean() or 1)
    mean = np.mean(scaled * rewards)
    return reweighted(mean + scaled * (rewards - mean), weights)
