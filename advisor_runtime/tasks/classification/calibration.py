"""The reliability diagram: do things given a probability of 30% happen 30% of the time?"""

from typing import Any

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, logit

from advisor_runtime.metrics.bootstrap import Resampler, interval
from advisor_runtime.metrics.metric import Metric, Score
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.task import Task
from advisor_runtime.models.linear import LogisticRidge
from advisor_runtime.reporting.result import Check, Evidence, Plot, Section
from advisor_runtime.settings import Settings
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.weights import effective_size

RATIO = Metric("", "", "", "none", lambda above, below, w: (w @ above) / (w @ below))
RELATIVE = 5  # times `calibration_error` is the share of a risk by which it may be off


def calibration(cv: CrossValidation[Task]) -> Evidence:
    """Check the probabilities. With several classes, that of the likeliest one."""
    y, probabilities = cv.y, cv.predictions()
    if risks := y.ndim == probabilities.ndim:
        metrics = {"observed_to_expected": observed_to_expected(cv.resampler, y, probabilities)}
        if y.ndim == 1:
            metrics["calibration_slope"] = calibration_slope(cv.resampler, y, probabilities)
    else:
        y, probabilities = 1.0 * (probabilities.argmax(axis=1) == y), probabilities.max(axis=1)
        metrics = {}
    plot, check = reliability(cv.resampler, cv.task.settings, y, probabilities, risks)
    metrics = {name: score for name, score in metrics.items() if np.isfinite(score.value)}
    blocks: list[Plot | str] = [plot]
    if slope := metrics.get("calibration_slope"):
        blocks.append(f"The calibration slope is {slope}. Below 1, the risks are too extreme.")
    section = Section("Can the probabilities be believed?", blocks)
    return Evidence(metrics=metrics, sections=[section], checks=[check])


def observed_to_expected(resampler: Resampler, y: Floats, probabilities: Floats) -> Score:
    """The events that happened, over those that the probabilities add up to."""
    observed, expected = (each.reshape(len(y), -1).sum(axis=1) for each in (y, probabilities))
    return resampler.score(RATIO, observed, expected)


def calibration_slope(resampler: Resampler, y: Floats, probabilities: Floats) -> Score:
    """The slope of a logistic regression on the log odds. Each resample takes one Newton step."""
    odds = logit(probabilities.clip(1e-6, 1 - 1e-6))
    if not np.ptp(y) or odds.std() < 0.01 or odds[y == 0].max() <= odds[y == 1].min():
        return Score(np.nan)
    weights = resampler.sampling
    fit = LogisticRidge(alpha=1e-3).fit(odds[:, None], y.astype(int), weights)
    x, fitted = np.column_stack([odds, np.ones(len(y))]), fit.predict_proba(odds[:, None])[:, 1]
    influence = x @ np.linalg.pinv((x.T * weights * fitted * (1 - fitted)) @ x)[0] * (y - fitted)
    return resampler.mean(fit.coef_.item() + len(y) * (influence - np.mean(weights * influence)))


def calibration_intercept(resampler: Resampler, y: Floats, probabilities: Floats) -> Score:
    """Calibration in the large: the shift in the log odds that would make the total right."""
    if not np.ptp(y):
        return Score(np.nan)
    odds, weights = logit(probabilities.clip(1e-6, 1 - 1e-6)), resampler.sampling
    shift = brentq(lambda shift: weights @ (y - expit(odds + shift)), -50, 50)
    fitted = expit(odds + shift)
    return resampler.mean(shift + (y - fitted) / np.mean(weights * fitted * (1 - fitted)))


def reliability(
    resampler: Resampler, settings: Settings, y: Floats, probabilities: Floats, risks: bool = True
) -> tuple[Plot, Check]:
    """The diagram, and the expected calibration error. Gaps within noise do not count.

    `risks` are also judged against how rare the outcome is: 2% for 1% is twice too high.
    """
    y, probabilities = y.reshape(len(y), -1), probabilities.reshape(len(y), -1)
    steps = np.linspace(0, 1, int(np.clip(probabilities.size // 60, 3, 10)) + 1)[1:-1]
    edges = np.quantile(probabilities, steps)
    edges = np.unique([*edges, *(e for e in (0.1, 0.25, 0.5, 0.75) if e > edges[-1] + 0.1)])
    bins = np.searchsorted(edges, probabilities)
    said, seen, error = [], [], 0.0
    weights = np.broadcast_to(resampler.sampling[:, None], y.shape)
    for inside in (bins == at for at in np.unique(bins)):
        counts = inside.sum(axis=1)
        draws = resampler.draws(RATIO, (y * inside).sum(axis=1), counts)
        said.append(np.average(probabilities[inside], weights=weights[inside]))
        seen.append(interval(draws, "none"))
        size = effective_size(weights[inside])
        by_chance = np.sqrt(said[-1] * abs(1 - said[-1]) / size)  # even with no event seen
        noise = max(2 * np.nanstd(draws), 2 * by_chance, 1 / size)
        error += np.mean(weights * inside) * max(0, abs(said[-1] - seen[-1].value) - noise)

    def draw(axes: Any) -> None:
        top = min(1.0, 1.1 * max(*said, *(score.high or 0 for score in seen)))
        axes.plot([0, top], [0, top], ":", color="grey")
        axes.vlines(said, [s.low or 0 for s in seen], [s.high or 0 for s in seen])
        axes.plot(said, [score.value for score in seen], "o")
        axes.set(xlabel="Probability that the model gave", ylabel="How often it happened")

    limit, level, sound = settings.limits.calibration_error, "", True
    if risks:
        rarer = (y, probabilities) if np.mean(weights * y) <= 0.5 else (1 - y, 1 - probabilities)
        observed, expected = (float(np.sum(weights * side)) for side in rarer)
        tolerance = RELATIVE * limit
        limit = min(limit, tolerance * max(observed, expected) / y.size)
        ratio = observed_to_expected(resampler, *rarer)
        # Resamples of very few events are too alike, so chance alone must not explain the gap.
        gap, chance = abs(observed - expected), 2 * np.sqrt(np.sum(weights**2 * rarer[1])) + 1
        low, high = ratio.low or 0, np.inf if ratio.high is None else ratio.high
        sound = gap <= chance or (low <= 1 + tolerance and high >= 1 / (1 + tolerance))
        level = f" The rarer outcome happened {ratio} times as often as they said."
    text = (
        f"After allowing for noise, probabilities are off by {error:.3f}; the limit is "
        f"{limit:.2g}.{level}"
    )
    plot = Plot(
        "On the dotted line, probabilities mean what they say. Bars are 95% intervals.", draw
    )
    return plot, Check.of("calibration", sound and error <= limit, text)
