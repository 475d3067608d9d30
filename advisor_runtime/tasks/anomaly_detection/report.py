"""The anomaly report: the verdict, the oddest rows, and what moving the threshold would do."""

from typing import Any

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data
from advisor_runtime.metrics.metric import Score
from advisor_runtime.reporting.plots import ORANGE, intervals
from advisor_runtime.reporting.result import Check, Grid, Plot, Section
from advisor_runtime.tasks.unsupervised.rows import where
from advisor_runtime.utils.arrays import Floats, Mask

from .threshold import HeldOut, Threshold, by_budget

LISTED, ALIKE = 15, 3  # alerts in the report, and of those, with one reason
BUDGETS = (0.001, 0.005, 0.01, 0.02, 0.05, 0.1)


def verdict(
    metrics: dict[str, Score], held: HeldOut, found: pl.DataFrame, threshold: Threshold
) -> tuple[list[str], Check]:
    """Lead with what the labels show or, without any, with what cannot be known."""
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
    auc, compared = metrics["roc_auc"], "a normal" if (held.labels == 0).any() else "an unlabelled"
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


def oddest(data: Data, found: pl.DataFrame) -> Section:
    """The highest-scoring alerts, with few of each reason, so that one kind cannot hide others."""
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
    return Section("The oddest rows", [guide, table] if lines else ["No row is flagged."])


def the_line(scores: Floats, labels: Floats, ordinary: Mask, threshold: Threshold) -> Section:
    """The final model's scores, and roughly what other budgets would do."""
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
        for budget in BUDGETS
        if budget * ordinary.sum() >= 1
    ]
    guide = (
        f"The threshold is {threshold.value:.2f}, set {threshold.because}. To move it, set "
        "`alert_budget`: the share of ordinary rows that people have time to review. The table is "
        "a rough guide, since it includes rows that the model learned from."
    )
    plot = Plot("A typical row scores 0. Rows to the right of the dotted line are flagged.", draw)
    table = Grid(list(rows[0]), [list(row.values()) for row in rows])
    return Section("Where the line is drawn", [guide, plot, table])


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


def side_by_side(ranked: dict[str, dict[str, Score]], shipped: str) -> Section:
    """The detectors against the labels."""
    guide = (
        "The forest finds rows that stand alone, and reconstruction finds rows that break the "
        f"usual links between columns. This project uses the {shipped}, and the labels played no "
        "part in that choice. If you now change `detector`, confirm it on new labels."
    )
    aucs = {name: scores["roc_auc"] for name, scores in ranked.items()}
    plot = intervals("Lines are 95% intervals.", aucs, "AUC; 0.5 is a coin toss", shipped)
    return Section("The detectors", [guide, plot])
