"""Heterogeneous effects (CATE): the DR-learner, which `nested_cv` tests on outer folds."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np
import polars as pl

from advisor_runtime.model_selection.candidate import Candidate
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.selection import BASELINE, FittedCandidate, Model, Selection
from advisor_runtime.model_selection.splits import Fold
from advisor_runtime.model_selection.task import Metrics, Search, Task
from advisor_runtime.models.ensemble import WeightedAverage
from advisor_runtime.project.approach import Approach
from advisor_runtime.settings import Names
from advisor_runtime.utils.arrays import Floats

from . import settings as causal
from .cross_fitting import (
    MIN_PER_ARM,
    CrossFit,
    CrossFitter,
    NuisanceModels,
    Regression,
    narrowed,
    require_known,
)
from .fixed_effects import TreatedShare, require_typed, treated_shares
from .nuisance_models import SampleMean
from .simulation import STAND_INS, sample_confounders, with_outcome, with_treatment
from .study import Study, only_covariates

CHECKS = ["ranking-helps", "outcomes-recorded", "split-disjoint"]
MIN_TO_RANK = 30  # in each arm


class Settings(causal.Settings):
    """`adjust_for` also holds the effect modifiers: all that the effect may depend on."""

    adjust_for: Names = STAND_INS
    randomised: bool = False
    better_outcome: Literal["higher", "lower"] = "higher"

    @property
    def sign(self) -> int:
        """Turns an effect into a benefit."""
        return 1 if self.better_outcome == "higher" else -1


@dataclass(frozen=True)
class WithShares:
    """A model that reads the shares treated, as its own training rows gave them."""

    model: Model
    shares: Sequence[TreatedShare]

    def predict(self, table: pl.DataFrame) -> Floats:
        return self.model.predict(table.with_columns(share.of(table) for share in self.shares))


@dataclass(frozen=True)
class CateModel:
    """The model of each case's effect, and the nuisance models that it was learned through."""

    effect: Model
    nuisance: NuisanceModels
    ranges: dict[str, tuple[Any, Any]]  # of each number that it learned from
    shares: Sequence[TreatedShare] = ()

    def outputs(self, table: pl.DataFrame) -> pl.DataFrame:
        """Each row's estimated effect, and whether both groups held cases like it."""
        shares = [share.of(table) for share in self.shares]
        table = table.with_columns(shares)
        effects, outside = self.effect.predict(table), self.nuisance.predict(table).outside_overlap
        for name, (low, high) in self.ranges.items():
            outside |= ~table[name].is_between(low, high).fill_null(True).to_numpy()
        for share in shares:
            outside |= ~share.is_between(0, 1, "none").fill_null(False).to_numpy()
        return pl.DataFrame(
            {"prediction": effects, "score": effects, "overlap": np.where(outside, "no", "yes")}
        )


@dataclass(frozen=True)
class Stages(Selection):
    """The effect models of one fit, with the two stages that led to them."""

    nuisance: CrossFit = field(kw_only=True)
    effect: Regression = field(kw_only=True)
    shares: Sequence[TreatedShare] = field(kw_only=True)

    @staticmethod
    def of(selection: Selection) -> "Stages":
        """A selection that a DR-learner made."""
        assert isinstance(selection, Stages)
        return selection


class DRLearner(Task):
    """Kennedy's DR-learner: regress cross-fitted doubly robust pseudo-outcomes on the covariates.

    The candidates of `nested_cv` are the models of that last stage.
    """

    baseline = Candidate(BASELINE, SampleMean(), description="a constant")
    side_by_side = False  # the fits are many and small, so threads would only wait for each other

    def __init__(
        self,
        study: Study,
        propensity: Sequence[Candidate],
        outcome: Sequence[Candidate],
        metrics: Metrics,
        folds: int = 5,
    ) -> None:
        study.require_both_arms(MIN_TO_RANK)
        require_typed(study.data, study.t, study.settings.numbers)
        super().__init__(study.data, study.y, study.settings, metrics)
        self.study, self.propensity, self.outcome, self.folds = study, propensity, outcome, folds
        self.strata = study.t
        self.sign = study.settings.sign if isinstance(study.settings, Settings) else 1

    def shortlist(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        require_known(self.settings, self.propensity, self.outcome, candidates)
        return narrowed(candidates, self.settings)

    def fit(self, search: Search, fold: Fold | None) -> Stages:
        study = self.study.take(fold.train) if fold else self.study
        study.require_both_arms(MIN_PER_ARM)
        shares = treated_shares(study.data, study.t)
        study = study.absorbing(shares)
        fitter = CrossFitter(study, self.folds)
        nuisance = CrossFit.by(fitter, self.propensity, self.outcome)
        seen, models = nuisance.out_of_fold, nuisance.models
        gap = WeightedAverage([models.treated, models.untreated], [1, -1])
        if shares:  # a category that is absorbed as a confounder may still modify the effect
            modifiers = [*study.data.features, *(share.name for share in shares)]
            data = replace(study.data, features=modifiers)
            fitter = CrossFitter(replace(study, data=data), self.folds)
        effect = fitter.regress(
            seen.pseudo_outcomes(study.y, study.t),
            ~seen.outside_overlap | seen.outside_overlap.all(),
            False,
            _in_order(search),
            FittedCandidate("", gap, seen.treated - seen.untreated),
            search.select,
        )
        *fitted, chosen = (
            replace(each, model=WithShares(each.model, shares)) if shares else each
            for each in [*effect.selection.candidates, effect.chosen]
        )
        return Stages(fitted, chosen, nuisance=nuisance, effect=effect, shares=shares)

    def loss(self, y: Floats, predicted: Floats) -> Floats:
        """`y` is the pseudo-outcome, which only a fold's own nuisance models can give."""
        return (y - predicted) ** 2


def _in_order(search: Search) -> list[Candidate]:
    """All that may be named, with the constant first if `nested_cv` had to supply it."""
    return sorted(search.library.values(), key=lambda each: each.name in search.own)


def nuisance_fit(cv: CrossValidation[DRLearner]) -> CrossFit:
    """The propensity and outcome models of the fit on all rows."""
    return Stages.of(cv.final).nuisance


def cate_model(cv: CrossValidation[DRLearner]) -> CateModel:
    """What `predict` applies: the selected effect model, refit on all rows."""
    data = cv.task.data
    ranges = {n: (data.table[n].min(), data.table[n].max()) for n in data.of_kind("number")}
    return CateModel(cv.model, nuisance_fit(cv).models, ranges, Stages.of(cv.final).shares)


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows in which the effect runs from nothing to twice its average."""
    table, need = sample_confounders(settings, 2_400 if settings.positive else 600)
    luck = np.random.default_rng(settings.seed + 1).logistic(size=len(table))
    treated = luck < (0 if settings.randomised else need / 2)
    table = with_treatment(table, settings, treated)
    return with_outcome(table, settings, -need / 3, treated, 1 + np.tanh(2 * need))


APPROACH = Approach(
    "heterogeneous_effects",
    Settings,
    CHECKS,
    sample,
    CateModel.outputs,
    screen=only_covariates,
)
