"""A treatment given for recorded reasons: compare cases that were alike in those reasons."""

from dataclasses import replace

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.metrics.metric import Score
from advisor_runtime.metrics.weights import effective_size
from advisor_runtime.reporting.result import Check, Result, Section
from advisor_runtime.settings import Names
from advisor_runtime.utils.arrays import Floats

from . import aipw, balance
from . import settings as causal
from .aipw import Expected, Models, Population
from .cross_fitting import CrossFitter
from .inference import Estimate
from .report import summarise
from .sample import STAND_INS, sample_reasons, with_outcome, with_treatment
from .study import Study, read_study, require_both_arms
from .variables import read_treatment

CHECKS = ["overlap", "balance", "outcomes-recorded"]


class Settings(causal.Settings):
    """`adjust_for` must hold everything that drove both the treatment and the outcome."""

    adjust_for: Names = STAND_INS


def train(data: Data, settings: Settings) -> Result:
    """Estimate the effect for the widest population that has counterparts."""
    study = read_study(data, settings, read_treatment(data, settings))
    require_both_arms(study, aipw.MIN_PER_ARM)
    models = Models.fit(CrossFitter(study))
    expected = models.held_out
    target = aipw.population(study, expected)
    method = f"cross-fitted doubly robust estimation, with {models.described}"
    analysis = aipw.analyse(study, expected, target, method)
    if not (target and analysis.effect):
        skipped = Check("balance", "skip", "There are no counterparts to balance.")
        return summarise(study, replace(analysis, checks=[*analysis.checks, skipped]))

    weights = target.weights(expected, study.t)
    others = {"matching": matches(study, expected, target), "weighting": weights}
    section, balanced = _balance(study, weights)
    metrics, remarks = _sensitivity(study, analysis.effect, weights)
    analysis = replace(
        analysis,
        baselines=analysis.baselines | {k: weighted_gap(study, w) for k, w in others.items()},
        remarks=remarks,
        sections=[*analysis.sections, section],
        checks=[*analysis.checks, balanced],
        metrics=metrics,
    )
    return summarise(study, analysis)


def matches(study: Study, expected: Expected, target: Population) -> Floats:
    """How often each row is used when every member is paired with the other group's nearest."""
    odds = np.log(expected.chance.clip(1e-9) / (1 - expected.chance).clip(1e-9))
    uses = target.members.copy()
    for pool in (study.t == 0, study.t == 1):
        values, place, ties = np.unique(odds[pool], return_inverse=True, return_counts=True)
        nearest = np.searchsorted((values[1:] + values[:-1]) / 2, odds[~pool])
        uses[pool] += (np.bincount(nearest, target.members[~pool], len(values)) / ties)[place]
    return uses


def weighted_gap(study: Study, weights: Floats) -> Estimate:
    """The gap between the groups' weighted means. The interval takes the weights as given."""
    arm = study.t.astype(int)
    shares = weights / np.bincount(arm, weights)[arm]
    means, signed = np.bincount(arm, shares * study.y), shares * (2 * arm - 1)
    influence = signed * (study.y - means[arm])
    return Estimate.of(means[1] - means[0], influence, signed, study.clusters)


def e_value(ratio: float) -> float:
    """How strongly a hidden cause must go with both treatment and outcome to fake a risk ratio.

    >>> round(e_value(3.9), 2)
    7.26
    """
    ratio = max(ratio, 1 / ratio)
    return float(ratio + np.sqrt(ratio * (ratio - 1)))


def _sensitivity(
    study: Study, effect: Estimate, weights: Floats
) -> tuple[dict[str, Score], list[str]]:
    untreated = max(np.average(study.y, weights=weights * (1 - study.t)), 1e-3)

    def needed(change: float) -> float:
        if study.outcome.binary:
            return e_value(max(1 + change / untreated, 1e-3))
        return e_value(np.exp(0.91 * change / study.y.std()))  # VanderWeele's approximation

    whole = needed(effect.value)
    edge = needed(min(effect.low, effect.high, key=abs)) if effect.clear else 1.0
    remark = (
        f"To explain it away, something unrecorded would have to make both the treatment and "
        f"the outcome {whole:.1f} times as likely (the E-value); {edge:.1f} times would be enough "
        "to leave it in doubt."
    )
    return {"e_value": Score(whole), "e_value_interval": Score(edge)}, [remark] * effect.clear


def _balance(study: Study, weights: Floats) -> tuple[Section, Check]:
    x, names = study.covariates
    before, after = (balance.gaps(x, study.t, w) for w in (np.ones(len(x)), weights))
    by_chance = np.sqrt(sum(1 / effective_size(weights[study.t == arm]) for arm in (0, 1)))
    # Chance excuses a gap in small groups, but extreme weights must not excuse any gap.
    limit, worst = float(np.clip(2.5 * by_chance, balance.LIMIT, 0.25)), int(np.abs(after).argmax())
    evidence = (
        f"After weighting, the largest gap is {abs(after[worst]):.2f} standard deviations, in "
        f"{names[worst]}. For groups of this size the limit is {limit:.2f}."
    )
    plot = balance.gaps_plot(names, {"As recorded": before, "After weighting": after})
    check = Check.of("balance", abs(after[worst]) <= limit, evidence)
    return Section("Does weighting make the groups alike?", [evidence, plot]), check


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows in which those worse off get the treatment, so that it looks harmful."""
    table, need = sample_reasons(settings, 1_200)
    treated = np.random.default_rng(settings.seed + 1).logistic(size=len(table)) < need
    table = with_treatment(table, settings, treated)
    return with_outcome(table, settings, -need, treated, np.ones(len(table)))
