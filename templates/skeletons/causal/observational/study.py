"""The analysis plan of an observational study. Fix it before you look at the outcome.

The treatment, the outcome (`target`) and the confounders (`adjust_for`) are in spec.yaml.
"""

from advisor_runtime import Candidate, Data, Result, TableEncoder
from advisor_runtime.causal.aipw import aipw
from advisor_runtime.causal.balance import differential_attrition
from advisor_runtime.causal.cross_fitting import cross_fit, nuisance_selection
from advisor_runtime.causal.effect import difference_in_means, report
from advisor_runtime.causal.estimands import overlap, widest_with_overlap
from advisor_runtime.causal.nuisance_models import (
    AveragedWith,
    Interactions,
    LinearRidge,
    NuisanceTrees,
)
from advisor_runtime.causal.observational import Settings
from advisor_runtime.causal.sensitivity import e_value
from advisor_runtime.causal.study import Study, read_study
from advisor_runtime.causal.variables import read_treatment
from advisor_runtime.causal.weighting import (
    covariate_balance,
    inverse_probability_weighting,
    matching,
)
from advisor_runtime.models.linear import LogisticRidge


def assumptions(study: Study) -> list[str]:
    """The report lists them all, and the verdict names the first."""
    return [
        f"Among cases alike in {study.adjusted_for}, who got the treatment was as good as chance "
        "(no unmeasured confounding). The data cannot confirm that.",
        "All of those were fixed before the treatment. Adjusting for something that it changes "
        "(a mediator or a collider) hides part of the effect, or invents one.",
        "One case's treatment does not change another's outcome (no interference).",
    ]


def propensity_models() -> list[Candidate]:
    """Who is treated. Simplest first: a later one must be better by over one standard error.

    Any scikit-learn classifier or pipeline with `predict_proba` can join the list.
    """
    splines = TableEncoder("splines")
    return [
        Candidate("linear", LogisticRidge(0.1), description="a linear model"),
        Candidate("shrunken", LogisticRidge(30), description="a shrunken linear model"),
        Candidate(
            "interactions",
            Interactions(LogisticRidge(3), max_columns=15),
            description="a model with squares and products",
        ),
        Candidate("curves", LogisticRidge(1), encoder=splines, description="smooth curves"),
        Candidate(
            "shrunken_curves",
            LogisticRidge(30),
            encoder=splines,
            description="shrunken smooth curves",
        ),
        # Trees alone give spiky propensities, and so a few huge weights. An average is steadier.
        Candidate("average", AveragedWith("trees")),
        Candidate("trees", NuisanceTrees("shallow", min_rows=200), description="boosted trees"),
    ]


def outcome_models(binary: bool) -> list[Candidate]:
    """The outcome, fitted within each arm. A regressor will do for a yes/no outcome too."""
    ridge, splines = LogisticRidge if binary else LinearRidge, TableEncoder("splines")
    return [
        Candidate("linear", ridge(0.1), description="a linear model"),
        Candidate("shrunken", ridge(30), description="a shrunken linear model"),
        Candidate(
            "interactions",
            Interactions(ridge(3), max_columns=15),
            description="a model with squares and products",
        ),
        Candidate("curves", ridge(1), encoder=splines, description="smooth curves"),
        Candidate(
            "shrunken_curves", ridge(30), encoder=splines, description="shrunken smooth curves"
        ),
        Candidate("average", AveragedWith("trees")),
        Candidate("trees", NuisanceTrees("shallow", min_rows=200), description="boosted trees"),
    ]


def train(data: Data, settings: Settings) -> Result:
    """A doubly robust estimate, right if either the propensity model or the outcome model is."""
    study = read_study(data, settings, read_treatment(data, settings))
    fit = cross_fit(study, propensity_models(), outcome_models(study.outcome.binary), folds=5)
    # The effect over everyone, or else the treated, the untreated, or those who could be either.
    estimand = widest_with_overlap(fit, ["ATE", "ATT", "ATC", "ATO"])
    effect = aipw(fit, estimand)
    return report(
        effect,
        assumptions(study),
        beside=[
            difference_in_means(study),
            matching(fit, estimand),
            inverse_probability_weighting(fit, estimand),
        ],
        diagnostics=[
            overlap(fit),
            differential_attrition(study),
            covariate_balance(fit, estimand, max_smd=0.1),
            e_value(effect, fit, estimand),
            nuisance_selection(fit),
        ],
    )
