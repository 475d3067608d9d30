"""A cutoff: cases just either side of the line are alike, so a jump there is the effect."""

from dataclasses import replace
from typing import Any, Literal

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.metrics.metric import Score
from advisor_runtime.reporting import plots
from advisor_runtime.reporting.result import Check, Plot, Result, Section
from advisor_runtime.utils.arrays import Floats, Mask
from advisor_runtime.utils.errors import InputError

from . import settings as causal
from .balance import no_prior_gaps
from .first_stage import TOO_WEAK, strong_enough
from .inference import Estimate
from .local_polynomial import MIN_ROWS, MIN_VALUES, Curve, Sides
from .report import Analysis, effects_plot, shown, summarise
from .sample import sample_reasons, with_outcome, with_treatment
from .study import Study, read_study
from .variables import Variable, read_amount, read_dose

CHECKS = ["no-bunching", "steady-across-widths", "no-prior-jumps", "line-decides"]
WIDTHS = {"Half": 0.5, "Three quarters": 0.75, "As chosen": 1, "One and a half": 1.5, "Double": 2}
BINS = 15  # on each side
ASSUMPTIONS = [
    "Nobody could steer their score to just the right side of the line, and nothing else changes "
    "at that same line.",
    "Without the treatment, the outcome would change smoothly with the score.",
    "Cases far from the line may gain more or less than this.",
]


class Settings(causal.Settings):
    """Without a `treatment` column, exactly those on `treated_side` were treated."""

    treatment: str = ""
    running: str = "score"
    cutoff: float = 0
    treated_side: Literal["at_or_above", "above", "at_or_below", "below"] = "at_or_above"

    @property
    def roles(self) -> list[str]:
        return [*super().roles, self.running]


def train(data: Data, settings: Settings) -> Result:
    """Fit a line on each side, near the cutoff, and measure the step between them."""
    score = _read_score(data, settings)
    treatment = read_dose(data, settings) if settings.treatment else _by_rule(score, settings)
    study = read_study(data, settings, treatment, [score])
    sides = _sides(study, settings)
    width, bend_width = sides.widths(study.y)
    tried = {
        name: estimate(study, sides, max(times * width, sides.narrowest), times * bend_width)
        for name, times in WIDTHS.items()
    }
    effect, jump = tried["As chosen"], sides.jump(width, bend_width)[1]
    steadiness, steady = _steadiness(study, tried, effect)
    crowding, uncrowded = _bunching(sides, settings)
    alike = no_prior_gaps("no-prior-jumps", study, jump, "at the line")
    decides = Check("line-decides", "skip", "No `treatment` column is named to compare it with.")
    if settings.treatment:
        decides = strong_enough("line-decides", jump.of(study.t), "the line", settings.treatment)

    def within(rows: Mask) -> Estimate | None:
        part = _sides(study.take(rows), settings)
        return estimate(study.take(rows), part, max(width, part.narrowest), bend_width)

    picture = _picture(study, sides, width, settings)
    analysis = Analysis(
        effect=effect,
        method=f"a straight line on each side, fitted within {width:.3g} of the cutoff, with a "
        "bias-corrected interval",
        whom=f"among cases with {settings.running} near {settings.cutoff:,.12g}",
        naive="all the treated with all the untreated",
        baselines={"naive": study.naive},
        assumptions=ASSUMPTIONS,
        within=within,
        no_effect_because=TOO_WEAK.format(nudge="the line", treatment=settings.treatment),
        sections=[Section("The jump at the line", [picture]), *steadiness, crowding],
        checks=[uncrowded, steady, alike, decides],
        metrics={"bandwidth": Score(width)},
        facts={"rows_near_the_line": int((np.abs(sides.x) < width).sum())},
    )
    return summarise(study, analysis)


def estimate(study: Study, sides: Sides, width: float, bend_width: float) -> Estimate | None:
    """The outcome's jump over the treatment's, which is 1 if the line alone decides."""
    plain, corrected = sides.jump(width, bend_width)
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


def _steadiness(
    study: Study, tried: dict[str, Estimate | None], effect: Estimate | None
) -> tuple[list[Section], Check]:
    if not effect:
        return [], Check("steady-across-widths", "skip", "There is no estimate.")
    found = {name: other for name, other in tried.items() if other}
    shifts = [
        abs(e.value - effect.value) / max(e.error, effect.error, 1e-12) for e in found.values()
    ]
    values = [shown(study, other).value for other in found.values()]
    evidence = (
        f"From half the width to double, the estimate runs from {min(values):.3g} to "
        f"{max(values):.3g}. It moves by up to {max(shifts):.1f} standard errors; the limit is 3."
    )
    caption = "A narrow window is noisy, and a wide one takes in cases that are not alike."
    plot = effects_plot(study, caption, found, "As chosen")
    section = Section("Does the width of the window matter?", [evidence, plot])
    return [section], Check.of("steady-across-widths", max(shifts) <= 3, evidence)


def _bunching(sides: Sides, settings: Settings) -> tuple[Section, Check]:
    """McCrary's idea: the number of cases must not jump at the line."""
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
    return Section("Do cases bunch at the line?", [evidence, plot]), check


def _picture(study: Study, sides: Sides, width: float, settings: Settings) -> Plot:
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

    return Plot("Each dot is the average of some rows. The lines are the local fits.", draw)


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows in which the outcome rises with the score, and jumps at the line."""
    table, baseline = sample_reasons(settings, 3_000)
    x = np.random.default_rng(settings.seed + 1).uniform(-1, 1, len(table)).round(3)
    treated = _on_treated_side(x, settings) == 1
    scores = settings.cutoff + 20 * x
    table = table.with_columns(pl.Series(settings.running, scores.round(6)).cast(pl.String))
    table = with_treatment(table, settings, treated) if settings.treatment else table
    return with_outcome(table, settings, x + baseline / 4, treated, np.ones(len(table)))
