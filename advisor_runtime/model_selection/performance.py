"""What every cross-validated model reports: its scores, its lead over a guess, and their scope."""

from collections.abc import Mapping

import numpy as np

from advisor_runtime.metrics.metric import Metric, Score, figure
from advisor_runtime.metrics.scorers import ScorerMetric
from advisor_runtime.reporting import plots
from advisor_runtime.reporting.result import Evidence, Grid, Plot, Section
from advisor_runtime.utils.errors import InputError, listed

from . import splits
from .cross_validation import CrossValidation
from .held_out import held_out
from .next_period import AHEAD
from .selection import BASELINE, CHOSEN
from .settings import SupervisedSettings
from .task import EstimatorTask, Task

FAIRLY = "in each test, the model was picked without seeing the test rows"
NEXT = "next period"
TOO_GOOD = "So high a score is rare. Confirm that every input is known before the outcome is."


def performance(cv: CrossValidation[Task], guess: str = "guessing") -> Evidence:
    """Every metric, each candidate's score, and whether the model beats the trivial `guess`."""
    task, headline = cv.task, cv.headline
    scores = cv.scores(task.metrics)
    if not np.isfinite(scores[headline.name].value) and not task.data.fixed_split:
        raise InputError(
            f"{headline.label} cannot be computed on the test rows "
            f"({splits.describe(task.settings.split)}), as happens when each fold has one outcome. "
            "Add rows, or change `split` in the spec."
        )
    baselines = {name: cv.scores(task.metrics[:2], name) for name in cv.names}
    lead = cv.compare(BASELINE, metric=headline)
    opening = "beats" if lead.better else "is not clearly better than"
    answer = (
        f"The model {opening} a trivial guess: {headline.label} {scores[headline.name]}, where "
        f"{guess} gives {figure(baselines[BASELINE][headline.name].value)}."
    )
    plot = candidates_plot(
        {name: cv.score(headline, name) for name in [*cv.names, CHOSEN]},
        {each.name: each.description for each in cv.final.candidates},
        headline,
    )
    table = metrics_table(task.metrics, scores)
    return Evidence(
        verdict=[answer, *_never_moving(cv)],
        metrics=scores,
        headline=headline.name,
        baselines=baselines,
        sections=[
            Section("How good is it?", [table] if cv.frozen else [plot, table]),
            *_over_time(cv),
        ],
        checks=[lead.superiority()],
        facts={"shipped": cv.selected, "rows_used": len(task.data), "rows_tested": len(cv.rows)},
        outer_folds=cv.outer_folds,
        held_out=held_out(cv),
    )


def _over_time(cv: CrossValidation[Task]) -> list[Section]:
    outlook, time = cv.outlook(cv.headline), cv.task.settings.split.time or ""
    if not (cv.periods and outlook.by_period):
        return []
    times = (cv.tested.table[time].gather(rows) for rows in cv.periods.rows)
    starts = (str(each.min()).removesuffix(" 00:00:00").removesuffix(".0") for each in times)
    scores = {f"from {start}": s for start, s in zip(starts, outlook.by_period, strict=True)}
    scores |= {"all of these": outlook.pooled, NEXT: outlook.expected}
    caption = (
        f"Each period of {time} was scored by a model that learned only from earlier rows. "
        f'"{NEXT}" is the reported score, for about {AHEAD * len(cv.task.data):,.0f} more rows.'
    )
    plot = plots.intervals(caption, scores, cv.headline.label, NEXT)
    return [Section("Does it hold over time?", [plot])]


def _next_period(cv: CrossValidation[Task]) -> str:
    outlook = cv.outlook(cv.headline)
    if not outlook.by_period:
        return ""
    if not outlook.moving:
        return " Its interval is for the period that comes next, and allows for change over time."
    values = ", ".join(figure(score.value) for score in outlook.by_period)
    return (
        f" Period by period, {cv.headline.label} was {values}, and over all of them "
        f"{figure(outlook.pooled.value)}. The reported scores carry that forward to the period "
        "that comes next; other figures describe the test rows."
    )


def _never_moving(cv: CrossValidation[Task]) -> list[str]:
    """A scorer that looks for a class by its name finds none, and says nothing of that."""
    names = [
        metric.name
        for metric in cv.task.metrics
        if isinstance(metric, ScorerMetric) and cv.score(metric).low == cv.score(metric).high
        if cv.score(metric) == cv.score(metric, BASELINE)
    ]
    if not names:
        return []
    return [
        f"{listed(names)} is the same for the model and for a guess, on every resample. Metrics "
        "are given classes as 0, 1 and so on, and not by name."
    ]


def head_to_head(cv: CrossValidation[Task], ours: str, rival: str) -> Evidence:
    """One candidate's lead over a simpler one in the headline, as the score `OURS_gain`."""
    if not {ours, rival} <= set(cv.names):
        return Evidence()
    lead = cv.compare(rival, ours, cv.headline)
    sentence = lead.sentence(cv.final[ours].description)
    if cv.selected == ours and not lead.better:
        sentence += " It ships because it led within the training data, and the test has no say."
    return Evidence(verdict=[sentence], metrics={f"{ours}_gain": lead.gain})


def scope(
    cv: CrossValidation[Task], tested_on: str | None = None, refit: str = "refit on all rows"
) -> Evidence:
    """Which rows the score holds for, and what ships."""
    task, split = cv.task, cv.task.settings.split
    if cv.frozen:
        return Evidence(verdict=[f"The score comes from the {len(cv.rows):,} labelled rows given."])
    tested_on = tested_on or splits.describe(split)
    verdict = [
        f"The score comes from {len(cv.rows):,} {tested_on}.{splits.if_few(cv.resampler, split)}"
        + _next_period(cv)
    ]
    unlabelled = len(task.unlabelled or ()) if isinstance(task, EstimatorTask) else 0
    if unlabelled:
        findings = task.data.findings
        uneven = [name for f in findings if f.id == "selective_labels" for name in f.columns]
        caveat = f" Who has a label depends on {listed(uneven, 3)}, so others may fare worse."
        verdict.append(
            f"{unlabelled:,} rows have no label and were not scored. The score holds for rows "
            f"like the {len(task.data):,} labelled ones.{caveat if uneven else ''}"
        )
    verdict.append(f"What ships is {cv.final.chosen.description}, {refit}{_why(cv)}.")
    if cv.headline.direction == "higher" and 0.995 < cv.score(cv.headline).value <= 1:
        verdict.append(TOO_GOOD)
    facts = {"tested_on": tested_on, "rows_read": len(task.data) + unlabelled}
    if (outlook := cv.outlook(cv.headline)).by_period:
        facts["headline_by_period"] = [score.value for score in outlook.by_period]
        facts["headline_on_test_rows"] = outlook.pooled.value
    return Evidence(verdict=verdict, facts=facts)


def _why(cv: CrossValidation[Task]) -> str:
    settings = cv.task.settings
    if isinstance(settings, SupervisedSettings) and settings.explainable:
        return ", because the model must be readable"
    deployable = [each.name for each in cv.final.candidates if each.deployable]
    simplest = deployable[:1] == [cv.selected] and len(deployable) > 1
    return ": nothing more complex was clearly better" if simplest else ""


def metrics_table(metrics: list[Metric], scores: Mapping[str, Score]) -> Grid:
    """Each metric with its score and its meaning."""
    rows = [[metric.label, scores[metric.name], metric.meaning] for metric in metrics]
    return Grid(["Measure", "Value (95% interval)", "Meaning"], rows)


def candidates_plot(
    scores: Mapping[str, Score], about: Mapping[str, str], metric: Metric, how: str = FAIRLY
) -> Plot:
    """Each candidate's score beside the reported one, `CHOSEN`. `how` says how each test chose."""
    key = "; ".join(f"{name}: {about[name]}" for name in scores if about.get(name))
    axis = f"{metric.label} ({metric.direction} is better), with 95% interval"
    return plots.intervals(
        f'"{CHOSEN}" is the reported score: {how}.\n{key}.', scores, axis, CHOSEN
    )
