"""What the report says of positive-unlabeled learning, and of the prevalence that it rests on."""

from dataclasses import replace
from typing import Any

import numpy as np

from advisor_runtime.metrics.classification import roc_auc
from advisor_runtime.metrics.metric import Score
from advisor_runtime.metrics.scorers import ScorerMetric
from advisor_runtime.model_selection.comparison import NO_WORSE, TOLERATED
from advisor_runtime.model_selection.objective import EncodedModel
from advisor_runtime.model_selection.performance import metrics_table
from advisor_runtime.reporting.result import Check, Evidence, Grid, Plot, Section
from advisor_runtime.tasks.classification.calibration import reliability
from advisor_runtime.tasks.supervised.coefficients import coefficients
from advisor_runtime.tasks.supervised.sample_size import sample_size
from advisor_runtime.utils.errors import listed

from .class_prior import MIN_VERIFIED
from .correction import CorrectedCV
from .estimators import BLANK_AS_NO
from .metrics import AUC, ESTIMATED, VERIFIED, uncorrected

PLAUSIBLE = "prevalence-plausible"
LABEL_FREQUENCIES = [1, 0.8, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1]


def assumptions(cv: CorrectedCV) -> Evidence:
    """What `score` means, and what the metrics take on trust."""
    task, prior = cv.task, cv.task.prior
    facts: dict[str, Any] = {
        "positive": task.classes[1],
        "events": int(prior.marks.sum()),
        "score_is": "risk" if prior.prevalence else "rank",
        "judged_by": cv.basis,
    }
    if prior.prevalence:
        facts["threshold"] = task.settings.threshold
    return Evidence(verdict=[_meaning(cv), _rests_on(cv)], facts=facts)


def _meaning(cv: CorrectedCV) -> str:
    prior = cv.task.prior
    marked = f"{prior.marks.mean():.1%} of rows are marked as a yes, and the rest are unknown."
    if prior.prevalence is None:
        return (
            f"{marked} `score` is a rank from 0 to 1 and not a probability, since the true share "
            "of yeses is not known; for a probability, set `prevalence`. Yeses hidden among the "
            "unmarked count as errors in the AUC, so the real one is higher."
        )
    return (
        f"{marked} With {prior.prevalence:.1%} truly a yes, `score` is the risk of being one. It "
        f"averages {cv.predictions().mean():.1%}, where reading blanks as no would give "
        f"{cv.predictions(BLANK_AS_NO).mean():.1%}."
    )


def _rests_on(cv: CorrectedCV) -> str:
    settings, count = cv.task.settings, cv.task.prior.count_verified(cv.rows)
    if cv.basis == "verified":
        return f"The judge is the verified sample: {count:,} tested rows that a person checked."
    alike = f", apart from their {listed(settings.marked_by)}" if settings.marked_by else ""
    sentence = (
        f"The scores assume that marked yeses are like unmarked ones{alike}. If the obvious cases "
        "get marked, they are too high. Only a checked random sample can tell: run `review`."
    )
    if settings.verified:
        sentence += f" Only {count} tested rows are verified; {MIN_VERIFIED} would do."
    return sentence


def uncorrected_scores(cv: CorrectedCV) -> Evidence:
    """The owner's metrics that cannot be corrected. Those of scikit-learn go by the marks."""
    given, scored = cv.on_marks.task.metrics, {metric.name for metric in cv.task.metrics}
    left = [metric for metric in given if metric.name not in scored]
    metrics = [uncorrected(metric) for metric in left if isinstance(metric, ScorerMetric)]
    scores = cv.on_marks.scores(metrics)
    blocks: list[str | Grid] = [metrics_table(metrics, scores)] if metrics else []
    if waiting := [metric.label for metric in left if metric.name not in scores]:
        blocks.append(f"Not scored without a `prevalence` or a verified sample: {listed(waiting)}.")
    return Evidence(metrics=scores, sections=[Section("Other measures", blocks)])


def risk_calibration(cv: CorrectedCV) -> Evidence:
    """The reliability diagram, where `score` is a risk."""
    if cv.basis == "marks":
        why = "`score` is a rank, which claims no probability."
        return Evidence(checks=[Check("calibration", "skip", why)])
    scores = {"mean_risk": Score(float(cv.predictions().mean()))}
    if measured := cv.task.prior.measured:
        scores["prevalence"] = measured
    plot, check = reliability(cv.resampler, cv.task.settings, cv.y, cv.predictions())
    estimated = "How often it happened is an estimate, since most rows were never checked."
    section = Section("Can the risks be believed?", [plot, estimated])
    return Evidence(metrics=scores, sections=[section], checks=[check])


def errors_at_threshold(cv: CorrectedCV) -> Evidence:
    """Only a verified sample earns the words sensitivity and specificity."""
    if cv.basis == "marks":
        return Evidence()
    metrics = VERIFIED if cv.basis == "verified" else ESTIMATED
    scores, threshold = cv.scores(metrics), cv.task.settings.threshold
    flagged = cv.task.decide(cv.predictions()).mean()
    about = f"Flagging risks of {threshold:.1%} or more takes in {flagged:.1%} of rows."
    section = Section("Errors at the threshold", [about, metrics_table(metrics, scores)])
    return Evidence(metrics=scores, sections=[section])


def over_prevalence(cv: CorrectedCV) -> Evidence:
    """The marks cannot fix the prevalence, so show what each possible one would mean."""
    prior, predicted, marked = cv.task.prior, cv.predictions(), float(cv.weighted_marks.mean())
    top = (predicted >= np.quantile(predicted, 0.9)).astype(float)
    highest = _highest_prevalence(cv)
    aucs, most = {}, min(highest, 0.95)
    rows: list[list[object]] = []
    for share in (share for share in LABEL_FREQUENCIES if marked / share <= most or share == 1):
        y = cv.weighted_marks / share
        aucs[100 * marked / share] = auc = cv.resampler.score(AUC, y, predicted)
        rows.append([f"{marked / share:.1%}", f"{share:.0%}", auc, f"{ESTIMATED[0](y, top):.0%}"])

    def draw(axes: Any) -> None:
        ends = np.array([[s.low or s.value, s.high or s.value] for s in aucs.values()])
        axes.fill_between(list(aucs), *ends.reshape(-1, 2).T, alpha=0.2)
        axes.plot(list(aucs), [score.value for score in aucs.values()], "o-")
        if prior.prevalence:
            axes.axvline(100 * prior.prevalence, linestyle=":", color="grey")
        axes.set(xlabel="Share of rows that are truly a yes (%)", ylabel="Corrected AUC")

    caught = cv.predictions(BLANK_AS_NO)[prior.marks[cv.rows] == 1].mean()
    hint = (
        f"The marks allow any prevalence from {marked:.1%} to {most:.1%}. "
        f"Elkan and Noto's estimate is {min(marked / caught, 1):.1%}. It runs "
        "high unless yeses and noes are easy to tell apart, so nothing here relies on it."
    )
    header = ["If the prevalence is", "Yeses marked", "Corrected AUC", "Yeses in the top tenth"]
    dotted = " The dotted line is the prevalence in use." if prior.prevalence else ""
    plot = Plot(f"The band is the 95% interval.{dotted}", draw, 2.6)
    section = Section("What the prevalence changes", [plot, Grid(header, rows), hint])
    return Evidence(sections=[section], checks=[_plausible(cv, highest)])


def _highest_prevalence(cv: CorrectedCV) -> float:
    """If a share `a` of the unmarked are yeses, no model's AUC on the marks can pass 1 - a / 2."""
    marked = float(cv.weighted_marks.mean())
    auc = cv.resampler.score(roc_auc, cv.weighted_marks, cv.predictions())
    return marked + (1 - marked) * float(np.clip(2 * (1 - (auc.low or 0)), 0, 1))


def _plausible(cv: CorrectedCV, most: float) -> Check:
    """The data cannot confirm a stated prevalence, but it can refute one."""
    prior = cv.task.prior
    stated, measured, marked = prior.stated, prior.measured, prior.marks.mean()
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
    found = f"{claim}. Above {most:.1%}, the marks would not stand out as clearly as they do."
    return Check.of(PLAUSIBLE, stated <= most, found)


def against_blank_as_no(cv: CorrectedCV) -> Evidence:
    """Rescaling cannot harm the ranking, but a method that learns afresh can."""
    comparison = replace(cv.compare(BLANK_AS_NO, metric=roc_auc), rival="reading blanks as no")
    passed = (comparison.gain.high or 0) >= -TOLERATED
    return Evidence(
        checks=[Check.of(NO_WORSE, passed, comparison.sentence("what the tests chose"))]
    )


def risk_coefficients(cv: CorrectedCV) -> Evidence:
    """Write the model out, unless its weights are on splines, where they say nothing."""
    model = cv.final.chosen.raw.model
    curved = isinstance(model, EncodedModel) and model.style == "splines"
    return Evidence() if curved else coefficients(cv)


def enough_marks(cv: CorrectedCV) -> Evidence:
    """Riley's criteria for a model of the marks, since those are all that is learned from."""
    fits = [replace(fit, chosen=fit[BLANK_AS_NO]) for fit in cv.fits]
    return sample_size(replace(cv.on_marks, fits=fits))
