"""What is particular to survival in the report: the chances at the horizon, curves and ratios."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from advisor_runtime.data_checks import sample_size
from advisor_runtime.data_checks.targets import count_parameters
from advisor_runtime.metrics.metric import Score, figure
from advisor_runtime.metrics.ratios import measure, share
from advisor_runtime.model_selection.selection import CHOSEN
from advisor_runtime.reporting.result import Check, Grid, Plot, Section
from advisor_runtime.tasks.structured.protocol import Evidence
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import listed

from .metrics import BRIER, by_horizon
from .models import Cox
from .outcomes import MIN_EVENTS, Outcomes, Settings

BANDS = ["lowest", "low", "high", "highest"]


@dataclass(frozen=True)
class AtHorizon:
    """How good the chances at the horizon were."""

    says: str
    section: Section
    check: Check
    metrics: dict[str, Score] = field(default_factory=dict)
    baselines: dict[str, dict[str, Score]] = field(default_factory=dict)


def followed(evidence: Evidence) -> float:
    """The longest duration that every fold's model has seen."""
    return float(min(fitted.model(CHOSEN).times[-1] for fitted in evidence.fits))


def at_horizon(evidence: Evidence, settings: Settings, horizon: float) -> AtHorizon:
    """Score the chances, unless too few test cases reach the horizon to tell."""
    y, when = Outcomes.of(evidence.tested.table, settings), f"{settings.target[0]} = {horizon:g}"
    chances = {
        name: np.concatenate(
            [f.model(name).chance(s, horizon) for f, s in zip(evidence.fits, scores, strict=True)]
        )
        for name, scores in evidence.given.items()
    }
    band = np.searchsorted(np.quantile(chances[CHOSEN], [0.25, 0.5, 0.75]), chances[CHOSEN])
    curves = _curves(y, band, settings, horizon)
    happened, weights = by_horizon(y, horizon)
    events, beyond = int(happened.sum()), int((y.time >= horizon).sum())
    why = ""
    if horizon > (reach := followed(evidence)):
        why = (
            f"The chances at {when} cannot be tested: one test's model had seen no case last "
            f"beyond {reach:g}. Shorten `horizon`."
        )
    elif min(events, beyond) < MIN_EVENTS:
        why = (
            f"The chances at {when} cannot be tested: {events} test cases had the event by then, "
            f"and {beyond} were followed that long. Each must be {MIN_EVENTS}; change `horizon`."
        )
    if why:
        return AtHorizon(why, Section("Over time", [curves]), Check.pending("calibration", why))
    brier = {
        name: measure(evidence.resampler, BRIER, np.c_[weights * (happened - p) ** 2, weights])
        for name, p in chances.items()
    }
    table, check = _calibration(evidence, y, chances[CHOSEN], band, horizon)
    rate = share(evidence.resampler, weights * happened, weights)
    default = "" if settings.horizon else ", a typical duration; set `horizon` to your own"
    says = (
        f"The horizon is {when}{default}. By then, {rate.value:.0%} of cases have had the event. "
        f"The model's chances of that have a squared error (Brier score) of {brier[CHOSEN]}, "
        f"against {figure(brier['guess'].value)} for giving everyone the same."
    )
    section = Section(f"Do the chances at {when} hold?", [curves, table])
    metrics = {"brier": brier.pop(CHOSEN), "event_rate": rate}
    return AtHorizon(says, section, check, metrics, {n: {"brier": s} for n, s in brier.items()})


def _calibration(
    evidence: Evidence, y: Outcomes, chance: Floats, band: Ints, horizon: float
) -> tuple[Grid, Check]:
    """Compare each quarter of the risks with its own Kaplan-Meier estimate."""
    limit = evidence.settings.limits.calibration_error
    rows, off = [], []
    for at in np.unique(band):
        inside = band == at
        happened, weights = np.zeros((2, len(band)))
        happened[inside], weights[inside] = by_horizon(y[inside], horizon)
        # Dividing by rows, not weights, keeps this right when none of a band lasts to the horizon.
        seen = share(evidence.resampler, weights * happened, inside.astype(float))
        if y.time[inside].max() >= horizon:
            seen = share(evidence.resampler, weights * happened, weights)
        said = float(chance[inside].mean())
        rows.append([BANDS[at], f"{inside.sum():,}", figure(said), seen])
        if seen.low is not None and not seen.low - limit <= said <= (seen.high or 0) + limit:
            off.append(f"the {BANDS[at]} risks average {figure(said)}, but {seen} had the event")
    found = listed(off) or f"no quarter of the risks is clearly off by over {limit:g}"
    check = Check.of("calibration", not off, f"At the horizon, {found}.")
    return Grid(["Risk", "Cases", "Predicted chance", "What happened"], rows), check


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


def hazard_ratios(evidence: Evidence) -> list[Section]:
    """Write out the Cox model, whether or not it ships."""
    curves = evidence.final.model("cox")
    if not isinstance(model := curves.model, Cox):
        return []
    data, names, rows = evidence.data, model.encoder.names, []
    flags = {n for n in data.of_kind("number") if data.table[n].is_in([0.0, 1.0]).all()}
    spread = getattr(model.encoder, "spread", [])
    for at in np.argsort(-np.abs(model.weights))[:40]:
        step, weight = "if true", curves.slope * model.weights[at]
        if at < len(spread):
            size = 1 if names[at] in flags else spread[at]
            step, weight = f"+{figure(size)}", weight * size / spread[at]
        rows.append([names[at], step, figure(np.exp(weight))])
    about = (
        "A ratio of 2 means that one step in the input, with the others held still, goes with "
        "twice the rate of events. A step is from 0 to 1 in a column of those two, and else one "
        "standard deviation. The ratios are shrunk towards 1, and show association, not cause."
    )
    return [Section("The Cox model", [about, Grid(["Input", "Step", "Hazard ratio"], rows)])]


def enough_rows(evidence: Evidence, settings: Settings) -> Check:
    """Riley's criteria, for a model that orders cases as well as an AUC of 0.8 would."""
    data = evidence.data
    size = count_parameters(data.table, data.features)
    rate = min(float(Outcomes.of(data.table, settings).event.mean()), 0.99)
    needed = sample_size.rows_for_survival(size, sample_size.r2_from_auc(0.8, min(rate, 0.5)), rate)
    text = f"Riley's criteria ask for {needed:,} cases for {size:,} parameters; {len(data):,} used."
    return Check.of("enough-rows", len(data) >= needed, text)
