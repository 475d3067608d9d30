"""Positive-unlabeled classification: the task, whose target is the mark, and its classifier."""

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import polars as pl

from advisor_runtime.columns.names import SITE_WORDS, hints
from advisor_runtime.columns.reader import as_codes
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.labels import Labels, read_labels
from advisor_runtime.data.random_subsets import sampled
from advisor_runtime.data_checks.view import clearly_explained, group_means
from advisor_runtime.explanation import explainers
from advisor_runtime.explanation.background import Background
from advisor_runtime.explanation.reasons import Explainer
from advisor_runtime.model_selection.candidate import Candidate
from advisor_runtime.model_selection.objective import Calibrated, Constant
from advisor_runtime.model_selection.selection import BASELINE, FittedCandidate, Model
from advisor_runtime.model_selection.splits import Fold
from advisor_runtime.model_selection.task import EstimatorTask, Metrics
from advisor_runtime.model_selection.training_set import TrainingSet
from advisor_runtime.settings import find_columns
from advisor_runtime.tasks.classification.binary import BinaryClassification, ThresholdedClassifier
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import InputError, UnclearError, listed

from .class_prior import ClassPrior
from .estimators import BLANK_AS_NO, MarkLogLoss, class_prior, gives_risk
from .review import read_verified
from .settings import Settings

MIN_ROWS = 10  # marked, and unmarked


class PositiveUnlabeled(BinaryClassification):
    """It runs on every row. Candidates always learn from the marks, whatever `y` is scored by."""

    settings: Settings

    def __init__(self, data: Data, settings: Settings, metrics: Metrics) -> None:
        self.target = _read_marks(data, settings)
        verified = read_verified(data, settings)
        if settings.marked_by is None and not (settings.verified or data.smoke_test):
            _require_even_marks(data, settings, self.target.values)
        marked_by = find_columns(settings.marked_by or [], data.columns, "`marked_by`")
        settings = settings.model_copy(update={"marked_by": marked_by})
        self.prior = ClassPrior.of(self.target.values, verified, settings.prevalence)
        # The parent would set aside the rows with a blank, and here those are most of the data.
        EstimatorTask.__init__(self, data, self.prior.marks, settings, metrics)
        self.threshold, self.review_band = settings.threshold, settings.review_band
        self.objective = MarkLogLoss(self.prior.label_frequency)
        self.strata, self.unlabelled = self.prior.marks, data.take(np.arange(0))

    def rows_for(self, fold: Fold | None) -> tuple[Data, Floats]:
        marks = self.prior.marks
        return (self.data.take(fold.train), marks[fold.train]) if fold else (self.data, marks)

    def fit_candidates(
        self, training: TrainingSet, candidates: list[Candidate]
    ) -> tuple[list[FittedCandidate], list[TrainingSet]]:
        """Beside a method that gives a risk, a model of the marks is shown and never ships."""
        fitted = training.compare(candidates)
        if any(map(gives_risk, candidates)):
            pairs = zip(candidates, fitted, strict=True)
            fitted = [each if gives_risk(c) else _only_shown(each, training) for c, each in pairs]
        return fitted, [training]

    def loss(self, y: Floats, predicted: Floats) -> Floats:
        """The error by which columns are ranked, which a soft label must not blow up."""
        return np.asarray((y.clip(0, 1) - predicted) ** 2)

    def labels(self, y: Floats) -> Floats:
        return y

    def decide(self, predicted: Floats) -> Any:
        if self.prior.prevalence:
            return super().decide(predicted)
        return (predicted >= np.quantile(predicted, 1 - self.prior.marks.mean())).astype(int)

    def classifier(self, model: Model) -> "PUClassifier":
        """A risk gets the threshold that follows from the costs. They set none on a rank."""
        settings, classes = self.settings, self.classes
        if self.prior.prevalence:
            return PUClassifier(model, classes, self.threshold, self.review_band, "risk")
        scores = model.predict(sampled(self.data, 20_000, settings.seed).table)
        ranked = Calibrated(model, Ranks(np.quantile(scores, np.linspace(0, 1, 1_001))))
        # Flag as many rows as are surely yeses, and only for review.
        cut = 1 - float(self.prior.marks.mean())
        return PUClassifier(ranked, classes, cut, (np.nextafter(cut, 0), np.inf), "rank")


def _only_shown(fitted: FittedCandidate, training: TrainingSet) -> FittedCandidate:
    if fitted.name == BASELINE:
        fitted = replace(fitted, model=Constant(np.asarray(class_prior(training))))
    elif fitted.name != BLANK_AS_NO:
        fitted = replace(fitted, description=f"{fitted.description}, with unmarked read as no")
    return replace(fitted, deployable=False)


def _require_even_marks(data: Data, settings: Settings, marks: Floats) -> None:
    """A site with more marks has more cases, or checks more. The data cannot say which."""
    found = [finding.columns[0] for finding in data.findings if finding.id == "site_shift"]
    named = [name for name in data.of_kind("category") if hints(name, SITE_WORDS)]
    for name in dict.fromkeys(filter(None, [settings.split.site, *found, *named])):
        groups = as_codes(data.table, [name], data.cased).to_numpy().astype(np.int64)
        if clearly_explained(groups, marks, 0.02):
            rates = group_means(groups, marks)
            raise UnclearError(
                f"The share of rows marked runs from {rates.min():.0%} to {rates.max():.0%} by "
                f"{name}. Do some check more than others, or do they truly have more cases (none)? "
                "If they check more, a model would learn who checks, and score too high.",
                "marked_by",
                [name, "none"],
            )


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


@dataclass(frozen=True)
class Ranks:
    """Turns a score into the share of training rows that score lower."""

    quantiles: Floats

    def __call__(self, scores: Floats) -> Floats:
        return np.asarray(np.interp(scores, self.quantiles, np.linspace(0, 1, len(self.quantiles))))


@dataclass(frozen=True)
class PUClassifier(ThresholdedClassifier):
    """A binary classifier that says whether its score is a risk or only a rank."""

    score_is: Literal["risk", "rank"]

    def outputs(self, table: pl.DataFrame) -> pl.DataFrame:
        return super().outputs(table).with_columns(score_is=pl.lit(self.score_is))

    def explain(self, background: Background) -> Explainer:
        """A rank is explained by the log-odds that it is the rank of."""
        if self.score_is == "risk":
            return explainers.binary(self, background)
        assert isinstance(self.model, Calibrated)
        return explainers.binary(self.model, background, "logit(score before ranking)")
