"""Putting an estimate into words, beside the naive comparison and the assumptions."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from advisor_runtime.metrics.metric import Score, figure
from advisor_runtime.model_selection.subgroups import members, too_small
from advisor_runtime.reporting import plots
from advisor_runtime.reporting.result import Check, Grid, Plot, Result, Section
from advisor_runtime.utils.arrays import Mask
from advisor_runtime.utils.errors import InputError, listed

from .inference import Estimate
from .settings import PLANTED
from .study import Study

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
    plain = analysis.baselines["naive"]
    naive = [f"Simply comparing {analysis.naive} gives {worded(study, plain)}."] * (plain != effect)
    if effect:
        refuted = any(check.status == "fail" for check in analysis.checks)
        warning = analysis.warning or "A check failed, so what follows may be wrong." * refuted
        answer = f"{warning} {_claim(study, effect, analysis.whom)}".strip()
        main = analysis.assumptions[0]
        rests = [f"The estimate rests on this assumption: {main[0].lower()}{main[1:]}"]
    else:
        answer = f"These data cannot show the effect. {analysis.no_effect_because}"
        naive, rests = [f"{naive[0]} That is a difference, not an effect."], []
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
        verdict=[answer, *naive, *rests, *analysis.remarks, *study.notes],
        metrics=({"effect": effect.score} if effect else {}) | analysis.metrics,
        headline="effect" if effect else None,
        no_headline_because=None if effect else analysis.no_effect_because,
        baselines={name: {"effect": e.score} for name, e in analysis.baselines.items()},
        sections=[
            _comparison(study, analysis),
            Section("Assumptions and limits", analysis.assumptions),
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


def shown(study: Study, estimate: Estimate) -> Score:
    """An estimate as the report gives it: a change in a chance is in percentage points."""
    value, low, high = _scaled(study, estimate)
    return Score(value, "none", low, high)


def change_in(study: Study) -> str:
    """What `shown` measures, for an axis or a column."""
    return f"Change in {study.outcome.phrase}" + ", in percentage points" * study.outcome.binary


def effects_plot(study: Study, caption: str, estimates: dict[str, Estimate], mark: str) -> Plot:
    """Estimates with their intervals, against a line for no effect."""
    scores = {name: shown(study, estimate) for name, estimate in estimates.items()}
    plot = plots.intervals(caption, scores, change_in(study), mark)
    return replace(plot, draw=lambda axes: (plot.draw(axes), axes.axvline(0, ls=":", c=plots.GREY)))


def _figures(study: Study, estimate: Estimate) -> tuple[str, str, str]:
    numbers = _scaled(study, estimate)
    value, low, high = (figure(number, max(map(abs, numbers))) for number in numbers)
    return value + " percentage points" * study.outcome.binary, low, high


def _scaled(study: Study, estimate: Estimate) -> list[float]:
    scale = 100 if study.outcome.binary else 1
    return [scale * number for number in (estimate.value, estimate.low, estimate.high)]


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
    found = {"The estimate": analysis.effect} if analysis.effect else {}
    found |= {LABELS[name]: estimate for name, estimate in analysis.baselines.items()}
    rows = [(name, shown(study, estimate)) for name, estimate in found.items()]
    caption = f"Each line is a 95% interval. The naive one compares {analysis.naive}."
    adjusted = listed(study.data.features, 30) or "nothing"
    return Section(
        "The estimate beside other comparisons",
        [
            f"Method: {analysis.method}, on {len(study.data):,} rows. Adjusted for: {adjusted}.",
            *_averages(study, analysis),
            effects_plot(study, caption, found, "The estimate"),
            Grid(["Comparison", change_in(study)], rows),
        ],
    )


def _averages(study: Study, analysis: Analysis) -> list[str]:
    """The two figures behind the naive comparison, if it is one of two groups of rows."""
    if not study.treatment.binary or analysis.baselines["naive"] != study.naive:
        return []
    treated, untreated = (
        f"{f'{y.mean():.1%}' if study.outcome.binary else figure(y.mean())} in the {len(y):,}"
        for y in (study.y[study.t == 1], study.y[study.t == 0])
    )
    return [f"The plain average is {treated} treated rows, and {untreated} others."]


def _subgroups(study: Study, analysis: Analysis) -> list[Section]:
    if not study.settings.subgroups or not analysis.effect:
        return []
    rows = []
    for label, mask in members(study.data.table, study.settings):
        try:
            effect = analysis.within(mask)
        except InputError:
            effect = None
        rows.append([label, f"{mask.sum():,}", shown(study, effect) if effect else "Not known"])
    caution = "Among many subgroups, some differ by chance. Trust a gap only if you predicted it."
    if small := too_small(study.data.table, study.settings):
        caution += f" Too few rows: {listed(small)}."
    return [Section("Subgroups", [Grid(["Subgroup", "Rows", change_in(study)], rows), caution])]


def _planted(study: Study, effect: Estimate | None) -> list[Check]:
    """Where the truth is known, the estimate must be near it, and precise enough to show it."""
    if PLANTED not in study.data.table or not study.data.table[PLANTED].dtype.is_numeric():
        return []
    truth = float(np.nanmean(study.data.table[PLANTED].to_numpy()))
    found = effect and abs(effect.value - truth) <= 3 * effect.error and (effect.clear or not truth)
    evidence = f"The planted effect is {figure(truth)}; found {effect.score if effect else 'none'}."
    return [Check.of("planted-effect", found, evidence)]
