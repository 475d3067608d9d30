"""Difference in differences: how treated units changed, minus how untreated ones did meanwhile."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
from scipy import sparse

from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.made_up_dates import as_written
from advisor_runtime.data_checks.view import explained
from advisor_runtime.model_selection.splits import group_numbers
from advisor_runtime.project.approach import Approach
from advisor_runtime.reporting import plots
from advisor_runtime.reporting.result import Check, Evidence, Plot, Section
from advisor_runtime.settings import Column, Names, find_columns
from advisor_runtime.utils.arrays import Floats, Ints, Mask
from advisor_runtime.utils.errors import InputError, listed

from . import settings as causal
from .clusters import MIN_EXPLAINED, started_together
from .effect import Alternative, Effect, worded
from .fixed_effects import codes, large_categories, levels_of, with_levels, without
from .inference import Contrast, Estimate, constant_within, slope
from .panel import Imputation, Panel, TwoWay
from .periods import from_then_on, place_in_time
from .simulation import sample_confounders, with_outcome, with_treatment
from .study import Study, only_covariates, read_study
from .variables import Variable, read_treatment

CHECKS = ["parallel-before"]
MAX_TERMS = 3_000  # periods, times one more than the fixed columns adjusted for
NO_COMPARISON = (
    "No treated unit can be compared. Each needs a period before its start and, in some period "
    "after it, another unit that is still untreated and like it in anything that `adjust_for` "
    "names. Add such rows, or adjust for less."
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
    def assigned(self) -> str:
        return ""

    @property
    def unit(self) -> list[str]:
        """The columns that name a unit."""
        return self.split.group or ["unit"]

    @property
    def period(self) -> str:
        """The column that names a period."""
        return self.split.time or "period"


@dataclass(frozen=True)
class PanelStudy:
    """A study as units by periods, with the rule for which of those cells are compared."""

    study: Study
    times: Floats
    sample: Callable[[Panel], Mask]
    given_by: str = ""  # a column, wider than the unit, whose levels were treated as a whole

    @cached_property
    def whole(self) -> Panel:
        """Every cell."""
        return build_panel(self.study, self.times, self.given_by)

    @cached_property
    def panel(self) -> Panel:
        """The cells in the sample that can be compared."""
        kept = self.whole.take(self.sample(self.whole))
        if not kept.treated.any() or not (panel := kept.comparable()).treated.any():
            raise InputError(NO_COMPARISON)
        return panel

    @cached_property
    def imputed(self) -> Imputation:
        """Each treated cell against what the untreated ones predict for it."""
        return Imputation(self.panel)

    @cached_property
    def placebo(self) -> Imputation | None:
        """The same for a pretend start, if there are enough earlier periods."""
        early = self.panel.placebo()
        return Imputation(early) if early.treated.any() else None


def read_panel(data: Data, settings: Settings, sample: Callable[[Panel], Mask]) -> PanelStudy:
    """Read units and periods. `sample` picks the cells to use, here and in each subgroup."""
    study, times = _read(data, settings)
    periods, period = np.unique(times, return_inverse=True)
    starts = np.full(study.clusters.max() + 1, float(len(periods)))
    np.minimum.at(starts, study.clusters[study.t == 1], period[study.t == 1])
    starts = starts[study.clusters]
    given_by = started_together(study.data, study.settings, starts)
    study = replace(study, data=with_levels(study.data, _unit_codes(study, starts)))
    return PanelStudy(study, times, sample, given_by)


def _unit_codes(study: Study, starts: Floats) -> list[str]:
    """The numbers that label kinds of unit, where units of one kind differ in their start."""
    first = np.unique(study.clusters, return_index=True)[1]
    levels = {n: levels_of(study.data, n) for n in codes(study.data.take(first), [starts[first]])}
    return [
        name
        for name, level in levels.items()
        if constant_within(level, study.clusters)
        and explained(level[first], starts[first])[0] < MIN_EXPLAINED
    ]


def imputation_estimator(design: PanelStudy) -> Effect:
    """The ATT over treated cells, by imputation (Borusyak, Jaravel and Spiess)."""

    def within(rows: Mask) -> Estimate | None:
        part = replace(design, study=design.study.take(rows), times=design.times[rows])
        return part.imputed.average(part.panel.treated)

    treated, controls = design.imputed.units
    return Effect(
        design.study,
        design.imputed.average(design.panel.treated),
        method="difference in differences, by imputation from untreated periods",
        estimand="ATT",
        whom=f"since the start, in {treated:,} treated {'units' if treated > 1 else 'unit'}",
        within=within,
        unknown_because=NO_NOISE,
        remarks=_remarks(design),
        facts={"treated_units": treated, "comparison_units": controls},
    )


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


def build_panel(study: Study, times: Floats, given_by: str = "") -> Panel:
    """Average the rows of each unit in each period, so that every such cell counts once."""
    periods, period = np.unique(times, return_inverse=True)
    keys, cell = np.unique(study.clusters * len(periods) + period, return_inverse=True)
    unit, period = np.divmod(keys, len(periods))
    large = large_categories(study.data)
    x, _ = replace(study, data=without(study.data, large)).covariates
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
    fixed = constant_within(x, unit)
    if len(periods) * (1 + fixed.sum()) > MAX_TERMS:
        raise InputError(
            f"{len(periods):,} periods are too many to compare one by one. Round "
            f"{study.settings.split.time} to weeks or months, or name less in `adjust_for`."
        )
    since = (period - start[unit]).astype(float)
    first = np.unique(cell, return_index=True)[1][np.searchsorted(unit, unit)]  # a row of the unit
    cluster = group_numbers(study.data, [given_by])[first] if given_by else unit
    absorbed = _absorbed(large.values(), cell, first)
    return Panel(
        unit, period, means[0], treated, since, x[:, ~fixed], x[:, fixed], *absorbed, cluster
    )


def _absorbed(categories: Iterable[Ints], cell: Ints, first: Ints) -> tuple[Any, Ints]:
    """Large categories as a panel's `mixes` and `strata`."""
    mixes, strata = [sparse.csr_array((len(first), 0))], [np.empty((len(first), 0), dtype=np.int64)]
    for levels in categories:
        if constant_within(levels, first[cell]):
            strata.append(levels[first, None])
        else:
            mixes.append(sparse.csr_array((1 / np.bincount(cell)[cell], (cell, levels))))
    return sparse.hstack(mixes, format="csr"), np.hstack(strata)


def pooled_difference(design: PanelStudy) -> Alternative:
    """The naive comparison. As people usually make it, every cell counts as a case of its own."""
    t = design.panel.treated.astype(float)
    found = slope(t, np.arange(len(t))).of(design.panel.y)
    return Alternative("naive", "Naive comparison", found, "treated periods with untreated ones")


def before_and_after(design: PanelStudy) -> Alternative:
    """The change in the treated units alone, with no control group."""
    cells = design.panel.take(design.imputed.started)
    found = slope(cells.treated.astype(float), np.arange(len(cells.y))).of(cells.y)
    return Alternative("before_after", "Treated units, after minus before", found)


def two_way_fixed_effects(design: PanelStudy) -> Alternative:
    """TWFE, which goes wrong when starts are staggered, and so is shown only then."""
    panel, found = design.panel, None
    if len(np.unique((panel.period - panel.since)[design.imputed.started])) > 1:
        t = panel.treated.astype(float)
        fit = TwoWay(panel, np.ones(len(t), dtype=bool))
        own = fit.residual(t) / np.linalg.norm(fit.residual(t))
        usual = Contrast(
            own / (own @ t), lambda y: fit.residual(y) - own * (own @ y), panel.cluster
        )
        found = usual.of(panel.y)
    return Alternative("two_way_fixed_effects", "Two-way fixed effects", found)


def _remarks(design: PanelStudy) -> list[str]:
    remarks, whole, imputed = [], design.whole, design.imputed
    if wider := design.given_by:
        remarks.append(
            f"Units with the same {wider} start together, so the treatment seems to have been "
            f"given by {wider}, and the interval counts each of those as one case. If {wider} "
            "merely follows from it, put it in `exclude`."
        )
    if imputed.borrows(imputed.panel.treated) and max(imputed.spare) > 0:
        treated, controls = imputed.clusters
        remarks.append(
            f"With {treated:,} treated and {controls:,} comparison units"
            f"{f' by {wider}' if wider else ''}, the interval rests on a few, and assumes that "
            "they are no more erratic than the many."
        )
    if lost := len(whole.y) - len(imputed.panel.y):
        remarks.append(
            f"{lost:,} of {len(whole.y):,} unit-periods are left out: the unit was treated from "
            "the first, no other was still untreated or none like it in `adjust_for`, or the "
            "sample in study.py excludes them, as it does after a unit stops."
        )
    return remarks


def parallel_trends(design: PanelStudy) -> Evidence:
    """A placebo test of parallel trends: a pretend start before the real one must show nothing."""
    found = design.placebo and design.placebo.average(design.placebo.panel.treated)
    if not found:
        unknown = "Too little is known from before the start."
        return Evidence(checks=[Check("parallel-before", "skip", unknown)])
    evidence = (
        f"Pretending that the treatment began halfway through the earlier periods gives an effect "
        f"of {worded(design.study, found)}. It should be near zero."
    )
    return Evidence(checks=[Check.of("parallel-before", not found.alarming(), evidence)])


def event_study(design: PanelStudy, periods: int = 24) -> Evidence:
    """The effect by time since the start, for up to so many periods on each side of it."""

    def draw(axes: Any) -> None:
        if design.placebo:
            _draw_gaps(axes, design.placebo, periods, "Pretend start", plots.BLUE)
        _draw_gaps(axes, design.imputed, periods, "Treated", plots.ORANGE)
        axes.axhline(0, color=plots.GREY, linewidth=0.8)
        axes.locator_params(axis="x", integer=True)
        gap = plots.short(f"Gap in {design.study.outcome.name}")
        axes.set(xlabel="Periods since the start", ylabel=gap)
        axes.legend()

    caption = "The gap from what the untreated predict. Before the start it should be near zero."
    return Evidence(sections=[Section("The effect over time", [Plot(caption, draw)])])


def _draw_gaps(axes: Any, fit: Imputation, periods: int, label: str, colour: str) -> None:
    since, treated = fit.panel.since, fit.panel.treated
    cells = {
        age: treated & (since == age) for age in np.unique(since[treated]) if abs(age) <= periods
    }
    axes.plot([*cells], [fit.gaps[c].mean() for c in cells.values()], "o", c=colour, label=label)
    for age, chosen in cells.items():
        if found := fit.average(chosen):
            axes.plot([age, age], [found.low, found.high], color=colour)


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up units that start at three different times or never, with an effect that grows."""
    periods = len(settings.period_order) or 8
    table, baseline = sample_confounders(settings, 1_600 // periods * periods)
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


APPROACH = Approach("difference_in_differences", Settings, CHECKS, sample, screen=only_covariates)
