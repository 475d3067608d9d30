"""The parts of the verdict, report and checks that every such ladder has."""

from dataclasses import dataclass, replace

import numpy as np

from advisor_runtime.metrics.metric import Metric, Score, figure
from advisor_runtime.metrics.ratios import is_clear, lead, measure
from advisor_runtime.model_selection.plot import ladder_plot
from advisor_runtime.model_selection.selection import CHOSEN
from advisor_runtime.model_selection.splits import if_few
from advisor_runtime.model_selection.subgroups import gaps, members, resampler_of
from advisor_runtime.reporting.result import Check, Grid, Result, Section

from .protocol import Evidence, Judge, as_given

BRIEFLY = " On the sample it trains for only a moment."


@dataclass(frozen=True)
class Wording:
    """An approach's own words for what the verdict always says."""

    tested_on: str  # after "The score comes from 480"
    guess: str = "guessing"  # what the trivial guess does
    last_fit: str = ""  # after "What ships is a linear model"


def summarise(
    evidence: Evidence,
    measures: dict[Metric, Score],
    own: Result,
    words: Wording,
    judge: Judge = as_given,
) -> Result:
    """Put the ladder around an approach's own result. `judge` gives the first measure's terms."""
    resampler, rungs, chosen = evidence.resampler, evidence.final.rungs, evidence.final.chosen
    headline, score = next(iter(measures.items()))
    terms = {name: evidence.terms(judge, name) for name in evidence.given}
    ladder = {name: measure(resampler, headline, found) for name, found in terms.items()}
    gain = lead(resampler, headline, terms[CHOSEN], terms["guess"])
    opening = "beats" if is_clear(gain) else "is not clearly better than"
    verdict = [
        f"The model {opening} a trivial guess: {headline.label} {score}, where {words.guess} "
        f"gives {figure(ladder['guess'].value)}.",
        *own.verdict,
        f"The score comes from {len(evidence.tested):,} {words.tested_on}."
        + if_few(resampler, evidence.settings.split),
        f"What ships is {chosen.about}{words.last_fit}.",
    ]
    plot = ladder_plot(ladder, {rung.name: rung.about for rung in rungs}, headline)
    meanings = [[metric.label, found, metric.meaning] for metric, found in measures.items()]
    table = Grid(["Measure", "Value (95% interval)", "Meaning"], meanings)
    by_group, even = _subgroups(evidence, headline, judge, score)
    beats = f"In {headline.label}, it leads the trivial guess by {gain}."
    return replace(
        own,
        verdict=verdict,
        metrics={metric.name: found for metric, found in measures.items()} | own.metrics,
        baselines={
            rung.name: {headline.name: ladder[rung.name]} | own.baselines.get(rung.name, {})
            for rung in rungs
        },
        sections=[Section("How good is it?", [plot, table]), *own.sections, by_group],
        checks=[Check.of("beats-baseline", is_clear(gain), beats), *own.checks, even],
        facts={"shipped": chosen.name, "tested_on": words.tested_on} | own.facts,
        outer_folds=evidence.outer_folds,
    )


def contest(
    evidence: Evidence, metric: Metric, rivals: dict[str, str], judge: Judge = as_given
) -> tuple[str, Score]:
    """Say how a special rung fares against a plain one. `rivals` maps both names to words."""
    (special, plain), (it, other) = rivals, rivals.values()
    ours, theirs = (evidence.terms(judge, name) for name in (special, plain))
    gain = lead(evidence.resampler, metric, ours, theirs)
    if is_clear(gain):
        return f"{it} beats {other}, by {gain}.", gain
    says = f"{it} does not clearly beat {other}: its lead is {gain}."
    if is_clear(loss := lead(evidence.resampler, metric, theirs, ours)):
        says = f"{it} loses to {other}, by {loss}."
    if evidence.final.chosen.name == special:
        says += " It ships because it led within the training data, and the test has no say."
    return says, gain


def _subgroups(
    evidence: Evidence, metric: Metric, judge: Judge, overall: Score
) -> tuple[Section, Check]:
    """Judge each subgroup by itself, and fail any that is behind beyond doubt."""
    scores = {}
    for label, inside in members(evidence.tested.table, evidence.settings):
        folds = zip(evidence.tests, evidence.given[CHOSEN], evidence.by_fold(inside), strict=True)
        terms = [judge(test.filter(keep), given[keep]) for test, given, keep in folds if keep.any()]
        resampler = resampler_of(evidence.tested.take(inside), evidence.settings)
        scores[label] = measure(resampler, metric, np.concatenate(terms))
    return gaps(scores, overall, metric.label, evidence.settings)
