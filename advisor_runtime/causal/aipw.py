"""Augmented inverse probability weighting (AIPW): right if either nuisance model is."""

from functools import partial

import numpy as np

from advisor_runtime.utils.arrays import Floats, Mask

from .calibrated_weights import basis, calibrated
from .cross_fitting import CrossFit
from .effect import Effect
from .estimands import Estimand, overlap_warning
from .inference import Estimate

NO_OVERLAP = (
    "What `adjust_for` names all but decides who was treated, so nobody has a counterpart in the "
    "other group. If a threshold decided it, set assignment: cutoff."
)
NOT_LISTED = (
    "For each estimand listed in study.py, too many rows lack a counterpart in the other group. "
    "Add ATO, the effect among cases that could have gone either way."
)


def aipw(fit: CrossFit, estimand: Estimand | None) -> Effect:
    """The doubly robust estimate of an estimand, with an interval from its influence function."""
    within = partial(_among, fit, estimand, basis(fit.study.covariates[0], fit.study.t))
    return Effect(
        fit.study,
        within(np.ones(len(fit.study.data), dtype=bool)),
        method=f"cross-fitted doubly robust estimation (AIPW) with calibrated weights, from "
        f"{fit.described}",
        estimand=estimand.name if estimand else "",
        whom=estimand.whom if estimand else "",
        within=within,
        unknown_because=NOT_LISTED if fit.has_common_support else NO_OVERLAP,
        warning=overlap_warning(fit),
    )


def _among(fit: CrossFit, estimand: Estimand | None, terms: Floats, rows: Mask) -> Estimate | None:
    if not estimand:
        return None
    study, predictions = fit.study, fit.out_of_fold
    members, given = estimand.members * rows, estimand.weights(fit) * rows
    if not members.any() or len(np.unique(study.t[rows & ~predictions.outside_overlap])) < 2:
        return None
    members = members / members.sum()
    residuals = study.y - np.where(study.t == 1, predictions.treated, predictions.untreated)
    weights, noise = np.zeros((2, len(rows)))
    for sign, side in ((1, study.t == 1), (-1, study.t == 0)):
        arm = side & (given > 0)
        weights[arm] = sign * calibrated(
            given[arm], terms[arm], members @ terms, study.clusters[arm]
        )
        noise[arm] = residuals[arm] - np.average(residuals[arm], weights=given[arm])
    effects = predictions.treated - predictions.untreated
    influence = weights * noise + members * (effects - members @ effects)
    value = float(members @ effects + weights @ residuals)
    found = Estimate.out_of_fold(value, influence, weights, study.clusters)
    return found.for_events(study.y, weights)
