"""Covariate balance and attrition: whether the groups are alike in all but the treatment."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy.stats import fisher_exact

from advisor_runtime.reporting.plots import GREY, short
from advisor_runtime.reporting.result import Check, Evidence, Plot, Section
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import listed

from .inference import ALARM, Contrast, slope
from .study import Study

SHOWN = 20
MAX_SMD = 0.1  # the customary limit for a standardised mean difference


def standardised_differences(x: Floats, t: Floats, weights: Floats) -> Floats:
    """The weighted gap between the groups in each column, in unweighted standard deviations."""
    means = [np.average(x[t == arm], axis=0, weights=weights[t == arm]) for arm in (1, 0)]
    spread = np.sqrt((x[t == 1].var(axis=0) + x[t == 0].var(axis=0)) / 2)
    return np.asarray((means[0] - means[1]) / np.where(spread > 0, spread, x.std(axis=0)))


def love_plot(names: list[str], series: Mapping[str, Floats], limit: float = MAX_SMD) -> Plot:
    """The largest standardised differences, with one kind of dot for each series."""
    order = np.argsort(-np.abs(list(series.values())).max(axis=0), kind="stable")[:SHOWN]

    def draw(axes: Any) -> None:
        axes.axvspan(-limit, limit, color=GREY, alpha=0.15, linewidth=0)
        for label, values in series.items():
            axes.plot(values[order], range(len(order)), "o", label=label)
        axes.set_yticks(range(len(order)), [short(names[at]) for at in order])
        axes.set(ylim=(len(order) - 0.5, -0.5))
        axes.set_xlabel("Treated minus untreated, in standard deviations")
        axes.figure.legend(loc="outside upper right", ncols=len(series))

    return Plot("Gaps inside the grey band are small.", draw, 1.3 + 0.25 * len(order))


def no_prior_gaps(check: str, study: Study, contrast: Contrast, where: str) -> Check:
    """Nothing that was fixed beforehand may look as if the treatment had changed it."""
    x, names = study.covariates
    if not names:
        return Check(check, "skip", "`adjust_for` names no column to compare.")
    found = [n for n, v in zip(names, x.T, strict=True) if contrast.of(v).alarming(len(names))]
    subject = listed(found) or f"None of {listed(study.data.features)}"
    verb = "differ" if len(found) > 1 else "differs"
    return Check.of(check, not found, f"{subject} {verb} {where} by more than chance explains.")


def baseline_balance(study: Study) -> Evidence:
    """Randomisation leaves no larger gaps in the covariates than noise explains."""
    x, names = study.covariates
    check = no_prior_gaps("arms-alike", study, slope(study.t, study.clusters), "between the groups")
    if not names:
        return Evidence(checks=[check])
    plot = love_plot(
        names, {"As randomised": standardised_differences(x, study.t, np.ones(len(x)))}
    )
    return Evidence(sections=[Section("Were the groups alike?", [plot])], checks=[check])


def differential_attrition(study: Study) -> Evidence:
    """If one group loses more outcomes than the other, those who remain are no longer alike."""
    blank, t = np.isnan(study.outcome.values), study.treatment.values
    counts = [[(blank & (t == arm)).sum(), (~blank & (t == arm)).sum()] for arm in (1, 0)]
    shares = [lost / (lost + kept) for lost, kept in counts]
    uneven = abs(shares[0] - shares[1]) > 0.02 and fisher_exact(counts).pvalue < ALARM
    evidence = (
        f"{study.outcome.name} is blank for {shares[0]:.1%} of the treated and {shares[1]:.1%} of "
        "the untreated."
    )
    return Evidence(checks=[Check.of("outcomes-recorded", not uneven, evidence)])
