"""Only some yeses are marked. An unmarked row is never taken for a no."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.labels import Labels, read_labels
from advisor_runtime.data.made_up import sample_inputs
from advisor_runtime.data.random_subsets import sampled
from advisor_runtime.metrics.metric import Score
from advisor_runtime.reporting.result import Check, Result, Section
from advisor_runtime.settings import find_columns
from advisor_runtime.supervision.side_file import marked_as_sample
from advisor_runtime.supervision.wrapped import NO_WORSE
from advisor_runtime.tasks.classification import binary
from advisor_runtime.tasks.supervised import summary
from advisor_runtime.tasks.supervised.evaluation import Evidence, Task, evaluate
from advisor_runtime.tasks.supervised.importance import written_out
from advisor_runtime.tasks.supervised.models import Calibrated
from advisor_runtime.tasks.supervised.probabilities import YesNo, calibration, enough_rows
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import InputError, listed

from . import evaluation as judging
from .class_prior import Basis, Knowns
from .models import fit_methods
from .review import add_commands, read_verified
from .settings import Settings

__all__ = ["CHECKS", "Settings", "add_commands", "predict", "sample", "train"]

CHECKS = [*summary.CHECKS, NO_WORSE, judging.PLAUSIBLE]
MIN_ROWS = 10  # marked, and unmarked


@dataclass(frozen=True)
class Ranks:
    """Turns a score into the share of training rows that score lower."""

    quantiles: Floats

    def __call__(self, scores: Floats) -> Floats:
        return np.asarray(np.interp(scores, self.quantiles, np.linspace(0, 1, len(self.quantiles))))


def train(data: Data, settings: Settings) -> Result:
    """Choose a method by how well it explains the marks, then score it as a finder of yeses."""
    labels = _read_marks(data, settings)
    marked_by = find_columns(settings.marked_by, data.columns, "`marked_by`")
    settings = settings.model_copy(update={"marked_by": marked_by})
    knowns = Knowns.of(labels.values, read_verified(data, settings), settings.prevalence)

    share = knowns.marked_share if knowns.prevalence else 1
    auc = replace(judging.AUC, formula=lambda y, p, w: judging.AUC.formula(y / share, p, w))
    method = partial(fit_methods, settings=settings, marked_share=knowns.marked_share)
    task = Task(YesNo(), [auc], stratify=True, method=method)
    on_marks = evaluate(data, replace(labels, values=knowns.marks), task, settings)
    evidence, basis = judging.corrected(on_marks, knowns)

    scores, sections, calibrated = _levels(evidence, basis, knowns, settings)
    sections.append(judging.over_prevalence(evidence, knowns))
    if settings.explainable or "curves" not in settings.models:  # weights on curves say nothing
        sections.append(
            written_out(evidence.final.chosen.model, labels.classes[1:], "the log-odds")
        )
    checks = [
        calibrated,
        enough_rows(on_marks, on_marks.y, on_marks.by_rung["blank_as_no"]),
        judging.no_worse(evidence),
        judging.plausible(evidence, knowns),
    ]
    meaning = [
        _meaning(evidence, knowns),
        judging.rests_on(basis, knowns, evidence, settings),
        *judging.uneven_marks(data, knowns, settings),
    ]
    facts = {
        "positive": labels.classes[1],
        "events": int(knowns.marks.sum()),
        "score_is": "risk" if knowns.prevalence else "rank",
        "judged_by": basis,
        **({"threshold": settings.threshold} if knowns.prevalence else {}),
    }
    model = _predictor(evidence, knowns, labels.classes, settings)
    return summary.summarise(evidence, settings, model, meaning, scores, sections, checks, facts)


def _read_marks(data: Data, settings: Settings) -> Labels:
    """1 for a marked row. A blank, a 0 and a "no" all mean unmarked."""
    labels, name = read_labels(data.table, settings), listed(settings.target)
    if labels.known.any() and not labels.is_binary:
        raise InputError(
            f"{name} holds {listed(labels.classes)}, but this project finds one kind of case. "
            "List the values that count as a yes in `positive`."
        )
    marks = 1.0 * (labels.values == 1)
    if min(marks.sum(), (1 - marks).sum()) < MIN_ROWS:
        raise InputError(
            f"{name} marks {marks.sum():,.0f} of {len(marks):,} rows, and at least {MIN_ROWS} "
            "marked and as many unmarked are needed to both learn and test. Add rows."
        )
    return replace(labels, values=marks)


def _levels(
    evidence: Evidence, basis: Basis, knowns: Knowns, settings: Settings
) -> tuple[dict[str, Score], list[Section], Check]:
    """All that needs the size of a risk, and not just its order."""
    if basis == "marks":
        return {}, [], Check("calibration", "skip", "`score` is a rank, which claims no chance.")
    scores, errors = judging.at_threshold(evidence, basis, settings.threshold)
    scores["mean_risk"] = Score(float(evidence.predicted.mean()))
    scores |= {"prevalence": knowns.measured} if knowns.measured else {}
    plot, calibrated = calibration(evidence, settings, evidence.y, evidence.predicted)
    estimated = "How often it happened is an estimate, since most rows were never checked."
    return scores, [Section("Can the risks be believed?", [plot, estimated]), errors], calibrated


def _meaning(evidence: Evidence, knowns: Knowns) -> str:
    marked = f"{knowns.marks.mean():.1%} of rows are marked as a yes, and the rest are unknown."
    if knowns.prevalence is None:
        return (
            f"{marked} `score` is a rank from 0 to 1 and not a chance, since the true share of "
            "yeses is not known; for a chance, set `prevalence`. Yeses hidden among the unmarked "
            "count as errors in this AUC, so the real one is higher."
        )
    return (
        f"{marked} With {knowns.prevalence:.1%} truly a yes, `score` is the risk of being one. It "
        f"averages {evidence.predicted.mean():.1%}, where reading blanks as no would give "
        f"{evidence.by_rung['blank_as_no'].mean():.1%}."
    )


def _predictor(
    evidence: Evidence, knowns: Knowns, classes: list[str], settings: Settings
) -> binary.Predictor:
    model = evidence.final.chosen.model
    if knowns.prevalence:
        return binary.Predictor(model, classes, settings.threshold, settings.review_band)
    # Costs set no threshold on a rank. Flag as many rows as are surely yeses, and only for review.
    scores = model.predict(sampled(evidence.data, 20_000, settings.seed).table)
    ranked = Calibrated(model, Ranks(np.quantile(scores, np.linspace(0, 1, 1_001))))
    cut = 1 - float(knowns.marks.mean())
    return binary.Predictor(ranked, classes, cut, (np.nextafter(cut, 0), np.inf))


def predict(predictor: binary.Predictor, table: pl.DataFrame) -> pl.DataFrame:
    """As for any yes or no, with a column that says whether `score` is a risk or only a rank."""
    ranked = isinstance(getattr(predictor.model, "adjust", None), Ranks)
    return binary.predict(predictor, table).with_columns(
        score_is=pl.lit("rank" if ranked else "risk")
    )


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows at the stated prevalence, or 2% if that is more, with half the yeses marked."""
    prevalence = max(settings.prevalence or 0.3, 0.02)
    shaped = settings.model_copy(update={"categories": [*settings.categories, *settings.marked_by]})
    table, signal = sample_inputs(shaped, max(600, round(120 / prevalence)))
    rng = np.random.default_rng(settings.seed + 1)
    risk = 2 * signal + rng.logistic(size=len(table))
    marked = (risk > np.quantile(risk, 1 - prevalence)) & (rng.random(len(table)) < 0.5)
    yes = settings.positive[0].rstrip("*") if settings.positive else "yes"
    target = pl.when(pl.Series(marked)).then(pl.lit(yes)).alias(settings.target[0])
    return marked_as_sample(table.with_columns(target), settings.verified)
