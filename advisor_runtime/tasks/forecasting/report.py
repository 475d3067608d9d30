"""The backtest in words, tables and pictures."""

from typing import Any

import numpy as np

from advisor_runtime.metrics.metric import figure
from advisor_runtime.metrics.ratios import is_clear, lead, measure, share
from advisor_runtime.model_selection.plot import ladder_plot
from advisor_runtime.model_selection.selection import CHOSEN
from advisor_runtime.reporting import plots
from advisor_runtime.reporting.result import Check, Grid, Plot, Result, Section
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import listed

from .backtest import MANY_PERIODS, MANY_SERIES, METRICS, Backtest
from .models import ABOUT, NAIVE
from .panel import Panel

Forecast = tuple[Floats, Floats, Floats]  # the values, then the ends of their intervals
CHOICE = (
    f"each past forecast chose by the errors known by then. With under {MANY_SERIES} series, the "
    f"last model is kept unless {MANY_PERIODS} horizons of errors clearly favour another"
)


def summarise(
    test: Backtest, panel: Panel, model: object, shipped: str, season: int, forecast: Forecast
) -> Result:
    """Score the backtest, and say what it means."""
    settings, headline, resampler = test.settings, METRICS[test.headline], test.resampler
    scores = {
        name: {
            k: measure(resampler, m, test.terms(test.losses(k, name))) for k, m in METRICS.items()
        }
        for name in [*test.names, CHOSEN]
    }
    ladder = {name: found[headline.name] for name, found in scores.items()}
    own, naive = (test.terms(test.losses(headline.name, name)) for name in (CHOSEN, NAIVE))
    gain = lead(resampler, headline, own, naive)
    inside = test.gather(
        lambda o: (o.forecasts["low"] <= o.truth) & (o.truth <= o.forecasts["high"])
    )
    covered = share(resampler, *test.terms(inside).T)
    repeating = f"repeating the last {'season' if season > 1 else 'value'}"
    opening = "beats" if is_clear(gain) else "is not clearly better than"
    held = f"The {settings.coverage:.0%} intervals held"
    metrics = scores.pop(CHOSEN)
    unit = "percent of the value" if headline.name == "smape" else "times the usual change"
    verdict = [
        f"The forecast {opening} {repeating}. Its error ({headline.label}) is {ladder[CHOSEN]} "
        f"{unit}, against {figure(ladder[NAIVE].value, ladder[CHOSEN].high or 0)}.",
        f"Forecasts of {settings.target[0]} up to {test.horizon} steps ahead were off by "
        f"{figure(metrics['mae'].value)} on average. {held} {covered.value:.0%} of true values.",
        *_scope(test, panel, season),
        f"What ships is {ABOUT[shipped] if shipped != NAIVE else repeating}.",
    ]
    wanted = settings.coverage - settings.limits.calibration_error
    enough = (covered.high or covered.value) >= wanted
    measures = [[m.label, metrics[name], m.meaning] for name, m in METRICS.items()]
    quality: list[Plot | Grid] = [
        ladder_plot(ladder, ABOUT, headline, CHOICE),
        Grid(["Measure", "Value (95% interval)", "Meaning"], measures),
    ]
    return Result(
        model=model,
        verdict=verdict,
        metrics=metrics | {"interval_coverage": covered},
        headline=headline.name,
        baselines=scores,
        sections=[
            Section("The forecast", _examples(test, panel, forecast, season)),
            Section("How good is it?", quality),
            Section("Where it goes wrong", [_by_step(test), *_breakdowns(test, panel)]),
        ],
        checks=[
            Check.of("beats-repeating", is_clear(gain), f"It leads {repeating} by {gain}."),
            Check.of("interval-coverage", enough, f"{held} {covered}."),
        ],
        facts={
            "shipped": shipped,
            "tested_on": f"forecasts from {len(test.scored)} past origins",
            "series": len(panel.last_rows),
            "frequency": panel.clock.name,
            "season": season,
            "horizon": test.horizon,
            "rows_used": len(panel.table),
            "values_tested": len(inside),
        },
        needs=[*settings.series, settings.time, *settings.target],
    )


def _scope(test: Backtest, panel: Panel, season: int) -> list[str]:
    settings, count = test.settings, len(test.scored)
    tested = len(np.unique(test.gather(lambda o: o.lines)))
    sentences = [
        f"The score comes from {tested:,} series, forecast from {count} past "
        f"time{'s' * (count > 1)} with only what was known then. "
        + (f"A season is {season} steps" if season > 1 else "No season is used")
        + "; `frequency` or `season` changes that."
    ]
    if not test.one_calendar:
        sentences.append(
            "The series end at different times, so each was tested on its own last steps. If they "
            "move together, the trees may have seen those times in other series."
        )
    elif len(early := np.flatnonzero(test.behind > 0)):
        sentences.append(
            f"Ending before the others, and continued from there: {panel.named_with_rows(early)}."
        )
    if test.backs[test.first_scored] < 2 * test.horizon:
        sentences.append("The tests cover little more than one horizon, so the score is rough.")
    if not settings.horizon:
        sentences.append(f"No `horizon` was given, so {test.horizon} steps are forecast.")
    if unused := listed((name for name in settings.unused if name != settings.time), 30):
        sentences.append(
            f"Not used: {unused}. The forecast comes from the past of {settings.target[0]} alone, "
            "so it cannot foresee what a change in another column would bring."
        )
    return sentences


def _examples(test: Backtest, panel: Panel, forecast: Forecast, season: int) -> list[Plot]:
    """Show the series with the largest values."""
    history, latest = panel.history, test.scored[-1]
    shown = min(history.values.shape[1], max(5 * test.horizon, 3 * season, 40))

    def plot(series: int) -> Plot:
        def draw(axes: Any) -> None:
            values, low, high = (part[series] for part in forecast)
            ahead = np.arange(1, test.horizon + 1)
            axes.plot(np.arange(1 - shown, 1), history.values[series, -shown:], label="actual")
            axes.plot(ahead, values, ".-", color=plots.ORANGE, label="forecast")
            axes.vlines(ahead, low, high, color=plots.ORANGE, alpha=0.3, linewidth=3)
            for past in latest.forecasts[CHOSEN][latest.series == series]:
                start = test.behind[series] - latest.back
                axes.plot(start + ahead, past, ".:", color=plots.GREY, label="last backtest")
            ticks = np.linspace(1 - shown, test.horizon, 5).astype(np.int64)
            axes.set_xticks(ticks, panel.times(np.full(5, series), ticks).to_list(), size=8)
            axes.set_ylabel(plots.short(test.settings.target[0]))
            axes.legend(ncols=3, loc="lower left", bbox_to_anchor=(0, 1))

        intervals = f"{test.settings.coverage:.0%} intervals"
        return Plot(f"The forecast for {panel.name(series)}, with {intervals}.", draw, 2.5)

    largest = np.argsort(-np.nansum(np.abs(history.values[:, -shown:]), axis=1), kind="stable")
    return [plot(series) for series in largest[:3].tolist()]


def _mean_by(test: Backtest, groups: Floats, name: str = CHOSEN) -> dict[int, float]:
    found, at = np.unique(groups.astype(np.int64), return_inverse=True)
    means = np.bincount(at, test.losses(test.headline, name)) / np.bincount(at)
    means = means**0.5 if test.headline == "rmsse" else means
    return dict(zip(found.tolist(), means.tolist(), strict=True))


def _by_step(test: Backtest) -> Plot:
    ahead = test.gather(lambda o: o.back - o.steps_back)

    def draw(axes: Any) -> None:
        for name, label in ((NAIVE, "repeating"), (CHOSEN, "forecast")):
            means = _mean_by(test, ahead, name)
            axes.plot(list(means), list(means.values()), ".-", label=label)
        axes.set(xlabel="Steps ahead", ylabel=METRICS[test.headline].label, ylim=(0, None))
        axes.locator_params(axis="x", integer=True)
        axes.legend()

    return Plot("The error by how far ahead the forecast looks.", draw, 2.8)


def _breakdowns(test: Backtest, panel: Panel) -> list[Grid]:
    """The error from each origin, and of the hardest series."""
    header = [METRICS[test.headline].label, "When repeating"]
    backs = test.gather(lambda o: np.full(o.truth.shape, o.back))
    own, naive = (_mean_by(test, backs, name) for name in (CHOSEN, NAIVE))
    origins = [[back, figure(own[back]), figure(naive[back])] for back in own]
    own, naive = (_mean_by(test, test.gather(lambda o: o.lines), name) for name in (CHOSEN, NAIVE))
    worst = sorted(own, key=lambda series: -own[series])[:8]
    hardest = [[panel.name(at), figure(own[at]), figure(naive[at])] for at in worst]
    grids = [Grid(["Origin, in steps before the end", *header], origins)]
    return grids + [Grid(["Hardest series", *header], hardest)] * (len(own) > 1)
