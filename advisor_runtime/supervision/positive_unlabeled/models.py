"""The methods. Each gives a risk; the risk times the share of yeses marked should fit the marks.

So all are calibrated and compared on the marks of held-out rows, which needs no known noes.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from advisor_runtime.data.dataset import Encoder
from advisor_runtime.model_selection.selection import FittedCandidate, Model
from advisor_runtime.models.boosting import lightgbm, tree_parameters
from advisor_runtime.models.linear import penalty_of
from advisor_runtime.supervision.folds import can_learn, winner
from advisor_runtime.tasks.supervised.models import (
    Calibrated,
    Guess,
    Linear,
    TrainingSet,
    Trees,
    fit_rungs,
)
from advisor_runtime.utils.arrays import Floats, Ints

from .risks import Adjusted, Logistic, fit_marking, fit_non_negative, to_risk
from .settings import Settings

ABOUT = {
    "blank_as_no": "every unmarked row read as a no, which is wrong and never ships",
    "elkan_noto": "a model of which rows get marked, rescaled for the unmarked yeses (Elkan-Noto)",
    "nnpu": "a linear model that allows for yeses among the unmarked (non-negative PU risk)",
    "reliable_negatives": "a linear model of the marked rows against the surest noes",
    "bagging": "many trees, each of the marked rows against as many unmarked ones (bagging)",
    "propensity": "a linear model of the risk, fitted together with one of who gets marked",
}
SPIES = 0.15  # the share of marked rows hidden among the rest, to see how low a yes can score
BAGS = 50


@dataclass(frozen=True)
class Problem:
    """Training rows whose target is the mark, and the share of yeses that have one."""

    t: TrainingSet
    marked_share: float
    plain: FittedCandidate

    @cached_property
    def linear(self) -> tuple[Encoder, Any, float]:
        """The encoder, matrix and penalty that suited a linear model of the marks."""
        curves = (
            self.plain.name in ("curves", "blend", "trees") and "curves" in self.t.settings.models
        )
        tuned = self.t.rung("curves" if curves else "linear").model
        assert isinstance(tuned, Linear)
        return (
            tuned.encoder,
            tuned.encoder.transform(self.t.data.table),
            penalty_of(tuned.estimator),
        )

    def prevalence(self, rows: Ints) -> float:
        """The share of yeses among some rows."""
        return min(float(self.t.y[rows].mean()) / self.marked_share, 0.99)

    def crossed(
        self, fit: Callable[[Ints], Any], output: Callable[[Any, Ints], Floats]
    ) -> tuple[Any, Floats]:
        """Fit on all rows, and predict each inner fold from the others."""
        inner = [output(fit(fold.train), fold.test) for fold in self.t.folds]
        return fit(np.arange(len(self.t.y))), np.concatenate(inner)


def fit_methods(t: TrainingSet, settings: Settings, marked_share: float) -> list[FittedCandidate]:
    """The ladder. A rung's model gives the risk, and its `inner` the chance of a mark."""
    guess, *plain = fit_rungs(t)
    problem = Problem(t, marked_share, winner(t, plain))
    flat = replace(guess, model=Guess(np.asarray(problem.prevalence(np.arange(len(t.y))))))
    rungs = [flat, replace(problem.plain, name="blank_as_no", ships=False)]
    for name in dict.fromkeys(settings.methods):
        model, inner = METHODS[name if can_learn(t) else "elkan_noto"](problem)
        adjust = to_risk(t.inner_y, inner, marked_share)
        # The marks cannot tell a higher risk from keener marking, so `marked_by` is taken on trust.
        ships = not settings.marked_by and not (settings.explainable and name == "bagging")
        rungs.append(
            FittedCandidate(name, Calibrated(model, adjust), marked_share * adjust(inner), ships)
        )
    if settings.marked_by:
        rungs.append(FittedCandidate("propensity", *fit_propensity(problem, settings.marked_by)))
    return [replace(rung, about=ABOUT.get(rung.name, rung.about)) for rung in rungs]


def fit_elkan_noto(p: Problem) -> tuple[Model, Floats]:
    """If marks fall on yeses at random, a model of the marks already ranks by risk."""
    rung = p.t.rung(p.plain.name)
    return rung.model, rung.inner


def fit_nnpu(p: Problem) -> tuple[Model, Floats]:
    """Estimate the loss on the unseen noes as that on everyone less that on the yeses."""
    encoder, x, penalty = p.linear
    stronger = penalty / p.marked_share  # a mark stands for several yeses, and so does its noise

    def fit(rows: Ints) -> Linear:
        weights = fit_non_negative(x[rows], p.t.y[rows], p.prevalence(rows), stronger)
        return Linear(encoder, Logistic(weights), p.t.objective)

    return p.crossed(fit, lambda model, rows: _chances(model, x[rows]))


def fit_reliable_negatives(p: Problem) -> tuple[Model, Floats]:
    """Unmarked rows that score below nearly all the hidden yeses become the noes."""
    (encoder, x, penalty), objective = p.linear, p.t.objective

    def fit(rows: Ints) -> Linear:
        y, rng = p.t.y[rows], np.random.default_rng(p.t.settings.seed)
        spies = rng.permutation(np.flatnonzero(y))[: int(SPIES * y.sum())]
        if len(spies):
            hidden = np.where(np.isin(np.arange(len(y)), spies), 0, y)
            chances = objective.output(objective.linear(x[rows], hidden, penalty, None), x[rows])
            limit = max(np.quantile(chances[spies], 0.1), np.quantile(chances[y == 0], 0.1))
            rows = rows[(y == 1) | (chances <= limit)]
        return Linear(encoder, objective.linear(x[rows], p.t.y[rows], penalty, None), objective)

    return p.crossed(fit, lambda model, rows: _chances(model, x[rows]))


def fit_bagging(p: Problem) -> tuple[Model, Floats]:
    """A random forest in which each tree sees every marked row and as many unmarked ones."""
    t, encoder = p.t, p.t.data.encoder("ordinal")
    x = encoder.transform(t.data.table)
    params = tree_parameters("medium", x.shape[0], x.shape[1], t.settings.seed) | {
        "objective": "binary",
        "boosting": "rf",
        "boost_from_average": False,
        "bagging_fraction": 1,
        "feature_fraction": 0.7,  # LightGBM refuses a forest in which both fractions are 1
        "neg_bagging_fraction": min(t.y.sum() / (1 - t.y).sum(), 0.9),
        "min_data_in_leaf": 5,
    }
    everyone = lightgbm.Dataset(x, t.y, categorical_feature=encoder.categorical, params=params)

    def fit(rows: Ints) -> Trees:
        return Trees(encoder, lightgbm.train(params, everyone.subset(rows.tolist()), BAGS))

    threads = params["num_threads"]
    return p.crossed(fit, lambda model, rows: model.booster.predict(x[rows], num_threads=threads))


def fit_propensity(p: Problem, marked_by: list[str]) -> tuple[Model, Floats]:
    """The chance of a mark is the risk times a chance, of its own, that a yes is marked."""
    t = p.t
    if not can_learn(t):
        return p.plain.model, p.plain.inner
    encoder, x, penalty = p.linear
    marker = replace(t.data, features=marked_by).encoder("onehot")
    m = marker.transform(t.data.table)

    def fit(rows: Ints) -> Adjusted:
        risk, marking = fit_marking(x[rows], m[rows], t.y[rows], p.prevalence(rows), penalty)
        parts = zip((encoder, marker), (risk, marking), strict=True)
        return Adjusted(*(Linear(of, Logistic(weights), t.objective) for of, weights in parts))

    return p.crossed(fit, lambda a, rows: _chances(a.model, x[rows]) * _chances(a.marking, m[rows]))


def _chances(model: Linear, x: Any) -> Floats:
    return model.objective.output(model.estimator, x)


METHODS: dict[str, Callable[[Problem], tuple[Model, Floats]]] = {
    "elkan_noto": fit_elkan_noto,
    "nnpu": fit_nnpu,
    "reliable_negatives": fit_reliable_negatives,
    "bagging": fit_bagging,
}
