"""What is particular to survival in the report: calibration at the horizon, and hazard ratios."""

from typing import Any

import numpy as np
import polars as pl

from advisor_runtime.data_checks.sample_size import r2_from_auc, rows_for_survival
from advisor_runtime.data_checks.targets import count_parameters
from advisor_runtime.metrics.metric import figure
from advisor_runtime.metrics.ratios import measure, share
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.objective import EncodedModel
from advisor_runtime.model_selection.selection import BASELINE, CHOSEN
from advisor_runtime.reporting.result import Check, Evidence, Grid, Plot, Section
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import listed

from .cox import CoxPH
from .metrics import by_horizon, concordance, ipcw_brier
from .outcomes import MIN_EVENTS, Outcomes, Settings
from .task import SurvivalAnalysis, curves_of

BANDS = ["lowest", "low", "high", "highest"]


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
    given = {name: _probabilities(cv, name, horizon) for name in [*cv.names, CHOSEN]}
    band = np.searchsorted(np.quantile(given[CHOSEN], [0.25, 0.5, 0.75]), given[CHOSEN])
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
    default = "" if settings.horizon else ", a typical duration; set `horizon` to your own"
    says = (
        f"The horizon is {when}{default}. By then, {rate.value:.0%} of cases have had the event. "
        f"The model's probabilities of that have a squared error (Brier score) of {brier[CHOSEN]}, "
        f"against {figure(brier[BASELINE].value)} for giving everyone the same."
    )
    return Evidence(
        verdict=[says],
        metrics={"brier": brier[CHOSEN], "event_rate": rate},
        baselines={name: {"brier": brier[name]} for name in cv.names},
        sections=[Section(f"Do the probabilities at {when} hold?", [curves, table])],
        checks=[check],
        facts=facts,
    )


def _probabilities(cv: CrossValidation[SurvivalAnalysis], name: str, horizon: float) -> Floats:
    """Each fold's log hazards are read with that fold's own baseline."""
    folds = zip(cv.fits, cv.by_fold(cv.predictions(name)), strict=True)
    return np.concatenate([curves_of(fit[name]).probability(part, horizon) for fit, part in folds])


def _obstacle(y: Outcomes, horizon: float, followed: float) -> str:
    if horizon > followed:
        return f"one test's model had seen no case last beyond {followed:g}. Shorten `horizon`."
    events, beyond = int(y.event[y.time <= horizon].sum()), int((y.time >= horizon).sum())
    if min(events, beyond) < MIN_EVENTS:
        return (
            f"{events} test cases had the event by then, and {beyond} were followed that long. "
            f"Each must be {MIN_EVENTS}; change `horizon`."
        )
    return ""


def _calibration(
    cv: CrossValidation[SurvivalAnalysis], y: Outcomes, given: Floats, band: Ints, horizon: float
) -> tuple[Grid, Check]:
    """Compare each quarter of the risks with its own Kaplan-Meier estimate."""
    limit = cv.task.settings.limits.calibration_error
    rows, off = [], []
    for at in np.unique(band):
        inside = band == at
        happened, weights = np.zeros((2, len(band)))
        happened[inside], weights[inside] = by_horizon(y[inside], horizon)
        # Dividing by rows, not weights, keeps this right when none of a band lasts to the horizon.
        seen = share(cv.resampler, weights * happened, inside.astype(float))
        if y.time[inside].max() >= horizon:
            seen = share(cv.resampler, weights * happened, weights)
        said = float(given[inside].mean())
        rows.append([BANDS[at], f"{inside.sum():,}", figure(said), seen])
        if seen.low is not None and not seen.low - limit <= said <= (seen.high or 0) + limit:
            off.append(f"the {BANDS[at]} risks average {figure(said)}, but {seen} had the event")
    found = listed(off) or f"no quarter of the risks is clearly off by over {limit:g}"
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

    caption = (
        "What happened to held-out cases, in quarters by predicted risk (Kaplan-Meier). Far apart "
        "is good. The dotted line is the horizon; the right-hand ends rest on few cases."
    )
    return Plot(caption, draw)


def hazard_ratios(cv: CrossValidation[SurvivalAnalysis]) -> Evidence:
    """Write out the first interpretable Cox model, whether or not it ships."""
    for fitted in cv.final.candidates:
        model, readable = fitted.raw.model, cv.search.library[fitted.name].interpretable
        if readable and isinstance(model, EncodedModel) and isinstance(model.estimator, CoxPH):
            return Evidence(sections=[_ratios(cv.task, model, curves_of(fitted).slope)])
    return Evidence()


def _ratios(task: SurvivalAnalysis, model: EncodedModel, slope: float) -> Section:
    data, names, spread, rows = task.data, model.encoder.names, model.encoder.spread, []
    flags = {n for n in data.of_kind("number") if data.table[n].is_in([0.0, 1.0]).all()}
    for at in np.argsort(-np.abs(model.estimator.coef_))[:40]:
        step, weight = "if true", slope * model.estimator.coef_[at]
        if at < len(spread):
            size = 1 if names[at] in flags else spread[at]
            step, weight = f"+{figure(size)}", weight * size / spread[at]
        rows.append([names[at], step, figure(np.exp(weight))])
    about = (
        "A ratio of 2 means that one step in the input, with the others held still, goes with "
        "twice the rate of events. A step is from 0 to 1 in a column of those two, and else one "
        "standard deviation. The ratios are shrunk towards 1, and show association, not cause."
    )
    return Section("The Cox model", [about, Grid(["Input", "Step", "Hazard ratio"], rows)])


def sample_size(cv: CrossValidation[SurvivalAnalysis]) -> Evidence:
    """Riley's criteria, for a model that orders cases as well as an AUC of 0.8 would."""
    data, rate = cv.task.data, min(float(cv.task.outcomes.event.mean()), 0.99)
    size = count_parameters(data.table, data.features)
    needed = rows_for_survival(size, r2_from_auc(0.8, min(rate, 0.5)), rate)
    text = f"Riley's criteria ask for {needed:,} cases for {size:,} parameters; {len(data):,} used."
    return Evidence(checks=[Check.of("enough-rows", len(data) >= needed, text)])
