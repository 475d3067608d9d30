"""Behaviour cloning: predict the expert's action, and test on episodes that it never saw."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np
import polars as pl
from pydantic import model_validator

from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.labels import read_labels
from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.metric import Metric, mean_of
from advisor_runtime.model_selection.selection import FittedCandidate
from advisor_runtime.reporting.result import Check, Plot, Result, Section
from advisor_runtime.rl.off_policy.discrete_states import Listed, is_listable
from advisor_runtime.rl.off_policy.reading import (
    before_the_action,
    in_order,
    number_steps,
    require_choice,
)
from advisor_runtime.rl.off_policy.sample import episodes
from advisor_runtime.rl.off_policy.settings import Episodic
from advisor_runtime.tasks.classification import multiclass
from advisor_runtime.tasks.regression import continuous
from advisor_runtime.tasks.supervised.models import TrainingSet, fit_rungs
from advisor_runtime.tasks.supervised.summary import CHECKS as SUPERVISED_CHECKS
from advisor_runtime.utils.arrays import Floats, Ints

CHECKS = [*SUPERVISED_CHECKS, "beats-last-action"]
MAX_CHOICES = 30  # with more distinct numbers than this, the action is an amount
AGREEMENT = Metric("accuracy", "Agreement", "", "higher", mean_of(lambda y, p: 1.0 * (y == p)))
COMPOUNDING = (
    "The score is for situations that the expert reached. Acting alone, one slip leads to "
    "situations that the expert never met, where errors compound; only a trial can show that."
)
ERROR = Metric("mae", "Mean error", "", "lower", mean_of(lambda y, p: np.abs(y - p)))


class Settings(Episodic, multiclass.Settings, continuous.Settings):
    """The action is the target. An input that gives it away is the expert's rule, not a leak."""

    reward: str | None = None  # it follows the action, so it is never an input

    guards: ClassVar[frozenset[str]] = frozenset()

    @model_validator(mode="before")
    @classmethod
    def _action_is_target(cls, setup: dict[str, Any]) -> dict[str, Any]:
        return setup | {"target": setup.get("action", "action")}


@dataclass(frozen=True)
class Counted:
    """The share of each action in each state."""

    states: Listed
    shares: Floats

    def predict(self, table: pl.DataFrame) -> Floats:
        return self.shares[self.states.cells(table)]


def with_counts(training: TrainingSet) -> list[FittedCandidate]:
    """Add a rung for a state id, which the other models would read as a quantity."""
    rungs, y = fit_rungs(training), training.y.astype(int)
    states, overall = Listed(training.data), training.objective.guess(training.y)
    cells = states.cells(training.data.table)

    def shares(rows: Any) -> Floats:
        counts = np.tile(overall, (states.count + 1, 1))
        np.add.at(counts, (cells[rows], y[rows]), 1)
        return np.asarray(counts / counts.sum(axis=1, keepdims=True))

    inner = np.concatenate([shares(fold.train)[cells[fold.test]] for fold in training.folds])
    model = Counted(states, shares(slice(None)))
    return [
        *rungs,
        FittedCandidate("counts", model, inner, about="the expert's usual action in each state"),
    ]


def train(data: Data, settings: Settings) -> Result:
    """Climb the supervised ladder, then ask what the score means for a whole episode."""
    data = replace(data, features=[name for name in data.features if name != settings.reward])
    data, dropped = before_the_action(
        in_order(data, settings), settings.keep, settings.episode, None
    )
    action = data.table[settings.action]
    require_choice(action)
    amount = action.dtype.is_numeric() and action.n_unique() > MAX_CHOICES
    settings = settings.model_copy(update={"output": "number" if amount else "category"})
    if amount:
        result = continuous.train(data, settings)
    else:
        result = multiclass.train(data, settings, with_counts if is_listable(data) else fit_rungs)
    result = replace(result, verdict=[*result.verdict, *dropped], needs=data.features)
    if settings.episode:
        return _by_episode(result, data, settings)
    unordered = Check("beats-last-action", "skip", "No `episode` is named, so no step has a last.")
    alone = "Each decision is scored alone. If one leads to the next, name their `episode`."
    return replace(result, verdict=[*result.verdict, alone], checks=[*result.checks, unordered])


def _by_episode(result: Result, data: Data, settings: Settings) -> Result:
    """Compare with repeating the last action, and count the episodes copied without a slip."""
    episode, step = number_steps(data, settings.episode or "")
    y, copied = read_labels(data.table, settings).values, _held_out(result, data)
    metric = ERROR if settings.output == "number" else AGREEMENT
    tested = np.isfinite(copied) & np.isfinite(y)
    previous = np.roll(y, 1)
    later = tested & (step > 0) & np.isfinite(previous)
    check = Check("beats-last-action", "skip", "No held-out episode has a second step.")
    said = [COMPOUNDING]
    if later.any():
        resampler = Resampler([episode[later]], settings.seed)
        gain = resampler.gain(metric, y[later], copied[later], previous[later])
        evidence = f"The gain in {metric.label.lower()} over repeating the last action is {gain}."
        check = Check.of("beats-last-action", (gain.low or 0) > 0, evidence)
        repeating = {metric.name: resampler.score(metric, y[later], previous[later])}
        result = replace(result, baselines=result.baselines | {"last_action": repeating})
        if check.status == "fail":
            said.append(
                "It is not clearly better than repeating the expert's last action, whose "
                f"{metric.label.lower()} is {repeating[metric.name]}."
            )
    if metric is AGREEMENT:
        slips = tested & (y != copied)
        first_slip = np.full(episode.max() + 1, np.inf)
        np.minimum.at(first_slip, episode[slips], step[slips])
        first_slip = first_slip[np.unique(episode[tested])]
        resampler = Resampler([np.arange(len(first_slip))], settings.seed)
        whole = resampler.score(AGREEMENT, np.full(len(first_slip), np.inf), first_slip)
        said[0] = f"It copies {whole.value:.0%} of held-out episodes without a slip. {COMPOUNDING}"
        result = replace(
            result,
            metrics=result.metrics | {"whole_episodes": whole},
            sections=[*result.sections[:1], _drift(first_slip, step), *result.sections[1:]],
        )
    verdict = [*result.verdict[:2], *said, *result.verdict[2:]]
    return replace(result, verdict=verdict, checks=[*result.checks, check])


def _held_out(result: Result, data: Data) -> Floats:
    """Each row's action as predicted while its episode was held out; NaN if it never was."""
    copied = np.full(len(data), np.nan)
    for trial in result.outer_folds:
        rows = np.flatnonzero(np.isin(data.table[ROW], trial.test_rows))
        predicted = trial.predict(data.table[rows])
        copied[rows] = predicted.argmax(axis=1) if predicted.ndim > 1 else predicted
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


def predict(predictor: Any, table: pl.DataFrame) -> pl.DataFrame:
    """Give each row the action that the expert would most likely take."""
    if isinstance(predictor, multiclass.Predictor):
        return multiclass.predict(predictor, table).drop("action")
    return continuous.predict(predictor, table)


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up episodes of an expert who steers a level to zero, and seldom slips."""
    table, action, _, _ = episodes(settings, count=110, steps=4, skill=0.95)
    return table.with_columns(pl.Series(settings.action, action))
