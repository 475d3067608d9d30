"""Regression discontinuity: cases either side of a cutoff are alike, so a jump is the effect."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.metrics.metric import Score
from advisor_runtime.project.approach import Approach
from advisor_runtime.reporting import plots
from advisor_runtime.reporting.result import Check, Evidence, Plot, Section
from advisor_runtime.utils.arrays import Floats, Mask
from advisor_runtime.utils.blame import OwnerError, caller
from advisor_runtime.utils.errors import InputError

from . import settings as causal
from .balance import no_prior_gaps
from .effect import Effect, effects_plot, shown
from .first_stage import MIN_F, TOO_WEAK, strong_enough
from .inference import Contrast, Estimate
from .local_polynomial import MIN_ROWS, MIN_VALUES, Curve, Sides
from .simulation import sample_confounders, with_outcome, with_treatment
from .study import Study, only_covariates, read_study
from .variables import Variable, read_amount, read_dose

CHECKS = ["no-bunching", "steady-across-widths", "no-prior-jumps", "line-decides"]
BINS = 15  # on each side


class Settings(causal.Settings):
    """Without a `treatment` column, exactly those on `treated_side` were treated."""

    treatment: str = ""
    running: str = "score"
    cutoff: float = 0
    treated_side: Literal["at_or_above", "above", "at_or_below", "below"] = "at_or_above"

    @property
    def assigned(self) -> str:
        return ""

    @property
    def roles(self) -> list[str]:
        return [*super().roles, self.running]


@dataclass(frozen=True)
class Bandwidth:
    """How far from the cutoff rows are used, in the units of the running variable."""

    main: float  # for the local linear fits
    bias: float  # for the local quadratic fits that correct their bias


@dataclass(frozen=True)
class Discontinuity:
    """A study with a running variable and a cutoff."""

    study: Study
    settings: Settings

    @cached_property
    def sides(self) -> Sides:
        """Each row's distance from the cutoff, and its side."""
        return _sides(self.study, self.settings)

    def jump(self, bandwidth: Bandwidth) -> Contrast:
        """The bias-corrected jump at the cutoff, to be applied to any column."""
        return self.sides.jump(bandwidth.main, bandwidth.bias)[1]


def read_discontinuity(data: Data, settings: Settings) -> Discontinuity:
    """The design is fuzzy if a `treatment` column is named, and otherwise sharp."""
    score = _read_score(data, settings)
    treatment = read_dose(data, settings) if settings.treatment else _by_rule(score, settings)
    return Discontinuity(read_study(data, settings, treatment, [score]), settings)


def mse_optimal_bandwidth(design: Discontinuity) -> Bandwidth:
    """The bandwidths that minimise mean squared error (Calonico, Cattaneo and Titiunik)."""
    return Bandwidth(*design.sides.widths(design.study.y))


def local_linear(design: Discontinuity, bandwidth: Bandwidth) -> Effect:
    """Local linear regression with a triangular kernel, and a robust bias-corrected interval."""
    settings, sides, width = design.settings, design.sides, bandwidth.main
    if width < sides.narrowest:
        raise OwnerError(
            f"{caller()}: a bandwidth of {width:g} leaves too few rows. Each side needs {MIN_ROWS} "
            f"rows and {MIN_VALUES} values of {settings.running}, so give over "
            f"{sides.narrowest:.4g}."
        )

    def within(rows: Mask) -> Estimate | None:
        return _estimate(Discontinuity(design.study.take(rows), settings), bandwidth)

    return Effect(
        design.study,
        _estimate(design, bandwidth),
        method=f"a straight line on each side, fitted within {width:.3g} of the cutoff (the "
        "bandwidth), with a bias-corrected interval",
        estimand="LATE at the cutoff",
        whom=f"among cases with {settings.running} near {settings.cutoff:,.12g}",
        within=within,
        unknown_because=TOO_WEAK.format(instrument="the line", treatment=settings.treatment),
        facts={"rows_near_the_line": int((np.abs(sides.x) < width).sum())},
    )


def _estimate(design: Discontinuity, bandwidth: Bandwidth) -> Estimate | None:
    """The outcome's jump over the treatment's, which is 1 if the line alone decides."""
    study, sides = design.study, design.sides
    width = max(bandwidth.main, sides.narrowest)
    plain, corrected = sides.jump(width, bandwidth.bias)
    y, t = (_adjusted(values, study, sides, width) for values in (study.y, study.t))
    if not (found := corrected.ratio(y, t)) or not plain @ t:
        return None
    value = float(plain @ y / (plain @ t))
    return replace(found, value=value, low=min(found.low, value), high=max(found.high, value))


def _adjusted(values: Floats, study: Study, sides: Sides, width: float) -> Floats:
    """Take out what `adjust_for` explains near the line."""
    covariates, names = study.covariates
    if not names:
        return values
    near, x = np.abs(sides.x) < width, sides.x / width
    if near.sum() < 3 * (len(names) + 4):
        raise InputError(
            f"Only {near.sum()} rows are near the line, too few to adjust for so much. Name fewer "
            "columns in `adjust_for`; this design needs none."
        )
    lines = [side * x**power for side in (sides.past, ~sides.past) for power in (0, 1)]
    root = np.sqrt(1 - np.abs(x[near]))
    design = np.column_stack([*lines, covariates])[near] * root[:, None]
    slopes = np.linalg.lstsq(design, values[near] * root, rcond=1e-9)[0][len(lines) :]
    return np.asarray(values - covariates @ slopes)


def _read_score(data: Data, settings: Settings) -> Variable:
    if not data.table[settings.running].dtype.is_numeric():
        raise InputError(
            f"{settings.running} must hold numbers to be compared with a cutoff. For dates, add a "
            "column of days from the line, and name that as `running` with cutoff: 0."
        )
    score = read_amount(data, settings.running)
    _require_both_sides(score.values - settings.cutoff, settings)
    return score


def _require_both_sides(x: Floats, settings: Settings) -> None:
    for word, side in (("below", x[x < 0]), ("above", x[x > 0])):
        if len(side) < MIN_ROWS or len(np.unique(side)) < MIN_VALUES:
            raise InputError(
                f"{settings.running} is {word} {settings.cutoff:,.12g} in {len(side):,} usable "
                f"rows, with {len(np.unique(side)):,} different values. Each side needs {MIN_ROWS} "
                f"rows and {MIN_VALUES} values. Check `cutoff`, or add rows."
            )


def _on_treated_side(x: Floats, settings: Settings) -> Floats:
    sides = {"at_or_above": x >= 0, "above": x > 0, "at_or_below": x <= 0, "below": x < 0}
    return np.where(np.isnan(x), np.nan, sides[settings.treated_side])


def _by_rule(score: Variable, settings: Settings) -> Variable:
    values = _on_treated_side(score.values - settings.cutoff, settings)
    phrase = f"{score.name} {settings.treated_side.replace('_', ' ')} {settings.cutoff:,.12g}"
    doubt = f"Cases with {phrase} count as treated; `treated_side` changes that."
    return Variable(score.name, values, phrase, doubt=doubt)


def _sides(study: Study, settings: Settings) -> Sides:
    """Rows exactly on the line join the side whose treatment is most like theirs."""
    x = study.data.table[settings.running].to_numpy() - settings.cutoff
    _require_both_sides(x, settings)
    past = x >= 0
    if (x == 0).any():
        nearest = x == x[x < 0].max(), x == 0, x == x[x > 0].min()
        below, on, above = (study.t[rows].mean() for rows in nearest)
        past = past if abs(on - above) <= abs(on - below) else x > 0
    return Sides(x, past, study.clusters)


def covariate_continuity(design: Discontinuity, bandwidth: Bandwidth) -> Evidence:
    """No covariate may jump at the cutoff."""
    check = no_prior_gaps("no-prior-jumps", design.study, design.jump(bandwidth), "at the line")
    return Evidence(checks=[check])


def first_stage(design: Discontinuity, bandwidth: Bandwidth, min_f: float = MIN_F) -> Evidence:
    """In a fuzzy design, the treatment must clearly jump at the cutoff."""
    check = Check("line-decides", "skip", "No `treatment` column is named to compare it with.")
    if treatment := design.settings.treatment:
        uptake = design.jump(bandwidth).of(design.study.t)
        check = strong_enough("line-decides", uptake, "the line", treatment, min_f)
    return Evidence(checks=[check])


def bandwidth_sensitivity(
    design: Discontinuity, bandwidth: Bandwidth, multiples: Sequence[float], max_shift: float = 3
) -> Evidence:
    """The estimate at other bandwidths. It may move by `max_shift` standard errors."""
    if not (effect := _estimate(design, bandwidth)):
        return Evidence(checks=[Check("steady-across-widths", "skip", "There is no estimate.")])
    found, multiples = {}, sorted({1, *multiples})
    for times in multiples:
        if times == 1:
            found["As chosen"] = effect
        elif other := _estimate(design, Bandwidth(times * bandwidth.main, times * bandwidth.bias)):
            found[f"{times:g} times as wide"] = other
    shift = max(
        abs(e.value - effect.value) / max(e.error, effect.error, 1e-12) for e in found.values()
    )
    values = [shown(design.study, other).value for other in found.values()]
    evidence = (
        f"From {multiples[0]:g} to {multiples[-1]:g} times the bandwidth, the estimate runs from "
        f"{min(values):.3g} to {max(values):.3g}. It moves by up to {shift:.1f} standard errors; "
        f"the limit is {max_shift:g}."
    )
    caption = "A narrow window is noisy, and a wide one takes in cases that are not alike."
    plot = effects_plot(design.study, caption, found, "As chosen")
    return Evidence(
        sections=[Section("Does the width of the window matter?", [evidence, plot])],
        checks=[Check.of("steady-across-widths", shift <= max_shift, evidence)],
    )


def density_test(design: Discontinuity) -> Evidence:
    """McCrary's test for manipulation: the number of cases must not jump at the cutoff."""
    sides, settings = design.sides, design.settings
    x, past = np.unique(np.column_stack([sides.x, sides.past, sides.clusters]), axis=0).T[:2]
    reach = min(sides.pilot, x.max(), -x.min())
    # Whole steps of a rounded score fit each bin, or the counts would rise and fall by themselves.
    step = np.median(np.diff(np.unique(x[np.abs(x) <= sides.pilot])))
    size = step * np.ceil(reach / BINS / step)
    count = max(int(reach / size + 1e-6), 2)
    shift = -1e-6 if (x[past == 0] == 0).any() else 1e-6
    bins = np.floor(x / size + shift).astype(int) + count
    cases = np.bincount(bins[(bins >= 0) & (bins < 2 * count)], minlength=2 * count)
    middles = np.arange(-count, count, dtype=float) + 0.5
    above, below = (Curve(middles, s, 1, count).weights(0) for s in (middles > 0, middles < 0))
    error = float(np.sqrt((above - below) ** 2 @ cases))
    jump = Estimate.around(float((above - below) @ cases), error, len(x))
    evidence = (
        f"For each {size:.3g} of {settings.running}, there are about {below @ cases:,.0f} cases "
        f"just below the line and {above @ cases:,.0f} just above. "
        f"Chance {'hardly explains' if jump.alarming() else 'can explain'} the gap."
    )

    def draw(axes: Any) -> None:
        axes.bar(settings.cutoff + size * middles, cases, 0.9 * size)
        axes.axvline(settings.cutoff, color=plots.ORANGE)
        axes.set(xlabel=plots.short(settings.running), ylabel="Cases")

    plot = Plot("A pile on one side suggests that scores were steered.", draw, 2.4)
    check = Check.of("no-bunching", not jump.alarming(), evidence)
    section = Section("Do cases bunch at the line?", [evidence, plot])
    return Evidence(sections=[section], checks=[check])


def discontinuity_plot(design: Discontinuity, bandwidth: Bandwidth) -> Evidence:
    """Binned means of the outcome, with the two local fits and their bandwidth."""
    study, sides, settings, width = design.study, design.sides, design.settings, bandwidth.main

    def draw(axes: Any) -> None:
        for curve in sides.curves(1, width):
            rows = curve.side & (np.abs(sides.x) <= 2.5 * width)
            x, y = sides.x[rows], study.y[rows]
            steps = np.minimum(BINS * np.abs(x) // np.abs(x).max(), BINS - 1)
            bins = np.unique(steps, return_inverse=True)[1]
            middles, means = (np.bincount(bins, v) / np.bincount(bins) for v in (x, y))
            axes.plot(settings.cutoff + middles, means, "o", color=plots.BLUE, markersize=4)
            ends = np.array([0, max(sides.x[curve.near], key=abs)])
            fitted = (curve.weights(0) + ends[:, None] * curve.weights(1)) @ study.y
            axes.plot(settings.cutoff + ends, fitted, color=plots.ORANGE)
        axes.axvline(settings.cutoff, linestyle=":", color=plots.GREY)
        axes.set(xlabel=plots.short(settings.running), ylabel=plots.short(study.outcome.name))

    plot = Plot("Each dot is the average of some rows. The lines are the local fits.", draw)
    section = Section("The jump at the line", [plot])
    return Evidence(metrics={"bandwidth": Score(width)}, sections=[section])


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows in which the outcome rises with the score, and jumps at the line."""
    table, baseline = sample_confounders(settings, 3_000)
    x = np.random.default_rng(settings.seed + 1).uniform(-1, 1, len(table)).round(3)
    treated = _on_treated_side(x, settings) == 1
    scores = settings.cutoff + 20 * x
    table = table.with_columns(pl.Series(settings.running, scores.round(6)).cast(pl.String))
    table = with_treatment(table, settings, treated) if settings.treatment else table
    return with_outcome(table, settings, x + baseline / 4, treated, np.ones(len(table)))


APPROACH = Approach("regression_discontinuity", Settings, CHECKS, sample, screen=only_covariates)
