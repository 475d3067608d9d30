"""Sensitivity to unmeasured confounding: the E-value (VanderWeele and Ding)."""

import numpy as np

from advisor_runtime.metrics.metric import Score
from advisor_runtime.reporting.result import Evidence

from .cross_fitting import CrossFit
from .effect import Effect
from .estimands import Estimand


def e_value_of(ratio: float) -> float:
    """How strongly a confounder must go with both treatment and outcome to fake a risk ratio.

    >>> round(e_value_of(3.9), 2)
    7.26
    """
    ratio = max(ratio, 1 / ratio)
    return float(ratio + np.sqrt(ratio * (ratio - 1)))


def e_value(effect: Effect, fit: CrossFit, estimand: Estimand | None) -> Evidence:
    """The E-value of the estimate, and of the end of its interval that is nearer to zero."""
    study, found = effect.study, effect.estimate
    if not (found and estimand):
        return Evidence()
    untreated = max(np.average(study.y, weights=estimand.weights(fit) * (1 - study.t)), 1e-3)

    def needed(change: float) -> float:
        if study.outcome.binary:
            return e_value_of(max(1 + change / untreated, 1e-3))
        return e_value_of(np.exp(0.91 * change / study.y.std()))  # VanderWeele's approximation

    whole = needed(found.value)
    edge = needed(min(found.low, found.high, key=abs)) if found.clear else 1.0
    remark = (
        f"To explain it away, something unrecorded would have to make both the treatment and "
        f"the outcome {whole:.1f} times as likely (the E-value); {edge:.1f} times would be enough "
        "to leave it in doubt."
    )
    return Evidence(
        verdict=[remark] if found.clear else [],
        metrics={"e_value": Score(whole), "e_value_interval": Score(edge)},
    )
