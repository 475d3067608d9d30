"""An instrument: use only that part of the treatment which a random nudge brought about."""

from dataclasses import replace

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.metrics.metric import Score
from advisor_runtime.reporting.result import Grid, Result, Section
from advisor_runtime.utils.errors import InputError, listed

from . import settings as causal
from .first_stage import TOO_WEAK, strong_enough
from .inference import Contrast, slope
from .report import Analysis, summarise, worded
from .sample import sample_reasons, with_outcome, with_treatment
from .study import Study, read_study, require_free
from .variables import Variable, is_amount, read_amount, read_dose, two_groups

CHECKS = ["instrument-strength"]


class Settings(causal.Settings):
    """The instrument and the treatment may each be two groups or a number."""

    instrument: str = "instrument"

    @property
    def roles(self) -> list[str]:
        return [*super().roles, self.instrument]


def train(data: Data, settings: Settings) -> Result:
    """Two-stage least squares: the nudge's effect on the outcome, over that on the treatment."""
    nudge = _read_instrument(data, settings.instrument)
    study = read_study(data, settings, read_dose(data, settings), [nudge])
    contrast = nudged(study, nudge)
    uptake, intention = contrast.of(study.t), contrast.of(study.y)
    baselines = {"naive": study.naive}
    if study.data.features:
        x, _ = study.covariates
        require_free(study, study.treatment, x)
        baselines["adjusted"] = slope(study.t, study.clusters, x).of(study.y)
    strong = strong_enough("instrument-strength", uptake, nudge.name, settings.treatment)
    stages = [(settings.treatment, uptake.score), (study.outcome.name, intention.score)]
    table = Grid(["Column", f"Change from {nudge.phrase}"], stages)
    ratio = "The effect is the second change divided by the first."
    analysis = Analysis(
        effect=contrast.ratio(study.y, study.t),
        method="two-stage least squares, with an Anderson-Rubin interval",
        whom=f"among those whose {settings.treatment} was changed by {nudge.name}",
        naive=f"rows that differ in {settings.treatment}",
        baselines=baselines,
        assumptions=_assumptions(study, nudge.name),
        within=lambda rows: nudged(study.take(rows), nudge).ratio(study.y[rows], study.t[rows]),
        no_effect_because=TOO_WEAK.format(nudge=nudge.name, treatment=settings.treatment),
        remarks=[f"The effect of the nudge itself, {nudge.phrase}, is {worded(study, intention)}."],
        sections=[Section("How strong is the nudge?", [strong.evidence, table, ratio])],
        checks=[strong],
        metrics={
            "first_stage": uptake.score,
            "first_stage_f": Score(uptake.strength),
            "instrument_effect": intention.score,
        },
    )
    return summarise(study, analysis)


def nudged(study: Study, nudge: Variable) -> Contrast:
    """What the instrument changes, among cases alike in `adjust_for`."""
    x, _ = study.covariates
    require_free(study, nudge, x)
    return slope(nudge.values[study.rows], study.clusters, x)


def _read_instrument(data: Data, name: str) -> Variable:
    if is_amount(data.table[name]):
        return read_amount(data, name)
    if (count := data.table[name].drop_nulls().n_unique()) > 2:
        raise InputError(
            f"The instrument {name} has {count:,} different values, and must be two groups or a "
            "number. Add a column that says how strongly each row was nudged, and name that."
        )
    return replace(two_groups(data, name), doubt="")  # either way round gives the same ratio


def _assumptions(study: Study, nudge: str) -> list[str]:
    treatment, outcome = study.treatment.name, study.outcome.name
    alike = f", among cases alike in {listed(study.data.features)}" * bool(study.data.features)
    return [
        f"The only way that {nudge} affects {outcome} is through {treatment}. The data cannot "
        "confirm that.",
        f"Chance, or something as good, decided {nudge}{alike}.",
        "The nudge pushes everyone whom it moves the same way.",
        "Those whom the nudge does not move may gain more or less than this.",
    ]


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows in which the keen both take the treatment and do well, and a lottery nudges."""
    table, baseline = sample_reasons(settings, 2_400)
    rng = np.random.default_rng(settings.seed + 1)
    keen, invited = rng.normal(size=len(table)), rng.integers(2, size=len(table))
    treated = keen + 1.5 * invited > 0.75
    table = table.with_columns(pl.Series(settings.instrument, invited).cast(pl.String))
    table = with_treatment(table, settings, treated)
    return with_outcome(table, settings, (baseline + keen) / 2, treated, np.ones(len(table)))
