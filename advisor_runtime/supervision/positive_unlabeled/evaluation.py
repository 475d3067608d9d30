"""Scores that allow for unmarked yeses, and the parts of the report that rest on them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from advisor_runtime.columns.reader import as_codes
from advisor_runtime.data.dataset import Data
from advisor_runtime.data_checks.view import clearly_explained, group_means
from advisor_runtime.metrics.classification import roc_auc
from advisor_runtime.metrics.metric import Formula, Metric, Score, mean_of
from advisor_runtime.reporting.result import Check, Grid, Plot, Section
from advisor_runtime.supervision.wrapped import NO_WORSE
from advisor_runtime.tasks.classification.binary import AT_THRESHOLD
from advisor_runtime.tasks.supervised.evaluation import Evidence
from advisor_runtime.tasks.supervised.probabilities import YesNo
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import listed

from .class_prior import MIN_VERIFIED, Basis, Knowns
from .settings import Settings

PLAUSIBLE = "prevalence-plausible"
MARKED_SHARES = [1, 0.8, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1]
RAW_AUC = Metric("", "", "", "higher", roc_auc, ranks=True)


def _a_share(formula: Formula) -> Formula:
    """Noise in the stand-in for the truth can carry an estimate past what is possible."""
    return lambda y, predicted, weights: formula(y, predicted, weights).clip(0, 1)


AUC = Metric(
    "roc_auc",
    "Corrected AUC",
    "How often a yes, marked or not, is ranked above a no; 0.5 is a coin toss.",
    "higher",
    _a_share(roc_auc),
    ranks=True,
)
LEAST_AUC = replace(
    AUC,
    label="Uncorrected AUC",
    meaning="How often a marked row is ranked above an unmarked one. It understates the real AUC.",
)
BRIER = Metric(
    "brier",
    "Corrected Brier score",
    "The squared error of the risks; 0 is perfect.",
    "lower",
    _a_share(mean_of(lambda y, p: y * (1 - p) ** 2 + (1 - y) * p**2)),
)
PRECISION, RECALL = (replace(m, formula=_a_share(m.formula)) for m in AT_THRESHOLD[:2])
ESTIMATED = [replace(m, label=f"Estimated {m.name}") for m in (PRECISION, RECALL)]
VERIFIED = [
    PRECISION,
    replace(RECALL, name="sensitivity", label="Sensitivity"),
    Metric(
        "specificity",
        "Specificity",
        "The share of noes that are not flagged.",
        "higher",
        lambda y, d, w: RECALL.formula(1 - y, 1 - d, w),
    ),
]


class Shuffled(YesNo):
    """The error by which columns are ranked, which a stand-in for the truth must not blow up."""

    def loss(self, y: Floats, predicted: Floats) -> Floats:
        return np.asarray((y.clip(0, 1) - predicted) ** 2)


def corrected(evidence: Evidence, knowns: Knowns) -> tuple[Evidence, Basis]:
    """The evidence about marks, restated as evidence about yeses."""
    y, basis = knowns.truth(evidence)
    metrics = [LEAST_AUC] if basis == "marks" else [AUC, BRIER]
    # A rank has no level, so give it that of the marks, or each subgroup would seem overrated.
    scale = y.mean() / evidence.predicted.mean() if basis == "marks" else 1
    task = replace(evidence.task, objective=Shuffled(), metrics=metrics)
    return replace(evidence, task=task, y=y, predicted=scale * evidence.predicted), basis


def rests_on(basis: Basis, knowns: Knowns, evidence: Evidence, settings: Settings) -> str:
    """What the scores take on trust."""
    count = int((~np.isnan(knowns.verified[evidence.rows])).sum())
    if basis == "verified":
        return f"The judge is the verified sample: {count:,} tested rows that a person checked."
    alike = f", apart from their {listed(settings.marked_by)}" if settings.marked_by else ""
    few = f" Only {count} tested rows are verified; {MIN_VERIFIED} would do." * bool(
        settings.verified
    )
    return (
        f"The scores assume that marked yeses are like unmarked ones{alike}. If the obvious cases "
        f"get marked, they are too high. Only a checked random sample can tell: run `review`.{few}"
    )


def uneven_marks(data: Data, knowns: Knowns, settings: Settings) -> Iterator[str]:
    """Warn of a site that marks far more rows than another, since the data cannot say why."""
    sites = [f.columns[0] for f in data.findings if f.id == "site_shift"]
    for name in dict.fromkeys(filter(None, [settings.split.site, *sites])):
        groups = as_codes(data.table, [name], data.cased).to_numpy().astype(np.int64)
        if name not in settings.marked_by and clearly_explained(groups, knowns.marks, 0.02):
            rates = group_means(groups, knowns.marks)
            yield (
                f"The share of rows marked runs from {rates.min():.0%} to {rates.max():.0%} by "
                f"{name}. If that is because some check more than others, the model is learning "
                f"that habit and its scores are too high: set marked_by: [{name}]."
            )


def at_threshold(
    evidence: Evidence, basis: Basis, threshold: float
) -> tuple[dict[str, Score], Section]:
    """Only a verified sample earns the words sensitivity and specificity."""
    flagged = (evidence.predicted >= threshold).astype(float)
    metrics = VERIFIED if basis == "verified" else ESTIMATED
    scores = {m.name: evidence.resampler.score(m, evidence.y, flagged) for m in metrics}
    rows = [[m.label, scores[m.name], m.meaning] for m in metrics]
    about = f"Flagging risks of {threshold:.1%} or more takes in {flagged.mean():.1%} of rows."
    grid = Grid(["Measure", "Value (95% interval)", "Meaning"], rows)
    return scores, Section("Errors at the threshold", [about, grid])


def highest_prevalence(evidence: Evidence, knowns: Knowns) -> float:
    """If a share `a` of the unmarked are yeses, no model's AUC on the marks can pass 1 - a / 2."""
    marked = float((evened := knowns.evened(evidence)).mean())
    auc = evidence.resampler.score(RAW_AUC, evened, evidence.predicted)
    return marked + (1 - marked) * float(np.clip(2 * (1 - (auc.low or 0)), 0, 1))


def over_prevalence(evidence: Evidence, knowns: Knowns) -> Section:
    """The marks cannot fix the prevalence, so show what each possible one would mean."""
    marked = float((evened := knowns.evened(evidence)).mean())
    top = (evidence.predicted >= np.quantile(evidence.predicted, 0.9)).astype(float)
    aucs, most = {}, min(highest_prevalence(evidence, knowns), 0.95)
    rows: list[list[object]] = []
    for share in (share for share in MARKED_SHARES if marked / share <= most or share == 1):
        y = evened / share
        aucs[100 * marked / share] = auc = evidence.resampler.score(AUC, y, evidence.predicted)
        rows.append([f"{marked / share:.1%}", f"{share:.0%}", auc, f"{PRECISION(y, top):.0%}"])

    def draw(axes: Any) -> None:
        ends = np.array([[s.low or s.value, s.high or s.value] for s in aucs.values()])
        axes.fill_between(list(aucs), *ends.reshape(-1, 2).T, alpha=0.2)
        axes.plot(list(aucs), [score.value for score in aucs.values()], "o-")
        if knowns.prevalence:
            axes.axvline(100 * knowns.prevalence, linestyle=":", color="grey")
        axes.set(xlabel="Share of rows that are truly a yes (%)", ylabel="Corrected AUC")

    caught = evidence.by_rung["blank_as_no"][knowns.marks[evidence.rows] == 1].mean()
    hint = (
        f"The marks allow any prevalence from {marked:.1%} to {most:.1%}. "
        f"Elkan and Noto's estimate is {min(marked / caught, 1):.1%}. It runs "
        "high unless yeses and noes are easy to tell apart, so nothing here relies on it."
    )
    header = ["If the prevalence is", "Yeses marked", "Corrected AUC", "Yeses in the top tenth"]
    dotted = " The dotted line is the prevalence in use." * bool(knowns.prevalence)
    plot = Plot(f"The band is the 95% interval.{dotted}", draw, 2.6)
    return Section("What the prevalence changes", [plot, Grid(header, rows), hint])


def plausible(evidence: Evidence, knowns: Knowns) -> Check:
    """The data cannot confirm a stated prevalence, but it can refute one."""
    stated, measured, marked = knowns.stated, knowns.measured, knowns.marks.mean()
    if stated is None:
        return Check(PLAUSIBLE, "skip", "No `prevalence` is stated.")
    claim = f"The stated prevalence is {stated:.1%}"
    if stated < marked:
        fix = "so it was not used. Give the share of yeses among the rows of this file"
        return Check(PLAUSIBLE, "fail", f"{claim}, but {marked:.1%} of rows are marked, {fix}.")
    if measured:
        low, high = measured.low or 0, measured.high or 1
        found = f"{claim}; the verified sample puts it from {low:.1%} to {high:.1%}."
        return Check.of(PLAUSIBLE, low <= stated <= high, found)
    most = highest_prevalence(evidence, knowns)
    found = f"{claim}. Above {most:.1%}, the marks would not stand out as clearly as they do."
    return Check.of(PLAUSIBLE, stated <= most, found)


def no_worse(evidence: Evidence) -> Check:
    """Rescaling cannot harm the ranking, but a method that learns afresh can."""
    plain = evidence.by_rung["blank_as_no"]
    gain = evidence.resampler.gain(RAW_AUC, evidence.y, evidence.predicted, plain)
    low, high = gain.low or 0, gain.high or 0
    text = f"Against reading blanks as no, AUC changes by {low:+z.3f} to {high:+z.3f}."
    return Check.of(NO_WORSE, high > -0.01, text)
