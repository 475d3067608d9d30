"""Instrumental variables: two-stage least squares (2SLS), with an Anderson-Rubin interval."""

from dataclasses import replace

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.metrics.metric import Score
from advisor_runtime.project.approach import Approach
from advisor_runtime.reporting.result import Evidence, Grid, Section
from advisor_runtime.utils.errors import InputError

from . import settings as causal
from .effect import Alternative, Effect, worded
from .first_stage import MIN_F, TOO_WEAK, strong_enough
from .inference import Contrast, Estimate, slope
from .simulation import sample_confounders, with_outcome, with_treatment
from .study import Study, only_covariates, require_free
from .variables import Variable, is_amount, read_amount, two_groups

CHECKS = ["instrument-strength"]


class Settings(causal.Settings):
    """The instrument and the treatment may each be two groups or a number."""

    instrument: str = "instrument"

    @property
    def roles(self) -> list[str]:
        return [*super().roles, self.instrument]

    @property
    def assigned(self) -> str:
        return self.instrument


def two_stage_least_squares(study: Study, instrument: Variable) -> Effect:
    """The reduced form over the first stage: the local average treatment effect (LATE)."""

    def estimator(rows: Study) -> Estimate | None:
        return _on_instrument(rows, instrument).ratio(rows.y, rows.t)

    treatment = study.treatment.name
    effect = Effect.of(
        study,
        estimator,
        method="two-stage least squares, with an Anderson-Rubin interval",
        estimand="LATE",
        whom=f"among those whose {treatment} was changed by {instrument.name}",
    )
    too_weak = TOO_WEAK.format(instrument=instrument.name, treatment=treatment)
    return replace(effect, unknown_because=too_weak)


def ordinary_least_squares(study: Study) -> Alternative:
    """OLS on the treatment and covariates, which ignores the instrument. It needs a covariate."""
    found = None
    if study.data.features:
        require_free(study, study.treatment)
        found = slope(study.t, study.clusters, study.controls).of(study.y)
    return Alternative("adjusted", "Regression on adjust_for", found)


def first_stage(study: Study, instrument: Variable, min_f: float = MIN_F) -> Evidence:
    """The instrument's effect on the treatment, and its F statistic."""
    contrast, treatment = _on_instrument(study, instrument), study.treatment.name
    uptake = contrast.of(study.t)
    strong = strong_enough("instrument-strength", uptake, instrument.name, treatment, min_f)
    stages = [(treatment, uptake.score), (study.outcome.name, contrast.of(study.y).score)]
    table = Grid(["Column", f"Change from {instrument.phrase}"], stages)
    ratio = "The effect is the second change (the reduced form) over the first (the first stage)."
    return Evidence(
        metrics={"first_stage": uptake.score, "first_stage_f": Score(uptake.strength)},
        sections=[Section("How strong is the nudge?", [strong.evidence, table, ratio])],
        checks=[strong],
    )


def reduced_form(study: Study, instrument: Variable) -> Evidence:
    """The instrument's effect on the outcome: the intention-to-treat effect."""
    found = _on_instrument(study, instrument).of(study.y)
    remark = f"The effect of the nudge itself, {instrument.phrase}, is {worded(study, found)}."
    return Evidence(verdict=[remark], metrics={"instrument_effect": found.score})


def _on_instrument(study: Study, instrument: Variable) -> Contrast:
    """The instrument's coefficient, among cases alike in the covariates."""
    require_free(study, instrument)
    return slope(instrument.values[study.rows], study.clusters, study.controls)


def read_instrument(data: Data, settings: Settings) -> Variable:
    """Read the instrument, as two groups or as a number."""
    name = settings.instrument
    if is_amount(data.table[name]):
        return read_amount(data, name)
    if (count := data.table[name].drop_nulls().n_unique()) > 2:
        raise InputError(
            f"The instrument {name} has {count:,} different values, and must be two groups or a "
            "number. Add a column that says how strongly each row was nudged, and name that."
        )
    return replace(two_groups(data, name), doubt="")  # either way round gives the same ratio


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows in which the keen both take the treatment and do well, and a lottery nudges."""
    table, baseline = sample_confounders(settings, 2_400)
    rng = np.random.default_rng(settings.seed + 1)
    keen, invited = rng.normal(size=len(table)), rng.integers(2, size=len(table))
    treated = keen + 1.5 * invited > 0.75
    table = table.with_columns(pl.Series(settings.instrument, invited).cast(pl.String))
    table = with_treatment(table, settings, treated)
    return with_outcome(table, settings, (baseline + keen) / 2, treated, np.ones(len(table)))


APPROACH = Approach("instrumental_variables", Settings, CHECKS, sample, screen=only_covariates)
