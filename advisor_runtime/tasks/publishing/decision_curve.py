"""Decision curve analysis (Vickers and Elkin): the net benefit of acting on the model's risks."""

from typing import Any

import numpy as np

from advisor_runtime.metrics.metric import figure
from advisor_runtime.metrics.ratios import share
from advisor_runtime.reporting.result import Evidence, Grid, Plot, Section
from advisor_runtime.utils.arrays import Floats

from .accuracy import threshold_label
from .risks import Risks

ABOUT = (
    "Net benefit is the true positives per case, less the false ones times the odds of the "
    "threshold. Acting on nobody has a net benefit of 0. The model is of use at a threshold where "
    "it beats both that and acting on everybody."
)


def decision_curve(risks: Risks) -> Evidence:
    """Net benefit at each threshold, beside that of acting on everybody and on nobody."""
    cuts = np.arange(1, 100) / 100
    if risks.highest < 0.2:
        cuts = np.union1d(cuts, np.arange(1, 200) / 1000)
    model, everybody = net_benefit(risks, cuts)
    events, table = risks.events(np.ones(len(risks.risk), dtype=bool)), []
    for cut in risks.thresholds:
        ours, theirs = _benefits(risks, cut), _weighed(events, risks.cases, cut)
        plain = share(risks.resampler, theirs, risks.cases).value
        lead = share(risks.resampler, ours - theirs if plain > 0 else ours, risks.cases)
        benefit = share(risks.resampler, ours, risks.cases)
        table.append([threshold_label(risks, cut), benefit, figure(plain), lead])

    def draw(axes: Any) -> None:
        top = max(model.max(), everybody.max(), 1e-4)
        axes.plot(100 * cuts, model, label="Act on the model")
        axes.plot(100 * cuts, everybody, label="Act on everybody")
        axes.axhline(0, color="grey", label="Act on nobody")
        if risks.threshold is not None:
            axes.axvline(100 * risks.threshold, linestyle=":", color="grey")
        axes.set(xlabel="Threshold (%)", ylabel="Net benefit")
        axes.set(xlim=(0, 100 * risks.highest * 1.02), ylim=(-0.15 * top, 1.1 * top))
        axes.legend()

    points = [[f"{value:.6g}" for value in row] for row in zip(cuts, model, everybody, strict=True)]
    header = ["Threshold", "Model", "Everybody"]
    blocks: list[str | Grid | Plot] = [
        ABOUT,
        Plot(f"The decision curve for {risks.event}.", draw, name="decision-curve"),
        Grid(header, points, name="decision-curve", folded="The points of the curve"),
        Grid([*header, "Lead over the better default"], table, name="net-benefit"),
    ]
    return Evidence(sections=[Section("Is it worth acting on?", blocks)])


def net_benefit(risks: Risks, thresholds: Floats) -> tuple[Floats, Floats]:
    """That of the model at each threshold, and that of acting on everybody."""
    weights = risks.resampler.sampling / (risks.resampler.sampling @ risks.cases)
    rate = weights @ risks.events(np.ones(len(weights), dtype=bool))
    model = np.array([weights @ _benefits(risks, cut) for cut in thresholds])
    return model, _weighed(rate, 1, thresholds)


def _benefits(risks: Risks, threshold: float) -> Floats:
    flagged = risks.risk >= threshold
    return _weighed(risks.events(flagged), risks.cases * flagged, threshold)


def _weighed(events: Floats | float, flagged: Floats | float, threshold: Floats | float) -> Floats:
    return np.asarray(events - (flagged - events) * threshold / (1 - threshold))
