"""The score within each subgroup, since a good average can hide a group that is badly served."""

import numpy as np

from ...core import plots
from ...core.errors import listed
from ...core.result import Check, Grid, Plot, Section
from ...core.scores import Metric, Score, figure, mean_of
from ...core.subgroups import MIN_ROWS, members, too_small
from .evaluation import Evidence
from .settings import Settings

BIAS = Metric("bias", "Predicted minus actual", "", "none", mean_of(lambda y, p: p - y))


def subgroups(evidence: Evidence, settings: Settings) -> tuple[Section, Check]:
    """Score each subgroup, and fail any that is behind by more than the limit, beyond doubt."""
    headline, limit = evidence.task.metrics[0], settings.limits.subgroup_gap
    overall = evidence.score(headline)
    simple = evidence.predicted.ndim == 1
    scores, rows, behind = {}, [], []
    for name, inside in members(evidence.data.table[evidence.rows], settings):
        at = np.flatnonzero(inside)
        y, predicted, resampler = (
            evidence.y[at],
            evidence.predicted[at],
            evidence.resampler.subset(at),
        )
        if resampler.units < 5:  # one site, say: only its rows are left to resample
            resampler = type(resampler)([np.arange(len(at))], settings.seed)
        score = scores[name] = resampler.score(headline, y, predicted)
        bias = resampler.score(BIAS, y, predicted) if simple else None
        rows.append([name, f"{len(at):,}", score, *([bias] if bias else [])])
        if _is_behind(score, overall, limit):
            behind.append(f"{name} scores {score}")
        elif bias and evidence.task.stratify and max(bias.low or 0, -(bias.high or 0)) > limit:
            behind.append(f"chances for {name} are off by {bias}")
    if not scores:
        why = f"No subgroup of {MIN_ROWS} rows or more. Name columns to compare in `subgroups`."
        return Section("Subgroups", [why]), Check("subgroup-gaps", "skip", why)
    shown = {name: score for name, score in scores.items() if np.isfinite(score.value)}
    blocks: list[Plot | Grid | str] = [
        plots.intervals(
            f"Subgroups with at least {MIN_ROWS} tested rows, with 95% intervals.",
            {"everyone": overall, **shown},
            headline.label,
            mark="everyone",
        ),
        Grid(["Subgroup", "Rows", headline.label, *[BIAS.label] * simple], rows),
    ]
    verdict = listed(behind, 3) if behind else f"none of {len(scores)} subgroups is clearly behind"
    evidence_text = f"Against {headline.label} {figure(overall.value)} overall, {verdict}."
    if small := too_small(evidence.data.table[evidence.rows], settings):
        blocks.append(note := f"Under {MIN_ROWS} rows, so not judged: {listed(small)}.")
        evidence_text += f" {note}"
    return Section("Subgroups", blocks), Check.of("subgroup-gaps", not behind, evidence_text)


def _is_behind(score: Score, overall: Score, limit: float) -> bool:
    """The limit is in points for scores such as AUC, and a share of the error for errors."""
    if score.low is None or score.high is None:
        return False
    if score.direction == "higher":
        return score.high < overall.value - limit
    return score.low > overall.value * (1 + limit)
