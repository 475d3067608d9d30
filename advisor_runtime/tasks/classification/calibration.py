"""The reliability diagram: do things given a probability of 30% happen 30% of the time?"""

from typing import Any

import numpy as np

from advisor_runtime.metrics.bootstrap import Resampler, interval
from advisor_runtime.metrics.metric import Metric
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.task import Task
from advisor_runtime.reporting.result import Check, Evidence, Plot, Section
from advisor_runtime.settings import Settings
from advisor_runtime.utils.arrays import Floats


def calibration(cv: CrossValidation[Task]) -> Evidence:
    """Check the probabilities. With several classes, that of the likeliest one."""
    y, probabilities = cv.y, cv.predictions()
    if y.ndim < probabilities.ndim:
        y, probabilities = 1.0 * (probabilities.argmax(axis=1) == y), probabilities.max(axis=1)
    plot, check = reliability(cv.resampler, cv.task.settings, y, probabilities)
    return Evidence(
        sections=[Section("Can the probabilities be believed?", [plot])], checks=[check]
    )


def reliability(
    resampler: Resampler, settings: Settings, y: Floats, probabilities: Floats
) -> tuple[Plot, Check]:
    """The diagram, and the expected calibration error. Gaps within noise do not count."""
    y, probabilities = y.reshape(len(y), -1), probabilities.reshape(len(y), -1)
    steps = np.linspace(0, 1, int(np.clip(probabilities.size // 60, 3, 10)) + 1)[1:-1]
    edges = np.quantile(probabilities, steps)
    edges = np.unique([*edges, *(e for e in (0.1, 0.25, 0.5, 0.75) if e > edges[-1] + 0.1)])
    bins = np.searchsorted(edges, probabilities)
    said, seen, error = [], [], 0.0
    for inside in (bins == at for at in np.unique(bins)):
        counts = inside.sum(axis=1)
        rate = Metric("", "", "", "none", lambda hits, n, w: (w @ hits) / (w @ n))
        draws = resampler.draws(rate, (y * inside).sum(axis=1), counts)
        said.append(probabilities[inside].mean())
        seen.append(interval(draws, "none"))
        noise = max(2 * np.nanstd(draws), 1 / inside.sum())
        error += inside.mean() * max(0, abs(said[-1] - seen[-1].value) - noise)

    def draw(axes: Any) -> None:
        top = min(1.0, 1.1 * max(*said, *(score.high or 0 for score in seen)))
        axes.plot([0, top], [0, top], ":", color="grey")
        axes.vlines(said, [s.low or 0 for s in seen], [s.high or 0 for s in seen])
        axes.plot(said, [score.value for score in seen], "o")
        axes.set(xlabel="Probability that the model gave", ylabel="How often it happened")

    limit = settings.limits.calibration_error
    text = (
        f"After allowing for noise, probabilities are off by {error:.3f}; the limit is {limit:g}."
    )
    plot = Plot(
        "On the dotted line, probabilities mean what they say. Bars are 95% intervals.", draw
    )
    return plot, Check.of("calibration", error <= limit, text)
