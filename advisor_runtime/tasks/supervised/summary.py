"""Turning the evidence into a verdict, a report and checks."""

from collections.abc import Sequence
from typing import Any

from advisor_runtime.metrics.metric import Score, figure
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.plot import ladder_plot
from advisor_runtime.model_selection.selection import CHOSEN
from advisor_runtime.reporting import plots
from advisor_runtime.reporting.result import Check, Grid, Result, Section
from advisor_runtime.utils.errors import listed

from .evaluation import Evidence
from .importance import drivers
from .settings import Settings
from .subgroups import subgroups

# The checks that need a trained model; `check` lists them as skipped until there is one.
CHECKS = ["split-disjoint", "beats-baseline", "calibration", "enough-rows", "subgroup-gaps"]
TOO_GOOD = "So high a score is rare. Confirm that every input is known before the outcome is."
SHORTCUTS = {
    "naive": "Careless: random split, every column",
    "with_left_out": "With the left-out columns put back",
}


def summarise(
    evidence: Evidence,
    settings: Settings,
    model: object,
    meaning: Sequence[str],
    metrics: dict[str, Score],
    sections: Sequence[Section],
    checks: Sequence[Check],
    facts: dict[str, Any],
) -> Result:
    """Add what all tasks report to one task's own parts. `meaning` explains its headline."""
    task, headline = evidence.task, evidence.task.metrics[0]
    scores = {metric.name: evidence.score(metric) for metric in task.metrics}
    baselines = {
        name: {m.name: evidence.resampler.score(m, evidence.y, predicted) for m in task.metrics[:2]}
        for name, predicted in evidence.by_rung.items()
    }
    gain = evidence.resampler.gain(
        headline, evidence.y, evidence.predicted, evidence.by_rung["guess"]
    )
    useful = gain.low is not None and gain.low > 0
    guess = figure(baselines["guess"][headline.name].value)
    opening = (
        "The model beats a trivial guess"
        if useful
        else "The model is not clearly better than a trivial guess"
    )
    verdict = [
        f"{opening}: {headline.label} {scores[headline.name]}, where guessing gives {guess}.",
        *meaning,
        *_scope(evidence, settings),
        _choice(evidence, settings),
        *_care(evidence, settings, scores[headline.name]),
        *[TOO_GOOD] * (headline.direction == "higher" and scores[headline.name].value > 0.995),
    ]
    by_group, gaps = subgroups(evidence, settings)
    measures = Grid(
        ["Measure", "Value (95% interval)", "Meaning"],
        [[metric.label, scores[metric.name], metric.meaning] for metric in task.metrics],
    )
    all_sections = [
        _ladder(evidence, baselines, scores[headline.name], measures),
        *_shortcuts(evidence, scores[headline.name]),
        *sections,
        drivers(evidence),
        by_group,
    ]
    beats = Check.of(
        "beats-baseline", useful, f"{headline.label} is better than guessing by {gain}."
    )
    return Result(
        model=model,
        verdict=verdict,
        metrics=scores | metrics,
        headline=headline.name,
        baselines=baselines | {name: {headline.name: s} for name, s in evidence.shortcuts.items()},
        sections=[section for section in all_sections if section.blocks],
        checks=[beats, *checks, gaps],
        facts={
            "shipped": evidence.final.chosen.name,
            "tested_on": splits.describe(settings.split),
            "rows_read": len(evidence.data) + evidence.unlabelled,
            "rows_used": len(evidence.data),
            "rows_tested": len(evidence.rows),
            **facts,
        },
        outer_folds=evidence.outer_folds,
    )


def _scope(evidence: Evidence, settings: Settings) -> list[str]:
    tested = f"The score comes from {len(evidence.rows):,} {splits.describe(settings.split)}."
    tested += splits.if_few(evidence.resampler, settings.split)
    if not evidence.unlabelled:
        return [tested]
    uneven = [n for f in evidence.data.findings if f.id == "selective_labels" for n in f.columns]
    caveat = f" Who has a label depends on {listed(uneven, 3)}, so others may fare worse."
    return [
        tested,
        f"{evidence.unlabelled:,} rows have no label and were not scored. The score holds for rows "
        f"like the {len(evidence.data):,} labelled ones.{caveat if uneven else ''}",
    ]


def _choice(evidence: Evidence, settings: Settings) -> str:
    name = evidence.final.chosen.name
    ships = f"What ships is {evidence.final.chosen.about or name}, refit on all rows"
    if settings.explainable:
        return f"{ships}, because the model must be readable."
    if name == evidence.final.rungs[1].name and len(evidence.final.rungs) > 2:
        return f"{ships}: nothing more complex was clearly better."
    return f"{ships}."


def _care(evidence: Evidence, settings: Settings, honest: Score) -> list[str]:
    label, shortcuts = evidence.task.metrics[0].label, evidence.shortcuts
    held = {n: why for n, why in evidence.data.left_out.items() if settings.left_out.get(n) == why}
    sentences, score = [], shortcuts.get("with_left_out")
    if held:
        names = listed(f"{name} ({why})" for name, why in held.items())
        with_it = (
            f" With {'them' if len(held) > 1 else 'it'}, {label} would be {figure(score.value)}."
            if score
            else ""
        )
        sentences.append(f"Left out: {names}.{with_it}")
    if (naive := shortcuts.get("naive")) and (settings.split.columns or not score):
        lead = naive.value - honest.value
        if lead * (1 if naive.direction == "higher" else -1) > 0:
            claim = f"{label} {figure(naive.value)}"
            sentences.append(f"A random split with every column would have claimed {claim}.")
    return sentences


def _ladder(
    evidence: Evidence, baselines: dict[str, dict[str, Score]], whole: Score, measures: Grid
) -> Section:
    headline = evidence.task.metrics[0]
    scores = {name: found[headline.name] for name, found in baselines.items()}
    about = {rung.name: rung.about for rung in evidence.final.rungs}
    plot = ladder_plot(scores | {CHOSEN: whole}, about, headline)
    return Section("How good is it?", [plot, measures])


def _shortcuts(evidence: Evidence, honest: Score) -> list[Section]:
    if not evidence.shortcuts:
        return []
    scores = {SHORTCUTS[name]: score for name, score in evidence.shortcuts.items()}
    caption = "Only the honest setup tests the model as it will be used. Count on no other."
    plot = plots.intervals(
        caption, scores | {"Honest": honest}, evidence.task.metrics[0].label, "Honest"
    )
    return [Section("What the care was worth", [plot])]
