"""The anomaly report: the verdict, the oddest rows, and what moving the threshold would do."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.metrics.metric import Score
from advisor_runtime.model_selection.splits import describe
from advisor_runtime.reporting.plots import ORANGE, intervals
from advisor_runtime.reporting.result import Check, Evidence, Grid, Plot, Section
from advisor_runtime.tasks.unsupervised.rows import sample_note, where
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import listed

from .evaluation import Alerts
from .threshold import by_budget

LISTED, ALIKE = 15, 3  # alerts in the report, and of those, with one reason


def planted_faults(alerts: Alerts, min_auc: float = 0.8) -> Evidence:
    """A test that needs no labels: obvious faults must outscore the rows they were put in."""
    aucs = alerts.planted_aucs()
    auc = aucs.pop(alerts.model.name)
    evidence = (
        f"Held-out rows given one wild cell outscore untouched ones {auc:.0%} of the time; "
        f"{min_auc:.0%} is needed. Real anomalies may be subtler."
    )
    return Evidence(
        baselines={name: {"planted_auc": Score(value)} for name, value in aucs.items()},
        checks=[Check.of("finds-planted", auc >= min_auc, evidence)],
        facts={"planted_auc": round(auc, 4)},
    )


def detection_quality(alerts: Alerts) -> Evidence:
    """The alert rate on held-out rows and, with labels, how many anomalies are found."""
    model, scores = alerts.model, alerts.scores
    metrics = alerts.at_threshold() | scores[model.name] if scores else {}
    metrics["alert_rate"] = alerts.alert_rate
    verdict, known = _verdict(metrics, alerts)
    headline = alerts.cv.headline.name if alerts.knows_normal else "roc_auc"
    return Evidence(
        verdict=verdict,
        metrics=metrics,
        headline=headline if scores else None,
        no_headline_because=None if scores else known.evidence,
        baselines={name: found for name, found in scores.items() if name != model.name},
        checks=[_within_budget(metrics["alert_rate"], model.threshold.budget), known],
        facts={
            "shipped": model.name,
            "threshold": model.threshold.value,
            "threshold_set": model.threshold.because,
        },
        outer_folds=alerts.cv.outer_folds,
    )


def _within_budget(rate: Score, budget: float | None) -> Check:
    if budget is None:
        return Check("alert-rate", "skip", "The labels set the threshold, not a budget.")
    evidence = (
        f"{rate.value:.1%} of held-out ordinary rows were flagged; the budget is {budget:.1%}. "
        "It fails if clearly over twice that."
    )
    return Check.of("alert-rate", (rate.low or 0) <= 2 * budget, evidence)


def _verdict(metrics: dict[str, Score], alerts: Alerts) -> tuple[list[str], Check]:
    """Lead with what the labels show or, without any, with what cannot be known."""
    found, threshold = alerts.found, alerts.model.threshold
    flags = f"It flags {found['prediction'].sum():,} of {len(found):,} rows as unusual."
    line = (
        f"The threshold is set {threshold.because}. In a test on ordinary rows that it never saw, "
        f"it flagged {metrics['alert_rate'].value:.1%}."
    )
    if "roc_auc" not in metrics:
        why = (
            "Without labelled anomalies to test on, nobody can say how many alerts are right or "
            "how much is missed. Review the oddest rows, and give the verdicts as `target`."
        )
        return [flags, line, why], Check.pending("finds-known", why)
    auc, compared = metrics["roc_auc"], "a normal" if alerts.knows_normal else "an unlabelled"
    works = (auc.low or 0) > 0.5
    evidence = (
        f"On rows it never saw, it scores a known anomaly above {compared} row {auc.value:.0%} of "
        f"the time: AUC {auc}."
    )
    caught = f"It catches {metrics['recall'].value:.0%} of the known anomalies"
    if "precision" in metrics:
        caught += f", and {metrics['precision'].value:.0%} of its alerts on labelled rows are right"
    doubt = "It does no better than chance: the known anomalies do not look unusual to it."
    lines = [f"{caught}." if works else doubt, evidence, f"{flags} {line}"]
    return lines, Check.of("finds-known", works, evidence)


def oddest_rows(alerts: Alerts) -> Evidence:
    """The highest-scoring alerts, with few of each reason, so that one kind cannot hide others."""
    data, found = alerts.task.all_rows.data, alerts.found
    top = (
        found.select(where(data).alias(ROW), "score", "reason")
        .drop_nulls("reason")
        .sort("score", descending=True, maintain_order=True)
        .with_columns(pl.len().over("reason"))
    )
    if not data.of_kind("image", "text", "array"):  # their reasons all read alike
        top = top.filter(pl.int_range(pl.len()).over("reason") < ALIKE)
    lines = [[row, f"{score:.1f}", why, f"{n:,}"] for row, score, why, n in top.head(LISTED).rows()]
    guide = (
        'Unusual is not the same as bad. "Out of line" means that a value is ordinary alone, but '
        "not beside the row's other values. Only the top few with each reason are shown; `predict` "
        "gives them all. If a harmless column causes most alerts, name it in `exclude`."
    )
    place = "Picture" if data.of_kind("image") else "Row of the file"
    table = Grid([place, "Score", "Why", "Alerts with this reason"], lines)
    section = Section("The oddest rows", [guide, table] if lines else ["No row is flagged."])
    return Evidence(sections=[section])


def threshold_table(alerts: Alerts, budgets: Sequence[float]) -> Evidence:
    """The final model's scores, and roughly what other budgets would do."""
    scores, threshold = alerts.found["score"].to_numpy(), alerts.model.threshold
    labels, ordinary = alerts.task.all_rows.labels, alerts.task.all_rows.ordinary
    known = labels == 1

    def draw(axes: Any) -> None:
        edges = np.histogram_bin_edges(scores, 50)
        axes.hist(scores[~known], edges, log=True, label="Other rows")
        if known.any():
            axes.hist(scores[known], edges, alpha=0.7, color=ORANGE, label="Known anomalies")
            axes.legend()
        axes.axvline(threshold.value, linestyle=":", color="black")
        axes.set(xlabel="Score", ylabel="Rows (log scale)")
        axes.yaxis.set_major_formatter("{x:,g}")
        axes.minorticks_off()

    rows = [
        _at_budget(budget, by_budget(scores[ordinary], budget).value, scores, labels)
        for budget in budgets
        if budget * ordinary.sum() >= 1
    ]
    guide = (
        f"The threshold is {threshold.value:.2f}, set {threshold.because}. To move it, set "
        "`alert_budget`: the share of ordinary rows that people have time to review. The table is "
        "a rough guide, since it includes rows that the model learned from."
    )
    plot = Plot("A typical row scores 0. Rows to the right of the dotted line are flagged.", draw)
    tables = [Grid(list(rows[0]), [list(row.values()) for row in rows])] if rows else []
    return Evidence(sections=[Section("Where the line is drawn", [guide, plot, *tables])])


def _at_budget(budget: float, line: float, scores: Floats, labels: Floats) -> dict[str, str]:
    flagged = scores > line
    row = {
        "alert_budget": f"{budget:g}",
        "Threshold": f"{line:.2f}",
        "Alerts": f"{flagged.sum():,}",
    }
    if (labels == 1).any():
        row["Anomalies caught"] = f"{flagged[labels == 1].mean():.0%}"
        if (labels == 0).any():
            judged = labels[flagged & ~np.isnan(labels)]
            row["Right, of labelled alerts"] = f"{judged.mean():.0%}" if len(judged) else ""
    return row


def detectors_compared(alerts: Alerts) -> Evidence:
    """The detectors against the labels, if there are any."""
    if not alerts.scores:
        return Evidence()
    shipped, library = alerts.model.name, alerts.cv.search.library
    about = [f"{n}: {library[n].description}." for n in alerts.scores if library[n].description]
    guide = (
        f"This project uses the {shipped}, and the labels played no part in that choice. If you "
        "now change `detector`, confirm it on new labels."
    )
    aucs = {name: scores["roc_auc"] for name, scores in alerts.scores.items()}
    caption = " ".join(["Lines are 95% intervals.", *about])
    plot = intervals(caption, aucs, "AUC; 0.5 is a coin toss", shipped)
    return Evidence(sections=[Section("The detectors", [guide, plot])])


def scope(alerts: Alerts) -> Evidence:
    """How the labels were read, and which columns and rows were used."""
    task = alerts.task
    verdict = [task.label_rule] if task.label_rule else []
    if seasons := alerts.model.among.representation.seasonal.seasons:
        verdict.append(f"It judges {listed(seasons)} against what is usual for the hour or day.")
    if ignored := [name for name in task.clocks if name not in alerts.model.context]:
        verdict.append(f"Dates are not inputs here, so it ignores {listed(ignored)}.")
    return Evidence(
        verdict=[*verdict, *sample_note(len(task.all_rows.data), task.rows_read)],
        facts={
            "tested_on": describe(task.settings.split),
            "rows_read": task.rows_read,
            "rows_used": int(task.all_rows.ordinary.sum()),
            "rows_tested": len(alerts.labels),
        },
    )
