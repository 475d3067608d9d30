"""Uplift: the Qini area and the effect by quarter of predicted benefit, on outer test rows."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.metric import Metric, Score, mean_of
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.performance import metrics_table
from advisor_runtime.reporting import plots
from advisor_runtime.reporting.result import Check, Evidence, Grid, Plot, Result, Section
from advisor_runtime.utils.arrays import Floats

from .balance import standardised_differences
from .cross_fitting import models_tried
from .effect import change_in, shown, worded
from .fixed_effects import TreatedShare, with_shares
from .heterogeneous_effects import DRLearner, Stages, nuisance_fit
from .inference import Estimate
from .study import Study

QUARTERS = ["Top quarter", "Second quarter", "Third quarter", "Bottom quarter"]


def _ranks(benefits: Floats, predicted: Floats) -> Floats:
    """From 0, for the least predicted benefit, to 1."""
    return np.asarray((pl.Series(predicted).rank().to_numpy() - 0.5) / max(len(predicted), 1))


qini = Metric(
    "qini",
    "Qini area",
    "The area between the uplift curve and a random order, in the outcome's units.",
    "higher",
    mean_of(lambda benefits, ranks: benefits * (ranks - 0.5)),
    per_fold=_ranks,
)


@dataclass(frozen=True)
class HeldOut:
    """The test rows that have counterparts, each judged by models that never saw it."""

    task: DRLearner
    study: Study
    folds: list[tuple[Floats, Floats]]  # the benefit by pseudo-outcome, and as predicted

    @classmethod
    def of(cls, cv: CrossValidation[DRLearner]) -> "HeldOut":
        task, rows, folds = cv.task, [], []
        for fold, fit in zip(cv.folds, map(Stages.of, cv.fits), strict=True):
            unseen = task.study.take(fold.test)
            # A share removes a level's confounding only from the rows that it counts.
            shares = [TreatedShare.learn(task.data, s.name, task.study.t) for s in fit.shares]
            nuisance = fit.nuisance.models.predict(with_shares(unseen.data, shares).table)
            kept, effects = ~nuisance.outside_overlap, nuisance.pseudo_outcomes(unseen.y, unseen.t)
            predicted = fit.chosen.model.predict(unseen.data.table)
            rows.append(fold.test[kept])
            folds.append((task.sign * effects[kept], task.sign * predicted[kept]))
        return cls(task, task.study.take(np.concatenate(rows)), folds)

    @property
    def benefits(self) -> Floats:
        return np.concatenate([benefits for benefits, _ in self.folds])

    def terms(self, metric: Metric) -> Floats:
        return np.concatenate([metric.terms(*fold) for fold in self.folds])

    def total(self, weights: Floats) -> Estimate:
        """A weighted sum of the rows' benefits."""
        benefits = self.benefits
        centre = benefits[weights != 0].mean() if weights.any() else 0
        influence = weights * (benefits - centre)
        return Estimate.of(float(weights @ benefits), influence, weights, self.study.clusters)

    def score(self, metric: Metric) -> Score:
        """A metric of the predicted benefit against the pseudo-outcome, with its interval."""
        terms = self.terms(metric)
        if metric is qini:  # a weighted sum, so it needs no bootstrap
            area = self.total((terms - 0.5) / len(terms))
            return Score(area.value, "higher", area.low, area.high)
        resampler = Resampler([self.study.clusters], self.study.settings.seed)
        return resampler.score(metric.bound(self.task), self.benefits, terms)


def uplift(cv: CrossValidation[DRLearner]) -> Evidence:
    """Whether the ranking finds those who benefit, and which effect model was chosen."""
    tried = models_tried("Which model of the effect ships?", {"effect": Stages.of(cv.final).effect})
    shipped = Evidence(facts={"shipped": cv.final.chosen.description})
    held = HeldOut.of(cv)
    if not nuisance_fit(cv).has_common_support or not len(held.benefits):
        unranked = Check("ranking-helps", "fail", "Without overlap no ranking can be judged.")
        return Result.of(None, [Evidence(checks=[unranked]), tried, shipped])
    return Result.of(None, [_ranking(cv, held), tried, shipped])


def _ranking(cv: CrossValidation[DRLearner], held: HeldOut) -> Evidence:
    area, ranks, sign = held.score(qini), held.terms(qini), cv.task.sign
    quarter = np.digitize(1 - ranks, [0.25, 0.5, 0.75])
    found = {
        name: held.total(sign * (quarter == at) / (quarter == at).sum())
        for at, name in enumerate(QUARTERS)
        if (quarter == at).sum() > 1
    }
    helps = (area.low or 0) > 0 and np.ptp(cv.model.predict(cv.task.data.table)) > 0
    answer = "These data do not show who benefits most, so do not choose cases by `prediction`."
    if helps:
        top, bottom = (worded(held.study, [*found.values()][at]) for at in (0, -1))
        answer = (
            f"Some benefit more than others. On held-out rows, the effect was {top} in the quarter "
            f"ranked first, and {bottom} in that ranked last."
        )
    direction = (
        f"It counts as a benefit when {held.study.outcome.phrase} goes "
        f"{'up' if sign > 0 else 'down'}; `better_outcome` changes that."
    )
    evidence = f"On {len(ranks):,} held-out rows the Qini area is {area}; a random order gives 0."
    sizes = [(name, shown(held.study, effect)) for name, effect in found.items()]
    scores = {metric.name: held.score(metric) for metric in cv.task.metrics}
    blocks: list[str | Grid | Plot] = [
        evidence,
        _uplift_curve(held.benefits, ranks),
        Grid(["By predicted benefit", change_in(held.study)], sizes),
        metrics_table(cv.task.metrics, scores),
    ]
    if helps:
        blocks += _effect_modifiers(held.study, ranks)
    return Evidence(
        verdict=[answer, direction],
        metrics=scores,
        headline=cv.headline.name,
        baselines={"random_order": {"qini": Score(0)}},
        sections=[Section("Does the ranking find those who benefit?", blocks)],
        checks=[Check.of("ranking-helps", helps, evidence)],
        outer_folds=cv.outer_folds,
    )


def _uplift_curve(benefits: Floats, ranks: Floats) -> Plot:
    def draw(axes: Any) -> None:
        _, tie, sizes = np.unique(-ranks, return_inverse=True, return_counts=True)
        shares = np.r_[0, sizes.cumsum()] / len(tie)
        gains = np.r_[0, np.bincount(tie, benefits).cumsum()] / len(tie)
        steps = np.linspace(0, 1, 51)
        axes.plot(100 * steps, np.interp(steps, shares, gains), label="In the model's order")
        axes.plot([0, 100], [0, gains[-1]], ":", color=plots.GREY, label="In random order")
        axes.set(xlabel="% treated", ylabel="Benefit, averaged over everyone")
        axes.legend()

    return Plot("The uplift curve. The more it bows upwards, the more choosing pays.", draw)


def _effect_modifiers(study: Study, ranks: Floats) -> list[Plot]:
    x, names = study.covariates
    top = (ranks > np.median(ranks)).astype(float)
    if not top.any():
        return []
    gaps = standardised_differences(x, top, np.ones(len(x)))
    largest = {names[at]: float(gaps[at]) for at in np.argsort(-np.abs(gaps), kind="stable")[:8]}
    axis = "Top half minus bottom half, in standard deviations"
    return [plots.bars("What marks those ranked higher. It need not be the reason.", largest, axis)]
