"""Propensity score matching, inverse probability weighting, and the balance that weights give."""

import numpy as np

from advisor_runtime.reporting.result import Check, Evidence, Section
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.weights import effective_size

from .balance import MAX_SMD, love_plot, standardised_differences
from .cross_fitting import CrossFit
from .effect import Alternative
from .estimands import Estimand
from .inference import Estimate
from .study import Study


def matching(fit: CrossFit, estimand: Estimand | None) -> Alternative:
    """Nearest-neighbour matching on the logit of the propensity score, with replacement."""
    found = _weighted_difference(fit.study, _uses(fit, estimand)) if estimand else None
    return Alternative("matching", "Matching", found)


def inverse_probability_weighting(fit: CrossFit, estimand: Estimand | None) -> Alternative:
    """IPW, with the weights normalised in each group (Hajek)."""
    found = _weighted_difference(fit.study, estimand.weights(fit)) if estimand else None
    return Alternative("weighting", "Inverse probability weighting", found)


def _uses(fit: CrossFit, estimand: Estimand) -> Floats:
    """How often each row is used when every member is paired with the other group's nearest."""
    propensity, t = fit.out_of_fold.propensity, fit.study.t
    odds = np.log(propensity.clip(1e-9) / (1 - propensity).clip(1e-9))
    uses = estimand.members.copy()
    for pool in (t == 0, t == 1):
        values, place, ties = np.unique(odds[pool], return_inverse=True, return_counts=True)
        nearest = np.searchsorted((values[1:] + values[:-1]) / 2, odds[~pool])
        uses[pool] += (np.bincount(nearest, estimand.members[~pool], len(values)) / ties)[place]
    return uses


def _weighted_difference(study: Study, weights: Floats) -> Estimate:
    """The gap between the groups' weighted means. The interval takes the weights as given."""
    arm = study.t.astype(int)
    shares = weights / np.bincount(arm, weights)[arm]
    means, signed = np.bincount(arm, shares * study.y), shares * (2 * arm - 1)
    influence = signed * (study.y - means[arm])
    return Estimate.of(means[1] - means[0], influence, signed, study.clusters).for_events(
        study.y, signed
    )


def covariate_balance(
    fit: CrossFit, estimand: Estimand | None, max_smd: float = MAX_SMD
) -> Evidence:
    """Standardised mean differences (SMD) in the confounders, before and after weighting."""
    if not estimand:
        return Evidence(checks=[Check("balance", "skip", "There are no counterparts to balance.")])
    (x, names), t, weights = fit.study.covariates, fit.study.t, estimand.weights(fit)
    before, after = (standardised_differences(x, t, w) for w in (np.ones(len(x)), weights))
    noise = np.sqrt(sum(1 / effective_size(weights[t == arm]) for arm in (0, 1)))
    # Noise excuses a gap in small groups, but extreme weights must not excuse any gap.
    limit, worst = max(max_smd, min(float(2.5 * noise), 0.25)), int(np.abs(after).argmax())
    evidence = (
        f"After weighting, the largest gap is {abs(after[worst]):.2f} standard deviations, in "
        f"{names[worst]}. For groups of this size the limit is {limit:.2f}."
    )
    plot = love_plot(names, {"As recorded": before, "After weighting": after}, max_smd)
    return Evidence(
        sections=[Section("Does weighting make the groups alike?", [evidence, plot])],
        checks=[Check.of("balance", abs(after[worst]) <= limit, evidence)],
    )
