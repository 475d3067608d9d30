"""Compounding errors: what a score for single steps means for a whole episode."""

from typing import Any

import numpy as np

from advisor_runtime.data.dataset import Data
from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.metric import Metric
from advisor_runtime.model_selection.comparison import Comparison
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.reporting.result import Check, Evidence, Plot, Section
from advisor_runtime.rl.off_policy.reading import left_out_of_state, number_steps
from advisor_runtime.tasks.supervised.task import SupervisedTask, narrowed
from advisor_runtime.utils.arrays import Floats, Ints

from .task import Settings

CHECK = "beats-last-action"
COMPOUNDING = (
    "The score is for states that the expert reached. Acting alone, one slip leads to "
    "states that the expert never met, where errors compound; only a trial can show that."
)


def compounding_errors(cv: CrossValidation[SupervisedTask], data: Data) -> Evidence:
    """The share of held-out episodes that are copied without a slip, if actions are choices."""
    notes = left_out_of_state(data)
    if not (name := narrowed(cv.task.settings, Settings).episode):
        alone = "Each decision is scored alone. If one leads to the next, name their `episode`."
        return Evidence(verdict=[alone, *notes])
    if not cv.task.classes:
        return Evidence(verdict=[COMPOUNDING, *notes])
    (episode, step), copied = number_steps(data, name), _held_out(cv)
    tested = np.isfinite(copied)
    slips = tested & (cv.task.target.values != copied)
    first_slip = np.full(episode.max() + 1, np.inf)
    np.minimum.at(first_slip, episode[slips], step[slips])
    first_slip = first_slip[np.unique(episode[tested])]
    resampler = Resampler([np.arange(len(first_slip))], cv.task.settings.seed)
    whole = resampler.mean(1.0 * np.isinf(first_slip), "higher")
    sentence = f"It copies {whole.value:.0%} of held-out episodes without a slip. {COMPOUNDING}"
    return Evidence(
        verdict=[sentence, *notes],
        metrics={"whole_episodes": whole},
        sections=[_drift(first_slip, step)],
    )


def against_last_action(
    cv: CrossValidation[SupervisedTask], data: Data, metric: Metric
) -> Evidence:
    """Compare with repeating the expert's last action, by a metric of the actions themselves."""
    if not (name := narrowed(cv.task.settings, Settings).episode):
        why = "No `episode` is named, so no step has a last."
        return Evidence(checks=[Check(CHECK, "skip", why)])
    (episode, step), y, copied = number_steps(data, name), cv.task.target.values, _held_out(cv)
    previous = np.roll(y, 1)
    later = np.isfinite(copied) & (step > 0) & np.isfinite(previous)
    if not later.any():
        return Evidence(checks=[Check(CHECK, "skip", "No held-out episode has a second step.")])
    resampler = Resampler([episode[later]], cv.task.settings.seed)
    y, copied, previous = (cv.task.labels(each[later]) for each in (y, copied, previous))
    rival = "repeating the expert's last action"
    lead = Comparison.by_metric(resampler, metric, y, copied, previous, rival)
    repeating = resampler.score(metric, y, previous)
    warning = f"It is not clearly better than {rival}, which scores {repeating} in {metric.label}."
    return Evidence(
        verdict=[] if lead.better else [warning],
        baselines={"last_action": {metric.name: repeating}},
        checks=[lead.superiority(CHECK)],
    )


def _held_out(cv: CrossValidation[SupervisedTask]) -> Floats:
    """Each row's action as predicted while its episode was held out; NaN if it never was."""
    known = cv.task.target.known
    copied = np.full(len(known), np.nan)
    copied[np.flatnonzero(known)[cv.rows]] = cv.task.decide(cv.predictions())
    return copied


def _drift(first_slip: Floats, step: Ints) -> Section:
    def draw(axes: Any) -> None:
        steps = np.arange(step.max() + 2)
        slipped = np.searchsorted(np.sort(first_slip), steps) / len(first_slip)
        axes.plot(steps, 100 * (1 - slipped))
        axes.xaxis.get_major_locator().set_params(integer=True)
        axes.set(xlabel="Steps taken", ylabel="% of episodes with no slip yet", ylim=(0, 102))

    caption = "After its first slip, a model that acts alone may be where the logs never went."
    return Section("How long does it stay on the expert's path?", [Plot(caption, draw)])
