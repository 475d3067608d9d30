"""Cross-fitting: each row's propensity and outcomes come from models that never saw it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from advisor_runtime.metrics.classification import log_loss
from advisor_runtime.metrics.metric import Metric, Score
from advisor_runtime.metrics.regression import rmse
from advisor_runtime.model_selection.candidate import Candidate
from advisor_runtime.model_selection.selection import (
    FittedCandidate,
    Model,
    Select,
    Selection,
    one_standard_error,
)
from advisor_runtime.model_selection.settings import SupervisedSettings
from advisor_runtime.model_selection.splits import Fold, outer_folds
from advisor_runtime.model_selection.task import by_name, shortlist
from advisor_runtime.reporting.result import Evidence, Grid, Section
from advisor_runtime.settings import Settings, Split
from advisor_runtime.tasks.regression.objectives import SquaredError
from advisor_runtime.utils.arrays import Floats, Mask
from advisor_runtime.utils.blame import OwnerError, caller

from .fixed_effects import treated_shares
from .nuisance_models import NuisanceSet, Probability, Untried
from .study import Study

MIN_PER_ARM = 10
MAX_OUTSIDE = 0.1  # the share of a population that may lie outside the overlap


@dataclass(frozen=True)
class Predictions:
    """For each row: its propensity score, and its expected outcome without and with treatment."""

    propensity: Floats
    untreated: Floats
    treated: Floats
    share: float  # of all rows, treated

    @property
    def limits(self) -> tuple[float, float]:
        """Past these propensities a row has few counterparts, however rare the treatment is."""
        return min(self.share / 10, 0.05), 1 - min((1 - self.share) / 10, 0.05)

    @property
    def outside_overlap(self) -> Mask:
        """Rows that are hardly ever seen with the other treatment."""
        return (self.propensity < self.limits[0]) | (self.propensity > self.limits[1])

    @property
    def clipped(self) -> Floats:
        """Propensities kept off 0 and 1, so that no one row decides the estimate.

        With equal groups the margin is 5 / (sqrt(n) log n), as in R's tmle package.
        """
        rows = max(len(self.propensity), 2)
        margin = np.clip(10 / (np.sqrt(rows) * np.log(rows)), 0.01, 0.2)
        return np.asarray(self.propensity.clip(margin * self.share, 1 - margin * (1 - self.share)))

    def corrections(self, y: Floats, t: Floats) -> Floats:
        """The outcome models' residuals, weighted so that each group stands for everyone."""
        e = self.clipped
        return t * (y - self.treated) / e - (1 - t) * (y - self.untreated) / (1 - e)

    def pseudo_outcomes(self, y: Floats, t: Floats) -> Floats:
        """A very noisy but doubly robust estimate of each row's own effect."""
        return self.treated - self.untreated + self.corrections(y, t)


@dataclass(frozen=True)
class NuisanceModels:
    """The three selected models, refitted on all their rows."""

    propensity: Model
    untreated: Model
    treated: Model
    share: float

    def predict(self, table: pl.DataFrame) -> Predictions:
        """For rows that they never saw."""
        models = self.propensity, self.untreated, self.treated
        propensity, untreated, treated = (model.predict(table) for model in models)
        return Predictions(propensity, untreated, treated, self.share)


@dataclass(frozen=True)
class Regression:
    """The candidates for one nuisance function, and what the chosen one makes of every row."""

    selection: Selection
    out_of_fold: Floats
    metric: Metric
    scores: dict[str, Score]  # of each candidate that was tried

    @property
    def chosen(self) -> FittedCandidate:
        return self.selection.chosen


class CrossFitter:
    """Fits models of the confounders on one set of folds, which keep each cluster whole."""

    def __init__(self, study: Study, folds: int) -> None:
        if not 2 <= folds <= 50:
            raise OwnerError(f"{caller()}: folds is {folds}. Give a number from 2 to 50.")
        shared = {key: value for key, value in study.settings if key in Settings.model_fields}
        shared["split"] = Split(group=study.settings.split.group, folds=folds)
        self.study, self.settings = study, SupervisedSettings.model_construct(**shared)
        self.folds = outer_folds(replace(study.data, fixed_split=None), self.settings, study.t)

    def regress(
        self,
        y: Floats,
        rows: Mask,
        binary: bool,
        candidates: Sequence[Candidate],
        plug_in: FittedCandidate | None = None,
        select: Select = one_standard_error,
    ) -> Regression:
        """Learn `y` from some rows, and select a candidate by its out-of-fold predictions."""
        training = self._training_set(y, rows, binary, by_name(candidates))
        tested, metric = np.flatnonzero(rows)[training.inner_rows], log_loss if binary else rmse
        if plug_in:
            training.plug_in = replace(plug_in, out_of_fold=plug_in.out_of_fold[tested])
        if not all(len(fold.train) for fold in training.folds) or not training.can_learn:
            constant = replace(training.guess(), name="constant", description="a constant")
            fitted = [replace(constant, name=name) for name in training.library]
            predicted = constant.model.predict(self.study.data.table)
            return Regression(Selection(fitted, constant), predicted, metric, {})
        running = narrowed(candidates, self.settings)
        fitted = training.compare(running)
        if not any(each.deployable for each in fitted):
            raise OwnerError(
                f"{running[0].place}: no candidate here can be used on {rows.sum():,} rows. List "
                "one that needs few, such as a linear model, and keep it in any `setup.models`."
            )
        chosen = select(fitted, training.losses, training.inner_units)
        predicted = np.empty(len(y))
        predicted[tested] = chosen.out_of_fold
        if not rows.all():
            candidate = training.library[chosen.name]
            with candidate.blamed():
                predicted[~rows] = chosen.model.predict(self.study.data.table.filter(~rows))
                if not np.isfinite(predicted).all():
                    raise ValueError("It predicts NaN or infinity for rows that it did not see.")
        scores = {
            each.name: Score(metric(training.inner_y, each.out_of_fold))
            for each in fitted
            if not isinstance(each.model, Untried)
        }
        return Regression(Selection(fitted, chosen), predicted, metric, scores)

    def _training_set(
        self, y: Floats, rows: Mask, binary: bool, library: Mapping[str, Candidate]
    ) -> NuisanceSet:
        place, data = np.cumsum(rows) - 1, self.study.data.take(rows)
        folds = [
            Fold(place[fold.train[rows[fold.train]]], place[fold.test[rows[fold.test]]])
            for fold in self.folds
            if rows[fold.test].any()
        ]
        return NuisanceSet(
            data,
            y[rows],
            folds,
            Probability() if binary else SquaredError(),
            self.settings,
            data.take(np.arange(0)),
            library,
            study=self.study,
            clusters=self.study.clusters[rows],
        )


def require_known(settings: Settings, *lists: Sequence[Candidate]) -> None:
    """No list may be empty, and each name in `setup.models` must be in one of them."""
    if not all(lists):
        raise OwnerError(f"{caller()}: a list of candidates is empty. Give each at least one.")
    shortlist(list({n: c for each in lists for n, c in by_name(each).items()}.values()), settings)


def narrowed(candidates: Sequence[Candidate], settings: Settings) -> list[Candidate]:
    """Those that `setup.models` names. A list of which it names none stays whole."""
    names = [name for name in settings.models or [] if name in by_name(candidates)]
    return shortlist(candidates, settings.model_copy(update={"models": names}))


@dataclass(frozen=True)
class CrossFit:
    """A study with its nuisance models."""

    study: Study
    propensity: Regression
    untreated: Regression
    treated: Regression

    @classmethod
    def by(
        cls, fitter: CrossFitter, propensity: Sequence[Candidate], outcome: Sequence[Candidate]
    ) -> "CrossFit":
        """Fit the propensity on all rows, and the outcome within each arm."""
        study = fitter.study
        y, t, rows = study.y, study.t, np.ones(len(study.data), dtype=bool)
        assignment = fitter.regress(t, rows, True, propensity)
        # Masses of rows unlike any in the other group would decide the fit where it is not needed.
        outside = Predictions(assignment.out_of_fold, y, y, float(t.mean())).outside_overlap
        if outside.mean() > MAX_OUTSIDE and _both_arms_remain(study, outside):
            rows = ~outside
        untreated, treated = (
            fitter.regress(y, rows & (t == arm), study.outcome.binary, outcome) for arm in (0, 1)
        )
        return cls(study, assignment, untreated, treated)

    @property
    def out_of_fold(self) -> Predictions:
        """For the study's own rows."""
        parts = self.propensity.out_of_fold, self.untreated.out_of_fold, self.treated.out_of_fold
        return Predictions(*parts, float(self.study.t.mean()))

    @property
    def models(self) -> NuisanceModels:
        """For other rows."""
        parts = self.propensity.chosen.model, self.untreated.chosen.model, self.treated.chosen.model
        return NuisanceModels(*parts, float(self.study.t.mean()))

    @property
    def has_common_support(self) -> bool:
        """Whether enough of both groups have counterparts for any effect to be estimated."""
        return _both_arms_remain(self.study, self.out_of_fold.outside_overlap)

    @property
    def described(self) -> str:
        """Which models were chosen."""
        return (
            f"{self.propensity.chosen.description} for who is treated (the propensity), "
            f"{self.untreated.chosen.description} for the outcome without treatment, and "
            f"{self.treated.chosen.description} for the outcome with it"
        )


def _both_arms_remain(study: Study, outside: Mask) -> bool:
    sides = (study.clusters[~outside & (study.t == arm)] for arm in (0, 1))
    return all(len(np.unique(side)) >= MIN_PER_ARM for side in sides)


def cross_fit(
    study: Study, propensity: Sequence[Candidate], outcome: Sequence[Candidate], folds: int = 5
) -> CrossFit:
    """Fit every candidate out of fold, and keep the simplest that is not clearly beaten."""
    require_known(study.settings, propensity, outcome)
    study.require_both_arms(MIN_PER_ARM)
    study = study.absorbing(treated_shares(study.data, study.t, study.y))
    return CrossFit.by(CrossFitter(study, folds), propensity, outcome)


def nuisance_selection(fit: CrossFit) -> Evidence:
    """Which nuisance models were tried, how well each did out of fold, and which were chosen."""
    parts = {
        "propensity": fit.propensity,
        "outcome_untreated": fit.untreated,
        "outcome_treated": fit.treated,
    }
    return models_tried("Which models were used to adjust?", parts)


def models_tried(title: str, parts: Mapping[str, Regression]) -> Evidence:
    """Each candidate's score, as the baseline ROLE/NAME, and the choice, as the fact ROLE_model."""
    baselines, rows = {}, []
    for role, part in parts.items():
        for name, score in part.scores.items():
            baselines[f"{role}/{name}"] = {part.metric.name: score}
            chosen = "chosen" if name == part.chosen.name else ""
            rows.append([role.replace("_", ", "), name, f"{part.metric.label} {score}", chosen])
    rule = "A later candidate is chosen only if it is better by over one standard error."
    table = Grid(["Model of", "Candidate", "Out-of-fold error", "Choice"], rows)
    return Evidence(
        baselines=baselines,
        sections=[Section(title, [rule, table] if rows else [])],
        facts={f"{role}_model": part.chosen.name for role, part in parts.items()},
    )
