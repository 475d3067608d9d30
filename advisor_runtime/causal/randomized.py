"""A randomised trial: the gap between the groups, made more precise by what was known before."""

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.reporting.result import Result, Section
from advisor_runtime.utils.arrays import Floats

from . import balance
from .inference import Contrast, Estimate, LeastSquares, slope
from .report import Analysis, summarise
from .sample import sample_reasons, with_outcome, with_treatment
from .settings import Settings
from .study import Study, read_study, require_both_arms, require_free
from .variables import read_treatment

__all__ = ["CHECKS", "Settings", "sample", "train"]

CHECKS = ["arms-alike", "outcomes-recorded"]
ROWS_PER_COLUMN = 10  # in each group, before each gets a regression of its own
ASSUMPTIONS = [
    "Chance alone decided the groups, and each case is counted in the group that it was given, "
    "whatever it did afterwards.",
    "One case's treatment does not change another's outcome.",
    "The outcome and the moment to stop were fixed in advance. Looking until a result appears "
    "makes the interval too narrow.",
    "If whole schools, shops or people with several rows were randomised, `group` names them.",
]


def train(data: Data, settings: Settings) -> Result:
    """Estimate the effect of being assigned to the treatment."""
    study = read_study(data, settings, read_treatment(data, settings))
    effect = estimate(study)
    x, names = study.covariates
    gaps = {"As randomised": balance.gaps(x, study.t, np.ones(len(x)))}
    alike = [Section("Were the groups alike?", [balance.gaps_plot(names, gaps)])] if names else []
    analysis = Analysis(
        effect=effect,
        method="regression adjustment" if names else "the difference between the groups' means",
        whom="over everyone in the trial",
        naive="the two groups' averages",
        baselines={"naive": study.naive},
        assumptions=ASSUMPTIONS,
        within=lambda rows: estimate(study.take(rows)),
        sections=alike,
        checks=[balance.randomisation_holds(study), balance.outcomes_recorded(study)],
    )
    return summarise(study, analysis)


def estimate(study: Study) -> Estimate:
    """Lin's estimator: fit each group apart, and compare the two at the average case."""
    require_both_arms(study)
    x, _ = study.covariates
    require_free(study, study.treatment, x)
    arms = [study.t == 0, study.t == 1]
    if not x.size or min(arm.sum() for arm in arms) < ROWS_PER_COLUMN * x.shape[1]:
        return slope(study.t, study.clusters, x).of(study.y)
    fits = [LeastSquares(x[arm]) for arm in arms]
    weights = np.empty(len(x))
    for sign, arm, fit in zip((-1, 1), arms, fits, strict=True):
        weights[arm] = sign * fit.weights_at(x.mean(axis=0))

    def noise(y: Floats) -> Floats:
        residuals = np.empty(len(y))
        for arm, fit in zip(arms, fits, strict=True):
            residuals[arm] = fit.noise(y[arm])
        return residuals

    return Contrast(weights, noise, study.clusters).of(study.y)


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows in which a coin toss gives the treatment."""
    table, baseline = sample_reasons(settings, 900)
    treated = np.random.default_rng(settings.seed + 1).random(len(table)) < 0.5
    table = with_treatment(table, settings, treated)
    return with_outcome(table, settings, baseline, treated, np.ones(len(table)))
