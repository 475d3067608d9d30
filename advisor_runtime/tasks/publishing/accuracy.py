"""Diagnostic accuracy: the ROC curve, predictive values, and calibration as two numbers."""

from typing import Any

import numpy as np

from advisor_runtime.metrics.classification import npv, roc_auc, specificity
from advisor_runtime.metrics.metric import Score, figure
from advisor_runtime.metrics.ratios import share
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.task import EstimatorTask
from advisor_runtime.reporting.result import Evidence, Grid, Plot, Section
from advisor_runtime.tasks.classification.calibration import (
    calibration_intercept,
    calibration_slope,
)
from advisor_runtime.utils.arrays import Floats, Mask

from .risks import Risks

POINTS = 200  # of the ROC curve
RATES = "Sensitivity", "Specificity", "PPV", "NPV"


def diagnostic_accuracy(cv: CrossValidation[EstimatorTask], risks: Risks) -> Evidence:
    """How well held-out risks part those with the event from those without."""
    resampler, y, risk = risks.known
    area, intercept = resampler.score(roc_auc, y, risk), calibration_intercept(*risks.known)
    metrics = {"calibration_intercept": intercept}
    summary = [
        ["Area under the ROC curve", area, "1"],
        [
            "Calibration slope",
            calibration_slope(*risks.known),
            "1; below it, risks are too extreme",
        ],
        ["Calibration intercept", intercept, "0; below it, risks are too high"],
    ]
    about = f"The outcome is {risks.event}, in the test rows taken together."
    if risks.threshold is None:
        metrics["roc_auc_at_horizon"] = area
        about += " Cases that were lost from view sooner are stood in for by those that were not."
    else:
        metrics |= cv.scores([specificity, npv])
    by_threshold = [
        [threshold_label(risks, cut), *map(_percent, _rates(risks, risk >= cut))]
        for cut in risks.thresholds
    ]
    cuts, sensitivity, false_alarms = roc_curve(y, risk, resampler.sampling)
    points = np.column_stack([cuts, sensitivity, 1 - false_alarms])[1:]
    blocks: list[str | Grid | Plot] = [
        about,
        Grid(["Measure", "Value (95% interval)", "Ideal"], summary, name="accuracy"),
        _plot(risks, sensitivity, false_alarms, area),
        Grid(
            ["Threshold", "Sensitivity", "Specificity"],
            [[f"{value:.6g}" for value in point] for point in points],
            name="roc-curve",
            folded="The points of the curve",
        ),
        "A row is flagged if its risk is at or above the threshold. PPV is the share of the "
        "flagged that have the outcome, and NPV the share of the others that do not.",
        Grid(
            ["Threshold", *(f"{rate} (%)" for rate in RATES)],
            by_threshold,
            name="accuracy-by-threshold",
        ),
    ]
    return Evidence(
        metrics={name: score for name, score in metrics.items() if np.isfinite(score.value)},
        sections=[Section("ROC curve, predictive values and calibration", blocks)],
    )


def threshold_label(risks: Risks, threshold: float) -> str:
    """A threshold in percent, which says if it is the project's."""
    return f"{100 * threshold:.3g}%{' (in use)' if threshold == risks.threshold else ''}"


def roc_curve(y: Floats, risk: Floats, weights: Floats) -> tuple[Floats, Floats, Floats]:
    """Thresholds from the highest, with the share of the yeses and of the noes that each flags."""
    # The yeses get thresholds of their own, or a rare outcome would have only a few.
    steps = np.linspace(0, 1, POINTS // 2 + 1)
    cuts = np.unique([np.quantile(risk[y == side], steps, method="lower") for side in (0, 1)])
    bins = np.searchsorted(cuts, risk, side="right") - 1
    yes, no = (np.bincount(bins, weights * side, len(cuts))[::-1].cumsum() for side in (y, 1 - y))
    return np.append(np.inf, cuts[::-1]), np.append(0, yes / yes[-1]), np.append(0, no / no[-1])


def _rates(risks: Risks, flagged: Mask) -> list[Score]:
    resampler, y, _ = risks.known
    hits, passes = y * flagged, (1 - y) * ~flagged
    pairs = (hits, y), (passes, 1 - y), (hits, flagged), (passes, ~flagged)
    return [share(resampler, part, whole.astype(float)) for part, whole in pairs]


def _percent(score: Score) -> str:
    if score.low is None or score.high is None:
        return figure(100 * score.value, 50)
    return f"{100 * score.value:.1f} ({100 * score.low:.1f} to {100 * score.high:.1f})"


def _plot(risks: Risks, sensitivity: Floats, false_alarms: Floats, area: Score) -> Plot:
    def draw(axes: Any) -> None:
        axes.plot([0, 1], [0, 1], ":", color="grey")
        axes.plot(false_alarms, sensitivity, label=f"AUC {area}")
        if risks.threshold is not None:
            caught, cleared, *_ = _rates(risks, risks.known[2] >= risks.threshold)
            label = f"Threshold {threshold_label(risks, risks.threshold)}"
            axes.plot(1 - cleared.value, caught.value, "o", label=label)
        axes.set(xlabel="1 - specificity", ylabel="Sensitivity", aspect="equal")
        axes.legend(loc="lower right")

    return Plot("The ROC curve. The dotted line is a coin toss.", draw, 4.4, name="roc-curve")
