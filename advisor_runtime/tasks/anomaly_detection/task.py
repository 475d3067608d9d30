"""Anomaly detection: learn what is ordinary, score how far each row is from it, and say why."""

from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar, Literal

import numpy as np
import polars as pl
from pydantic import Field

from advisor_runtime import settings as core
from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.made_up import ROWS
from advisor_runtime.data.random_subsets import at_most
from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.model_selection.splits import (
    Fold,
    describe,
    inner_folds,
    outer_folds,
    resampling_units,
)
from advisor_runtime.reporting.result import Check, OuterFold, Result
from advisor_runtime.tasks.unsupervised.rows import MIN_ROWS, folds_until, planted, sample_note
from advisor_runtime.utils.arrays import Floats, Ints, Mask
from advisor_runtime.utils.errors import InputError, listed, notice

from . import report
from . import threshold as alerts
from .detectors import NAMES, Detector
from .known_anomalies import in_clean_period, read_anomalies, times_until
from .threshold import DEFAULT_BUDGET, MIN_LABELS, HeldOut, Threshold

CHECKS = ["finds-planted", "alert-rate", "finds-known"]
# Trees set the cost of `predict`. The detectors that only set the threshold can be rougher.
TREES, TRIAL_TREES = 100, 40
# Once held-out rows give this many alerts and hold this many anomalies, no more folds are run.
ALERTS, ANOMALIES_TO_SET, ANOMALIES_TO_SCORE = 10, 60, 300
MIN_ORDINARY = 6  # in any one fit
TOO_FEW = (
    "Too few training rows are ordinary to learn from. Add normal rows, and check `positive` and "
    "`clean_until`."
)


class Settings(core.Settings):
    """Without `alert_budget`, labels set the threshold if there are enough, and otherwise 1%."""

    alert_budget: float | None = Field(None, gt=0, le=0.5)  # a share of ordinary rows
    min_recall: float | None = Field(None, gt=0, le=1)
    clean_until: str | None = None  # no anomalies up to this value of the `time` column
    detector: Literal["blend", "forest", "reconstruction"] = "blend"
    fit_rows: int = Field(50_000, ge=100)  # a larger file is sampled
    added: ClassVar[tuple[str, ...]] = ()  # the scores that `fit_detector` gives after the usual

    def fit_detector(self, data: Data, trees: int, clean: bool) -> Detector:
        """Learn what is ordinary. To add a detector, override this and `added`."""
        return Detector(data, trees, clean, self.seed)

    @property
    def sampling(self) -> Literal["labelled_first"]:
        """A few known anomalies must not be lost."""
        return "labelled_first"


@dataclass(frozen=True)
class Rows:
    """Rows, with what is known of each."""

    data: Data
    labels: Floats  # 1 for an anomaly, 0 for a normal row, NaN if unknown
    ordinary: Mask  # may be learned from: labelled normal, or unlabelled and in any clean period

    def take(self, rows: Ints) -> "Rows":
        return Rows(self.data.take(rows), self.labels[rows], self.ordinary[rows])

    @property
    def strata(self) -> Floats:
        return np.where(self.labels == 1, 1.0, 0.0)

    def are_enough(self, anomalies: int, settings: Settings, held: Ints) -> bool:
        """Whether some held-out rows can show the alert rate, and what is caught."""
        expected = self.ordinary[held].sum() * (settings.alert_budget or DEFAULT_BUDGET)
        wanted = min(anomalies, self.strata.sum())
        return bool(expected >= ALERTS and self.strata[held].sum() >= wanted)


@dataclass(frozen=True)
class Predictor:
    """The detector, which of its scores is used, and the line above which a row is flagged."""

    detector: Detector
    column: int
    threshold: Threshold

    def scores(self, table: pl.DataFrame) -> Floats:
        return _scores(self.detector, table)[:, self.column]


def train(data: Data, settings: Settings) -> Result:
    """Test the whole procedure on held-out rows, then run it on all of them."""
    # A later date is always a new one, so dates would make every future row an anomaly.
    clocks = [n for n in data.features if n in (*data.of_kind("date"), settings.split.time)]
    data = replace(
        data,
        features=[name for name in data.features if name not in clocks],
        left_out=data.left_out | dict.fromkeys(clocks, "a date"),
    )
    labels, reading = read_anomalies(data, settings)
    clean = in_clean_period(data, settings.split.time, settings.clean_until)
    rows = _sampled(Rows(data, labels, (labels == 0) | (clean & np.isnan(labels))), settings)
    held, trials, planted_check = _evaluate(rows, settings)
    notice("Fitting on all rows")
    model = fit(rows, settings)

    ranked = held.against_labels([*NAMES, *settings.added])
    metrics = {**ranked[settings.detector], **held.at_threshold()} if ranked else {}
    metrics["alert_rate"] = held.alert_rate
    found = predict(model, rows.data.table)
    verdict, known_check = report.verdict(metrics, held, found, model.threshold)
    unused = [f"Dates are not inputs here, so it ignores {listed(clocks)}."] * bool(clocks)
    return Result(
        model=model,
        verdict=[*verdict, *filter(None, [reading]), *unused, *sample_note(len(found), len(data))],
        metrics=metrics,
        headline="roc_auc" if ranked else None,
        no_headline_because=None if ranked else known_check.evidence,
        baselines={name: scores for name, scores in ranked.items() if name != settings.detector},
        sections=[
            report.oddest(rows.data, found),
            report.the_line(found["score"].to_numpy(), rows.labels, rows.ordinary, model.threshold),
            *([report.side_by_side(ranked, settings.detector)] if ranked else []),
        ],
        checks=[planted_check, held.within_budget(model.threshold.budget), known_check],
        facts={
            "shipped": settings.detector,
            "threshold": model.threshold.value,
            "threshold_set": model.threshold.because,
            "tested_on": describe(settings.split),
            "rows_read": len(data),
            "rows_used": int(rows.ordinary.sum()),
            "rows_tested": len(held.labels),
        },
        outer_folds=trials,
        needs=data.features,
    )


def _sampled(rows: Rows, settings: Settings) -> Rows:
    """Sample labelled and unlabelled rows apart, so that a few labels are never lost."""
    unknown = np.isnan(rows.labels)
    parts = (~unknown, unknown & rows.ordinary, unknown & ~rows.ordinary)
    picks = [at_most(np.flatnonzero(part), settings.fit_rows, settings.seed) for part in parts]
    return rows.take(np.sort(np.concatenate(picks)))


def fit(rows: Rows, settings: Settings) -> Predictor:
    """Learn from the ordinary rows, and set the threshold on scores from inner folds."""
    detector = _detector(rows, TREES, settings)
    column = (*NAMES, *settings.added).index(settings.detector)
    folds = _threshold_folds(rows, settings)
    held = rows.take(np.concatenate([fold.test for fold in folds]))
    scores = []
    for fold in folds:
        trial = _detector(rows.take(fold.train), TRIAL_TREES, settings)
        scores.append(trial.scores_as(detector, rows.data.table[fold.test], column))
    return Predictor(detector, column, _threshold(held, np.concatenate(scores), settings))


def _threshold_folds(rows: Rows, settings: Settings) -> list[Fold]:
    """Split as the test does or, if that leaves a side without ordinary rows, at random."""
    for split in (settings.split, core.Split()):
        folds = inner_folds(rows.data, settings.model_copy(update={"split": split}), rows.strata)
        folds = [fold for fold in folds if rows.ordinary[fold.train].sum() >= MIN_ORDINARY]
        if any(rows.ordinary[fold.test].any() for fold in folds):
            return folds_until(folds, partial(rows.are_enough, ANOMALIES_TO_SET, settings))
    raise InputError(TOO_FEW)


def _detector(rows: Rows, trees: int, settings: Settings) -> Detector:
    if rows.ordinary.sum() < MIN_ORDINARY:
        raise InputError(TOO_FEW)
    checked = bool(settings.clean_until or (rows.labels[rows.ordinary] == 0).all())
    return settings.fit_detector(rows.data.take(rows.ordinary), trees, checked)


def _scores(detector: Detector, table: pl.DataFrame) -> Floats:
    return detector.scores(detector.features.transform(table))


def _threshold(held: Rows, scores: Floats, settings: Settings) -> Threshold:
    known = ~np.isnan(held.labels)
    anomalies, normal = ((held.labels == value).sum() >= MIN_LABELS for value in (1, 0))
    if not settings.alert_budget and anomalies and (normal or settings.min_recall):
        return alerts.by_labels(held.labels[known], scores[known], settings.min_recall)
    return alerts.by_budget(scores[held.ordinary], settings.alert_budget or DEFAULT_BUDGET)


def _test_folds(rows: Rows, settings: Settings) -> list[Fold]:
    """Known anomalies are few, so each is worth a test. Without any, one holdout will do."""
    if not rows.strata.any():
        split = settings.split.model_copy(update={"validation": "holdout"})
        return outer_folds(rows.data, settings.model_copy(update={"split": split}))
    folds = outer_folds(rows.data, settings, rows.strata)
    return folds_until(folds, partial(rows.are_enough, ANOMALIES_TO_SCORE, settings))


def _evaluate(rows: Rows, settings: Settings) -> tuple[HeldOut, list[OuterFold], Check]:
    """Run `fit` in outer folds, and plant faults among the test rows of one."""
    rows = rows.take(np.flatnonzero(rows.ordinary | ~np.isnan(rows.labels)))
    if rows.ordinary.sum() < MIN_ROWS:
        raise InputError(TOO_FEW)
    folds = _test_folds(rows, settings)
    table, numbers = rows.data.table, rows.data.table[ROW].to_numpy()
    scores, flagged, trials = [], [], []
    for done, fold in enumerate(folds, start=1):
        model = fit(rows.take(fold.train), settings)
        scores.append(_scores(model.detector, table[fold.test]))
        flagged.append(scores[-1][:, model.column] > model.threshold.value)
        trials.append(OuterFold(numbers[fold.train], numbers[fold.test], model.scores))
        notice(f"Testing: {done} of {len(folds)} done")
    held = rows.take(np.concatenate([fold.test for fold in folds]))
    resampler = Resampler(resampling_units(held.data, settings.split), settings.seed)
    outcome = HeldOut(held.labels, np.concatenate(scores), np.concatenate(flagged), resampler)
    untouched = table[at_most(fold.test[rows.labels[fold.test] != 1], 1_000, settings.seed)]
    if untouched.is_empty():
        raise InputError(
            "The rows held out for testing are all anomalies. Add normal rows from the same "
            "period, or remove `time` from `split`."
        )
    faulty = alerts.with_a_fault(rows.data, untouched, settings.seed)
    return outcome, trials, alerts.finds_planted(model.scores(untouched), model.scores(faulty))


def predict(predictor: Predictor, table: pl.DataFrame) -> pl.DataFrame:
    """Give each row a flag of 1 or 0, a score that is higher if odder, and why it is flagged."""
    x = predictor.detector.features.transform(table)
    scores = predictor.detector.scores(x)[:, predictor.column]
    flagged = scores > predictor.threshold.value
    reasons = pl.Series(dtype=pl.String).clear(len(x))
    if flagged.any():
        reasons.scatter(np.flatnonzero(flagged), predictor.detector.reasons(x[flagged]))
    return pl.DataFrame({"prediction": flagged.astype(int), "score": scores, "reason": reasons})


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows whose columns move together, and one in thirty that is far from the rest."""
    rng = np.random.default_rng(settings.seed + 1)
    odd, shared = np.arange(ROWS) % 30 == 29, rng.normal(0, 0.4, ROWS)

    def hidden(_: int) -> Floats:
        far = rng.choice([-1, 1], ROWS) * rng.uniform(2, 3.2, ROWS)
        return np.where(odd, far, shared + rng.normal(0, 0.2, ROWS))

    yes = settings.positive[0].rstrip("*") if settings.positive else "yes"
    labels = pl.Series(np.where(odd, yes, "other" if settings.positive else "no"))
    table = planted(settings, hidden).with_columns(labels.alias(n) for n in settings.target)
    if settings.clean_until and (time := settings.split.time):
        table = table.with_columns(
            times_until(settings.clean_until, settings.columns.get(time)).alias(time)
        )
    return table
