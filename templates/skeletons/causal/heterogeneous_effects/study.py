"""The analysis plan for who benefits: a DR-learner of each case's effect (the CATE).

The treatment, the outcome (`target`), and the confounders and effect modifiers (`adjust_for`) are
in spec.yaml.
"""

from advisor_runtime import Candidate, Data, Metric, Result, TableEncoder, nested_cv
from advisor_runtime.causal.aipw import aipw
from advisor_runtime.causal.balance import baseline_balance, differential_attrition
from advisor_runtime.causal.cross_fitting import nuisance_selection
from advisor_runtime.causal.effect import difference_in_means, report
from advisor_runtime.causal.estimands import overlap, widest_with_overlap
from advisor_runtime.causal.heterogeneous_effects import (
    DRLearner,
    Settings,
    cate_model,
    nuisance_fit,
)
from advisor_runtime.causal.nuisance_models import (
    AveragedWith,
    Interactions,
    LinearRidge,
    NuisanceTrees,
    SampleMean,
    TLearner,
)
from advisor_runtime.causal.study import Study, read_study
from advisor_runtime.causal.uplift import qini, uplift
from advisor_runtime.causal.variables import read_treatment
from advisor_runtime.models.linear import LogisticRidge

# The first is the headline. Each scores the predicted benefit against the doubly robust
# pseudo-outcome, as Metric.from_sklearn("neg_mean_squared_error") would.
METRICS: list[Metric] = [qini]


def assumptions(study: Study, randomised: bool) -> list[str]:
    """The report lists them all, and the verdict names the first."""
    if randomised:
        return [
            "Chance alone decided who was treated, with the same probability for everyone.",
            "Everything in `adjust_for` is known before the treatment.",
        ]
    return [
        f"Among cases alike in {study.adjusted_for}, who got the treatment was as good as chance "
        "(no unmeasured confounding). The data cannot confirm that.",
        "All of those were fixed before the treatment. Adjusting for something that it changes "
        "(a mediator or a collider) hides part of the effect, or invents one.",
        "One case's treatment does not change another's outcome (no interference).",
    ]


def propensity_models(randomised: bool) -> list[Candidate]:
    """Who is treated. Simplest first: a later one must be better by over one standard error.

    Any scikit-learn classifier or pipeline with `predict_proba` can join the list.
    """
    if randomised:
        return [Candidate("constant", SampleMean(), description="a constant")]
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


def effect_models() -> list[Candidate]:
    """Regressors of the pseudo-outcome. One effect for all ships unless it is clearly beaten."""
    return [
        Candidate("guess", SampleMean(), description="a constant"),
        Candidate("t_learner", TLearner(), description="the gap between two outcome models"),
        *outcome_models(binary=False),
    ]


def train(data: Data, settings: Settings) -> Result:
    """Outer folds, split as in spec.yaml, repeat every stage and judge the ranking."""
    study = read_study(data, settings, read_treatment(data, settings))
    learner = DRLearner(
        study,
        propensity_models(settings.randomised),
        outcome_models(study.outcome.binary),
        METRICS,
        folds=5,
    )
    cv = nested_cv(learner, effect_models())
    fit = nuisance_fit(cv)
    average_effect = report(
        aipw(fit, widest_with_overlap(fit, ["ATE", "ATT", "ATC", "ATO"])),
        assumptions(study, settings.randomised),
        beside=[difference_in_means(study)],
        diagnostics=[
            baseline_balance(study) if settings.randomised else overlap(fit),
            differential_attrition(study),
            nuisance_selection(fit),
        ],
    )
    return Result.of(cate_model(cv), [uplift(cv), average_effect])
