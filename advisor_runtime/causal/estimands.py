"""Estimands (ATE, ATT, ATC, ATO), and the overlap that decides which of them can be estimated."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from advisor_runtime.reporting.result import Check, Evidence, Plot, Section
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.blame import OwnerError, caller
from advisor_runtime.utils.errors import listed

from .cross_fitting import MAX_OUTSIDE, CrossFit


@dataclass(frozen=True)
class Estimand:
    """The population whose average effect is estimated."""

    name: str
    whom: str
    members: Floats  # how much each row counts
    tilt: Floats  # the same, as expected from the confounders alone

    def weights(self, fit: CrossFit) -> Floats:
        """Balancing weights, under which both groups resemble the members."""
        propensity = fit.out_of_fold.clipped
        return self.tilt / np.where(fit.study.t == 1, propensity, 1 - propensity)


def widest_with_overlap(
    fit: CrossFit, names: Sequence[Literal["ATE", "ATT", "ATC", "ATO"]]
) -> Estimand | None:
    """The first estimand listed in which nearly everyone has counterparts, if there is one."""
    t, e, outside = fit.study.t == 1, fit.out_of_fold.clipped, fit.out_of_fold.outside_overlap
    populations = {
        "ATE": ("over everyone", t | ~t, np.ones(len(t))),
        "ATT": (f"among the {t.sum():,} treated", t, e),
        "ATC": (f"among the {(~t).sum():,} untreated", ~t, 1 - e),
    }
    if unknown := [name for name in names if name not in [*populations, "ATO"]]:
        raise OwnerError(
            f"{caller()}: {listed(unknown)} is no estimand. List ATE, ATT, ATC or ATO."
        )
    if not fit.has_common_support:
        return None
    for name in names:
        if name == "ATO":
            # Overlap weights (Li, Morgan and Zaslavsky): a propensity near one half counts most.
            whom = "among cases that could have gone either way"
            return Estimand(name, whom, (t - e) ** 2 * ~outside, e * (1 - e) * ~outside)
        whom, members, tilt = populations[name]
        if outside[members].mean() <= MAX_OUTSIDE:
            return Estimand(name, whom, members.astype(float), tilt * (members | ~outside))
    return None


def overlap_warning(fit: CrossFit) -> str:
    """What to say before an estimate that cannot speak for everyone."""
    share = fit.out_of_fold.outside_overlap.mean()
    if share <= MAX_OUTSIDE:
        return ""
    return (
        f"The groups lack overlap: {share:.0%} of rows have hardly any counterpart "
        "in the other group, so the effect over everyone cannot be estimated."
    )


def overlap(fit: CrossFit) -> Evidence:
    """Overlap (positivity): whether treated and untreated rows of each kind exist."""
    predictions, t = fit.out_of_fold, fit.study.t
    low, high = predictions.limits
    evidence = (
        f"{predictions.outside_overlap.mean():.1%} of rows have hardly any counterpart: their "
        f"probability of treatment (propensity score) is below {100 * low:.2g}% or above "
        f"{high:.1%}. The limit is {MAX_OUTSIDE:.0%}."
    )

    def draw(axes: Any) -> None:
        for arm, label in enumerate(["Untreated", "Treated"]):
            scores = predictions.propensity[t == arm]
            shares = np.full(len(scores), 100 / len(scores))
            axes.hist(scores, np.linspace(0, 1, 41), weights=shares, alpha=0.6, label=label)
        axes.set(xlabel="Estimated probability of treatment", ylabel="% of the group")
        axes.legend()

    plot = Plot("An effect can be learned only where both colours appear.", draw, 2.8)
    return Evidence(
        sections=[Section("Do the groups overlap?", [evidence, plot])],
        checks=[Check.of("overlap", not overlap_warning(fit), evidence)],
    )
