"""What is particular to survival in the report: censoring, and calibration at the horizon."""

from typing import Any

import numpy as np
import polars as pl

from advisor_runtime.data_checks.sample_size import r2_from_auc, rows_for_survival
from advisor_runtime.data_checks.targets import count_parameters
from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.metric import Score, figure
from advisor_runtime.metrics.ratios import measure, share
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.selection import BASELINE, CHOSEN
from advisor_runtime.reporting.result import Check, Evidence, Grid, Plot, Section
from advisor_runtime.tasks.classification.calibration import (
    RELATIVE,
    calibration_slope,
    observed_to_expected,
)
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import listed

from .metrics import by_horizon, concordance, ipcw_brier, open_at
from .objective import PiecewiseCurves
from .outcomes import CASE, ENTRY, MIN_EVENTS, Outcomes
from .settings import Settings
from .task import SurvivalAnalysis, curves_of

BANDS = ["lowest", "low", "high", "highest"]
SUMMARY = {
    "observed_to_expected": "The event happened {} times as often as the probabilities said.",
    "calibration_slope": "The calibration slope is {}. Below 1, the risks are too extreme.",
}


def _followed(cv: CrossValidation[SurvivalAnalysis]) -> float:
    """The longest duration that every fold's model has seen."""
    return float(min(curves_of(fit.chosen).times[-1] for fit in cv.fits))


def typical_duration(cv: CrossValidation[SurvivalAnalysis]) -> float:
    """The median tested duration, or as near to it as every fold's model can tell."""
    return min(float(f"{np.median(Outcomes.from_matrix(cv.y).time):.3g}"), _followed(cv))


def discrimination(cv: CrossValidation[SurvivalAnalysis]) -> Evidence:
    """The concordance in plain words."""
    right = cv.score(concordance).value
    says = f"Given two cases, it picks the one whose event comes first {right:.0%} of the time."
    return Evidence(verdict=[says], metrics=cv.scores([concordance]))


def censoring(cv: CrossValidation[SurvivalAnalysis]) -> Evidence:
    """How the outcomes were read, and what each test's model knew of them."""
    task, y = cv.task, cv.task.outcomes
    facts = {
        "rows_read": task.rows_read,
        "events": int(y.event.sum()),
        "competing_events": int(y.competing.sum()),
        "cases": task.data.table[CASE].n_unique(),
        "longest_duration": float(y.times[-1]),
    }
    return Evidence(verdict=[*task.notes, *_hindsight(task)], facts=facts)


def _hindsight(task: SurvivalAnalysis) -> list[str]:
    if not (name := task.settings.split.time):
        return []
    if task.settings.duration_unit and task.data.table[name].dtype == pl.Datetime:
        return [f"Each test's model saw only what had happened by the first tested {name}."]
    return [
        "Each test's model knew how earlier cases ended, even after the test period began. To "
        f"remove that hindsight, give {name} as each case's start date, and set `duration_unit`."
    ]


def calibration_at(cv: CrossValidation[SurvivalAnalysis], horizon: float) -> Evidence:
    """The Brier score and calibration at a horizon, unless too few test cases reach it to tell."""
    settings, y = cv.task.settings, Outcomes.from_matrix(cv.y)
    when, facts = f"{settings.target[0]} = {horizon:g}", {"horizon": horizon}
    first = first_rows(cv.tested.table)
    given = {name: _probabilities(cv, name, horizon)[first] for name in [*cv.names, CHOSEN]}
    band = _quarters(given[CHOSEN], first)
    curves = _curves(y, band, settings, horizon)
    if obstacle := _obstacle(y, horizon, _followed(cv)):
        why = f"The probabilities at {when} cannot be tested: {obstacle}"
        return Evidence(
            verdict=[why],
            sections=[Section("Over time", [curves])],
            checks=[Check.pending("calibration", why)],
            facts=facts,
        )
    happened, weights = by_horizon(y, horizon)
    brier = {
        name: measure(cv.resampler, ipcw_brier, np.c_[weights * (happened - p) ** 2, weights])
        for name, p in given.items()
    }
    table, check = _calibration(cv, y, given[CHOSEN], band, horizon)
    rate = share(cv.resampler, weights * happened, weights)
    summary = _ratio_and_slope(*known_at(cv, given[CHOSEN], horizon))
    told = " ".join(SUMMARY[name].format(score) for name, score in summary.items())
    default = "" if settings.horizon else ", a typical duration; set `horizon` to your own"
    says = (
        f"The horizon is {when}{default}. By then, {rate.value:.0%} of cases have had the event. "
        f"The model's probabilities of that have a squared error (Brier score) of {brier[CHOSEN]}, "
        f"against {figure(brier[BASELINE].value)} for giving everyone the same."
    )
    return Evidence(
        verdict=[says],
        metrics={"brier": brier[CHOSEN], "event_rate": rate} | summary,
        baselines={name: {"brier": brier[name]} for name in cv.names},
        sections=[Section(f"Do the probabilities at {when} hold?", [curves, table, told])],
        checks=[check],
        facts=facts,
    )


def risks_at(cv: CrossValidation[SurvivalAnalysis], horizon: float) -> Floats | None:
    """Each test row's probability as its case began, unless too few reach the horizon to tell."""
    if _obstacle(Outcomes.from_matrix(cv.y), horizon, _followed(cv)):
        return None
    return _probabilities(cv, CHOSEN, horizon)[first_rows(cv.tested.table)]


def _quarters(given: Floats, first: Ints) -> Ints:
    return np.searchsorted(np.quantile(given[np.unique(first)], [0.25, 0.5, 0.75]), given)


def first_rows(table: pl.DataFrame) -> Ints:
    """For each row, its case's first. Later inputs were not known when the case began."""
    first = pl.col("at").get(pl.col(ENTRY).arg_min()).over(CASE)
    return table.select(CASE, ENTRY).with_row_index("at").select(first)["at"].to_numpy()


def _probabilities(cv: CrossValidation[SurvivalAnalysis], name: str, horizon: float) -> Floats:
    """Each fold's log hazards are read with that fold's own baseline."""
    parts = []
    for fit, rows, risk in zip(cv.fits, cv.tests, cv.by_fold(cv.predictions(name)), strict=True):
        curves = curves_of(fit[name])
        log_hazard = curves.log_hazard(rows) if isinstance(curves, PiecewiseCurves) else risk
        parts.append(curves.probability(log_hazard, horizon))
    return np.concatenate(parts)


def _obstacle(y: Outcomes, horizon: float, followed: float) -> str:
    if horizon > followed:
        return f"one test's model had seen no case last beyond {followed:g}. Shorten `horizon`."
    events, beyond = int(y.event[y.time <= horizon].sum()), int(open_at(y, horizon).sum())
    if min(events, beyond) < MIN_EVENTS:
        return (
            f"{events} test cases had the event by then, and {beyond} were followed that long. "
            f"Each must be {MIN_EVENTS}; change `horizon`."
        )
    return ""


def known_at(
    cv: CrossValidation[SurvivalAnalysis], given: Floats, horizon: float
) -> tuple[Resampler, Floats, Floats]:
    """The cases whose state at the horizon is known, as a yes or a no: weights, truth and risk.

    They stand in for the others of their quarter, since dropping out may go with the risk.
    """
    y, starts = Outcomes.from_matrix(cv.y), first_rows(cv.tested.table)
    band, first = _quarters(given, starts), starts == np.arange(len(given))
    happened, weights = np.zeros((2, len(band)))
    for inside in (band == at for at in np.unique(band)):
        happened[inside], weights[inside] = by_horizon(y[inside], horizon)
        weights[inside] *= first[inside].mean()
    known = weights > 0
    axes = [axis[known] for axis in cv.resampler.axes]
    resampler = Resampler(axes, cv.resampler.seed, sampling=weights[known])
    return resampler, happened[known], given[known]


def _ratio_and_slope(resampler: Resampler, happened: Floats, given: Floats) -> dict[str, Score]:
    scored = resampler, happened, given
    found = {
        "observed_to_expected": observed_to_expected(*scored),
        "calibration_slope": calibration_slope(*scored),
    }
    return {name: score for name, score in found.items() if np.isfinite(score.value)}


def _calibration(
    cv: CrossValidation[SurvivalAnalysis], y: Outcomes, given: Floats, band: Ints, horizon: float
) -> tuple[Grid, Check]:
    """Compare the risks, by quarter and in all, with Kaplan-Meier or Aalen-Johansen estimates."""
    limit = cv.task.settings.limits.calibration_error
    first = first_rows(cv.tested.table) == np.arange(len(band))
    rows, off = [], []
    for name, inside in [*((BANDS[at], band == at) for at in np.unique(band)), ("all", band >= 0)]:
        happened, weights = np.zeros((2, len(band)))
        happened[inside], weights[inside] = by_horizon(y[inside], horizon)
        # Dividing by rows, not weights, keeps this right when none of a band lasts to the horizon.
        seen = share(cv.resampler, weights * happened, inside.astype(float))
        said = float(given[inside & first].mean())
        if open_at(y[inside], horizon).any():
            seen = share(cv.resampler, weights * happened, weights)
            # Late entrants are survivors, so their plain mean is below the risk of all cases.
            said = float(np.average(given, weights=weights)) if y.entry.any() else said
        cases, rarer = (inside & first).sum(), min(said, 1 - said)
        rows.append([name, f"{cases:,}", figure(said), seen])
        # Resamples of very few events are too alike, so a few events either way are allowed.
        allowed = min(limit, max(RELATIVE * limit * rarer, 3 / max(cases, 1)))
        if seen.low is not None and not seen.low - allowed <= said <= (seen.high or 0) + allowed:
            which = name if name == "all" else f"the {name}"
            off.append(f"{which} risks average {figure(said)}, but {seen} had the event")
    found = listed(off) or (
        f"no quarter of the risks is clearly off by over {limit:g}, or by over "
        f"{RELATIVE * limit:.0%} of itself"
    )
    check = Check.of("calibration", not off, f"At the horizon, {found}.")
    return Grid(["Risk", "Cases", "Predicted probability", "What happened"], rows), check


def _curves(y: Outcomes, band: Ints, settings: Settings, horizon: float) -> Plot:
    def draw(axes: Any) -> None:
        for at in np.unique(band):
            part = y[band == at]
            shown = np.unique(np.linspace(0, len(part.times) - 1, 300).astype(int))
            points = np.append(0, part.times[shown]), np.append(1, part.surviving()[shown])
            axes.step(*points, where="post", label=f"{BANDS[at]} risk")
        axes.axvline(horizon, linestyle=":", color="grey")
        axes.set(xlabel=settings.target[0], ylabel="Share without the event", ylim=(0, 1.02))
        axes.legend()

    estimator = "Aalen-Johansen" if y.competing.any() else "Kaplan-Meier"
    caption = (
        f"What happened to held-out cases, in quarters by predicted risk ({estimator}). Far apart "
        "is good. The dotted line is the horizon; the right-hand ends rest on few cases."
    )
    return Plot(caption, draw)


def sample_size(cv: CrossValidation[SurvivalAnalysis]) -> Evidence:
    """Riley's criteria, for a model that orders cases as well as an AUC of 0.8 would."""
    if cv.frozen:
        return Evidence()
    data = cv.task.data
    cases = data.table[CASE].n_unique()
    rate = min(float(cv.task.outcomes.event.sum()) / cases, 0.99)
    size = count_parameters(data.table, data.features)
    needed = rows_for_survival(size, r2_from_auc(0.8, min(rate, 0.5)), rate)
    text = f"Riley's criteria ask for {needed:,} cases for {size:,} parameters; {cases:,} used."
    return Evidence(checks=[Check.of("enough-rows", cases >= needed, text)])
