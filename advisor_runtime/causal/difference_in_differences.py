"""Before and after: how the treated units changed, minus how the untreated ones did meanwhile."""

from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.made_up_dates import as_written
from advisor_runtime.reporting import plots
from advisor_runtime.reporting.result import Check, Plot, Result, Section
from advisor_runtime.settings import Column, Names, find_columns
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import InputError, listed

from . import settings as causal
from .inference import Contrast, Estimate, slope
from .panel import FEW_UNITS, Imputation, Panel, TwoWay
from .periods import from_then_on, place_in_time
from .report import Analysis, summarise, worded
from .sample import sample_reasons, with_outcome, with_treatment
from .study import Study, read_study
from .variables import Variable, read_treatment

CHECKS = ["parallel-before"]
MAX_TERMS = 3_000  # periods, times one more than the fixed columns adjusted for
SHOWN = 24  # periods on each side of the start
ASSUMPTIONS = [
    "Without the treatment, the treated units would have moved in step with the untreated ones. "
    "Earlier periods can refute that, but never prove it.",
    "Nothing else reached only the treated units at the same time.",
    "Nobody acted ahead of the start, and the untreated units were not affected.",
]
NO_COMPARISON = (
    "No treated unit can be compared. Each needs a period before its start and, in some period "
    "after it, another unit that is still untreated. Add such rows."
)
NO_NOISE = (
    "There are too few units to tell an effect from their ordinary ups and downs. Add units, name "
    "a finer one as `group`, or adjust for less."
)


class Settings(causal.Settings):
    """`split.group` names the unit and `split.time` the period."""

    treatment_start: str | None = None  # if `treatment` marks units, not their treated periods
    period_order: Names = []  # first to last, if the labels do not show it

    @property
    def unit(self) -> list[str]:
        """The columns that name a unit."""
        return self.split.group or ["unit"]

    @property
    def period(self) -> str:
        """The column that names a period."""
        return self.split.time or "period"


def train(data: Data, settings: Settings) -> Result:
    """Estimate the average effect over all treated units and periods."""
    study, times = _read(data, settings)
    whole = build_panel(study, times)
    panel = _usable(whole)
    imputed, placebo = Imputation(panel), panel.placebo()
    pretend = Imputation(placebo) if placebo.treated.any() else None
    units = imputed.units[0]
    analysis = Analysis(
        effect=imputed.average(panel.treated),
        method="difference in differences, by imputation from untreated periods",
        whom=f"since the start, in {units:,} treated unit{'s' * (units > 1)}",
        naive="treated periods with untreated ones",
        baselines=_baselines(panel, imputed),
        assumptions=ASSUMPTIONS,
        within=lambda rows: estimate(build_panel(study.take(rows), times[rows])),
        no_effect_because=NO_NOISE,
        remarks=_remarks(whole, imputed),
        sections=[_over_time(study, imputed, pretend)],
        checks=[_parallel_before(study, pretend)],
        facts={"treated_units": units, "comparison_units": imputed.units[1]},
    )
    return summarise(study, analysis)


def estimate(whole: Panel) -> Estimate | None:
    """The average effect over the treated cells that can be compared."""
    panel = _usable(whole)
    return Imputation(panel).average(panel.treated)


def _read(data: Data, settings: Settings) -> tuple[Study, Floats]:
    *unit, period = find_columns([*settings.unit, settings.period], data.columns, "this design")
    times = place_in_time(data.table[period], settings.period_order)
    nameless = data.table.select(pl.any_horizontal(pl.col(unit).is_null())).to_series()
    timed = Variable(period, np.where(nameless, np.nan, times), period)
    split = settings.split.model_copy(update={"group": unit})
    settings = settings.model_copy(update={"split": split})
    study = read_study(data, settings, read_treatment(data, settings), [timed])
    if (np.bincount(study.clusters, study.t) / np.bincount(study.clusters) % 1).any():
        return study, times[study.rows]
    why = f"{settings.treatment} never changes within a {listed(unit)}, so its start is not known."
    begun = from_then_on(data.table[period], times, settings.treatment_start, why)
    treatment = replace(study.treatment, values=study.treatment.values * begun)
    return replace(study, treatment=treatment), times[study.rows]


def build_panel(study: Study, times: Floats) -> Panel:
    """Average the rows of each unit in each period, so that every such cell counts once."""
    periods, period = np.unique(times, return_inverse=True)
    keys, cell = np.unique(study.clusters * len(periods) + period, return_inverse=True)
    unit, period = np.divmod(keys, len(periods))
    x, _ = study.covariates
    means = [np.bincount(cell, v) / np.bincount(cell) for v in (study.y, study.t, *x.T)]
    if (mixed := means[1] % 1 > 0).any():
        raise InputError(
            f"{study.treatment.name} differs within one {listed(study.settings.split.group)} and "
            f"period, in rows {listed(study.data.table[ROW].filter(mixed[cell]), 5)}. Name as "
            "`group` the unit that is treated as a whole."
        )
    treated, x = means[1] == 1, np.column_stack(means)[:, 2:]
    start = np.full(unit.max() + 1, np.inf)
    np.minimum.at(start, unit[treated], period[treated])
    fixed = np.isclose(x, x[np.searchsorted(unit, unit)]).all(axis=0)
    if len(periods) * (1 + fixed.sum()) > MAX_TERMS:
        raise InputError(
            f"{len(periods):,} periods are too many to compare one by one. Round "
            f"{study.settings.split.time} to weeks or months, or name less in `adjust_for`."
        )
    since = (period - start[unit]).astype(float)
    return Panel(unit, period, means[0], treated, since, x[:, ~fixed], x[:, fixed])


def _usable(whole: Panel) -> Panel:
    """A unit that has stopped the treatment may still feel it, so is no control."""
    panel = whole.take(whole.treated | (whole.since < 0)).comparable()
    if not panel.treated.any():
        raise InputError(NO_COMPARISON)
    return panel


def _baselines(panel: Panel, imputed: Imputation) -> dict[str, Estimate]:
    t, started = panel.treated.astype(float), imputed.started
    # As people usually make them: every cell counts as a case of its own.
    found = {
        "naive": slope(t, np.arange(len(t))).of(panel.y),
        "before_after": slope(t[started], np.arange(started.sum())).of(panel.y[started]),
    }
    if len(np.unique((panel.period - panel.since)[started])) > 1:
        fit = TwoWay(panel, np.ones(len(t), dtype=bool))
        own = fit.residual(t) / np.linalg.norm(fit.residual(t))
        usual = Contrast(own / (own @ t), lambda y: fit.residual(y) - own * (own @ y), panel.unit)
        found["two_way_fixed_effects"] = usual.of(panel.y)
    return found


def _remarks(whole: Panel, imputed: Imputation) -> list[str]:
    remarks = []
    if min(imputed.units) < FEW_UNITS and max(imputed.spare) > 0:
        remarks.append(
            f"With {imputed.units[0]:,} treated and {imputed.units[1]:,} comparison units, the "
            "interval assumes that the few are no more erratic than the many."
        )
    if lost := len(whole.y) - len(imputed.panel.y):
        remarks.append(
            f"{lost:,} of {len(whole.y):,} unit-periods are left out: the unit was treated from "
            "the first, or had stopped, or no other was still untreated."
        )
    return remarks


def _parallel_before(study: Study, pretend: Imputation | None) -> Check:
    found = pretend and pretend.average(pretend.panel.treated)
    if not found:
        return Check("parallel-before", "skip", "Too little is known from before the start.")
    return Check.of(
        "parallel-before",
        not found.alarming(),
        f"Pretending that the treatment began halfway through the earlier periods gives an effect "
        f"of {worded(study, found)}. It should be near zero.",
    )


def _over_time(study: Study, imputed: Imputation, pretend: Imputation | None) -> Section:
    def draw(axes: Any) -> None:
        if pretend:
            _draw_gaps(axes, pretend, "Pretend start", plots.BLUE)
        _draw_gaps(axes, imputed, "Treated", plots.ORANGE)
        axes.axhline(0, color=plots.GREY, linewidth=0.8)
        axes.locator_params(axis="x", integer=True)
        gap = plots.short(f"Gap in {study.outcome.name}")
        axes.set(xlabel="Periods since the start", ylabel=gap)
        axes.legend()

    caption = "The gap from what the untreated predict. Before the start it should be near zero."
    return Section("The effect over time", [Plot(caption, draw)])


def _draw_gaps(axes: Any, fit: Imputation, label: str, colour: str) -> None:
    since, treated = fit.panel.since, fit.panel.treated
    cells = {
        age: treated & (since == age) for age in np.unique(since[treated]) if abs(age) <= SHOWN
    }
    axes.plot([*cells], [fit.gaps[c].mean() for c in cells.values()], "o", c=colour, label=label)
    for age, chosen in cells.items():
        if found := fit.average(chosen):
            axes.plot([age, age], [found.low, found.high], color=colour)


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up units that start at three different times or never, with an effect that grows."""
    periods = len(settings.period_order) or 8
    table, baseline = sample_reasons(settings, 1_600 // periods * periods)
    unit, period = np.divmod(np.arange(len(table)), periods)
    start = np.maximum(1, periods * np.array([3, 4, 6, 8]) // 8)[unit % 4]
    treated = period >= start
    table = table.with_columns(
        *(pl.Series(name, unit + 1).cast(pl.String) for name in settings.unit),
        _labels(settings, periods).gather(period).alias(settings.period),
    )
    untreated = (baseline + 2 * (period - start) / periods) / 3
    size = np.where(treated, 0.6 + 1.6 * (period - start) / periods, np.nan)
    return with_outcome(
        with_treatment(table, settings, treated), settings, untreated, treated, size
    )


def _labels(settings: Settings, count: int) -> pl.Series:
    column = settings.columns.get(settings.period, Column(kind="number"))
    if settings.period_order or column.kind != "date":
        return pl.Series(settings.period_order or [str(2015 + at) for at in range(count)])
    return as_written(pl.Series(np.datetime64("2024-01-01") + np.arange(count)), column)
