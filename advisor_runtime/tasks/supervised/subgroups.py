"""The score within each subgroup, since a good average can hide a group that is badly served."""

from dataclasses import replace

import numpy as np

from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.metric import Metric, mean_of
from advisor_runtime.model_selection.subgroups import gaps, members, too_small
from advisor_runtime.reporting.result import Check, Grid, Section

from .evaluation import Evidence
from .settings import Settings

BIAS = Metric("bias", "Predicted minus actual", "", "none", mean_of(lambda y, p: p - y))


def subgroups(evidence: Evidence, settings: Settings) -> tuple[Section, Check]:
    """Score each subgroup, and see whether its predictions run high or low."""
    headline, tested = evidence.task.metrics[0], evidence.data.table[evidence.rows]
    measures = [headline, BIAS] if evidence.predicted.ndim == 1 else [headline]
    scores, rows, skewed = {}, [], []
    for name, inside in members(tested, settings):
        at = np.flatnonzero(inside)
        resampler = evidence.resampler.subset(at)
        if resampler.units < 5:  # one site, say: only its rows are left to resample
            resampler = Resampler([np.arange(len(at))], settings.seed)
        found = [resampler.score(m, evidence.y[at], evidence.predicted[at]) for m in measures]
        scores[name] = found[0]
        rows.append([name, f"{len(at):,}", *found])
        for bias in found[1:] if evidence.task.stratify else []:
            if max(bias.low or 0, -(bias.high or 0)) > settings.limits.subgroup_gap:
                skewed.append(f"chances for {name} are off by {bias}")
    overall, small = evidence.score(headline), too_small(tested, settings)
    section, check = gaps(scores, overall, headline.label, settings, skewed, small)
    fuller = Grid(["Subgroup", "Rows", *(measure.label for measure in measures)], rows)
    blocks = [fuller if isinstance(block, Grid) else block for block in section.blocks]
    return replace(section, blocks=blocks), check
