"""Putting an estimate into words, beside the naive comparison and the assumptions."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import polars as pl

from ...core import plots
from ...core.cells import as_words
from ...core.errors import InputError, listed
from ...core.result import Check, Grid, Result, Section
from ...core.scores import Score, figure
from ...core.splits import Mask
from .inference import Estimate
from .study import Study
from .variables import is_amount

PLANTED = "planted_effect"  # a column that only made-up data has
MAX_SUBGROUPS = 12
MIN_SUBGROUP_ROWS = 20
LABELS = {
    "naive": "Naive comparison",
    "adjusted": "Regression on adjust_for",
    "matching": "Matching",
    "weighting": "Inverse probability weighting",
    "before_after": "Treated units, after minus before",
    "two_way_fixed_effects": "Two-way fixed effects",
}


@dataclass(frozen=True)
class Analysis:
    """What a design found."""

    effect: Estimate | None
    method: str
    whom: str  # whose effect it is, to follow "on average"
    naive: str  # what the naive comparison compares
    baselines: dict[str, Estimate]  # keys of LABELS, "naive" among them
    assumptions: list[str]  # the one that matters most comes first
    within: Callable[[Mask], Estimate | None]  # the effect among some rows
    no_effect_because: str = ""
    warning: str = ""  # said before the estimate
    remarks: list[str] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    metrics: dict[str, Score] = field(default_factory=dict)
    facts: dict[str, Any] = field(default_factory=dict)


def summarise(study: Study, analysis: Analysis) -> Result:
    """The verdict, the scores and the report."""
    effect = analysis.effect
    naive = f"Simply comparing {analysis.naive} gives {worded(study, analysis.baselines['naive'])}."
    if effect:
        refuted = any(check.status == "fail" for check in analysis.checks)
        warning = analysis.warning or "A check failed, so what follows may be wrong." * refuted
        answer = f"{warning} {_claim(study, effect, analysis.whom)}".strip()
        rests = [f"The estimate rests on an assumption. {analysis.assumptions[0]}"]
    else:
        answer = f"These data cannot show the effect. {analysis.no_effect_because}"
        naive, rests = f"{naive} That is a difference, not an effect.", []
    facts = {
        "method": analysis.method,
        "treatment": study.treatment.phrase,
        "outcome": study.outcome.phrase,
        "adjusted_for": study.data.features,
        "rows_read": len(study.outcome.values),
        "rows_used": len(study.data),
        **({"effect_is": analysis.whom, "standard_error": effect.error} if effect else {}),
    }
    return Result(
        model=effect,
        verdict=[answer, naive, *rests, *analysis.remarks, *study.notes],
        metrics=({"effect": effect.score} if effect else {}) | analysis.metrics,
        headline="effect" if effect else None,
        no_headline_because=None if effect else analysis.no_effect_because,
        baselines={name: {"effect": e.score} for name, e in analysis.baselines.items()},
        sections=[
            _comparison(study, analysis),
            Section("What must be true", analysis.assumptions),
            *analysis.sections,
            *_subgroups(study, analysis),
        ],
        checks=[*analysis.checks, *_planted(study, effect)],
        facts=facts | analysis.facts,
        needs=study.data.features,
    )


def worded(study: Study, estimate: Estimate) -> str:
    """An estimate and its interval, in the outcome's units."""
    value, low, high = _figures(study, estimate)
    return f"{value} (95% interval {low} to {high})"


def _figures(study: Study, estimate: Estimate) -> tuple[str, str, str]:
    scale, unit = (100, " percentage points") if study.outcome.binary else (1, "")
    size = scale * max(abs(estimate.low), abs(estimate.high))
    value, low, high = (
        figure(scale * number, size) for number in (estimate.value, estimate.low, estimate.high)
    )
    return value + unit, low, high


def _claim(study: Study, effect: Estimate, whom: str) -> str:
    cause, outcome = study.treatment.phrase, study.outcome.phrase
    value, low, high = _figures(study, effect)
    if not effect.clear:
        return (
            f"There is no clear effect of {cause} on {outcome}. The estimate is {value} on average "
            f"{whom}, but anything from {low} to {high} fits the data."
        )
    if effect.value < 0:
        value, low, high = (text.removeprefix("-") for text in (value, high, low))
    return (
        f"Having {cause} {'raises' if effect.value > 0 else 'lowers'} {outcome} by {value} "
        f"(95% interval {low} to {high}), on average {whom}."
    )


def _comparison(study: Study, analysis: Analysis) -> Section:
    scores = {"The estimate": analysis.effect.score} if analysis.effect else {}
    scores |= {LABELS[name]: estimate.score for name, estimate in analysis.baselines.items()}
    caption = f"Each line is a 95% interval. The naive one compares {analysis.naive}."
    adjusted = listed(study.data.features, 30) or "nothing"
    return Section(
        "The estimate beside other comparisons",
        [
            f"Method: {analysis.method}, on {len(study.data):,} rows. Adjusted for: {adjusted}.",
            plots.intervals(caption, scores, f"Change in {study.outcome.phrase}", "The estimate"),
            Grid(["Comparison", "Value (95% interval)"], list(scores.items())),
        ],
    )


def _subgroups(study: Study, analysis: Analysis) -> list[Section]:
    if not study.settings.subgroups or not analysis.effect:
        return []
    rows: list[list[object]] = []
    for column in study.settings.subgroups:
        for label, mask in _levels(study.data.table[column]):
            try:
                effect = analysis.within(mask) if mask.sum() >= MIN_SUBGROUP_ROWS else None
            except InputError:
                effect = None
            rows.append([label, f"{mask.sum():,}", effect.score if effect else "Too little data"])
    caution = "Among many subgroups, some differ by chance. Trust a gap only if you predicted it."
    return [Section("Subgroups", [Grid(["Rows with", "Rows", "Effect"], rows), caution])]


def _levels(cells: pl.Series) -> Iterator[tuple[str, Mask]]:
    if is_amount(cells) and cells.n_unique() > MAX_SUBGROUPS:
        values = cells.to_numpy()
        middle = np.nanmedian(values)
        yield f"{cells.name} up to {middle:g}", values <= middle
        yield f"{cells.name} over {middle:g}", values > middle
        return
    words = as_words(cells).fill_null("(blank)").alias("word")
    common = words.value_counts().sort("count", "word", descending=[True, False])
    for word in sorted(common["word"].head(MAX_SUBGROUPS)):
        yield f"{cells.name} = {word}", (words == word).to_numpy()


def _planted(study: Study, effect: Estimate | None) -> list[Check]:
    """Where the truth is known, the estimate must be near it, and precise enough to show it."""
    if PLANTED not in study.data.table or not study.data.table[PLANTED].dtype.is_numeric():
        return []
    truth = float(np.nanmean(study.data.table[PLANTED].to_numpy()))
    found = effect and abs(effect.value - truth) <= 3 * effect.error and (effect.clear or not truth)
    evidence = f"The planted effect is {figure(truth)}; found {effect.score if effect else 'none'}."
    return [Check.of("planted-effect", found, evidence)]
