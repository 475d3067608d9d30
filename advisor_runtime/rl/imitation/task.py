"""Behaviour cloning: predict the expert's action, and test on episodes that it never saw."""

from dataclasses import replace
from typing import Any, ClassVar

import polars as pl
from pydantic import model_validator

from advisor_runtime.data.dataset import Data
from advisor_runtime.explanation import explainers
from advisor_runtime.explanation.background import Background
from advisor_runtime.explanation.reasons import Explainer
from advisor_runtime.project.approach import Approach
from advisor_runtime.rl.off_policy.reading import before_the_action, in_order, require_choice
from advisor_runtime.rl.off_policy.sample import episodes
from advisor_runtime.rl.off_policy.settings import Episodic
from advisor_runtime.settings import name_key
from advisor_runtime.tasks.classification import multiclass
from advisor_runtime.tasks.regression import continuous
from advisor_runtime.tasks.regression.conformal import ConformalRegressor
from advisor_runtime.tasks.supervised.task import CHECKS as SUPERVISED_CHECKS

CHECKS = [*SUPERVISED_CHECKS, "beats-last-action"]
MAX_CHOICES = 30  # with more distinct numbers than this, the action is an amount


class Settings(Episodic, multiclass.Settings, continuous.Settings):
    """The action is the target. An input that gives it away is the expert's rule, not a leak."""

    reward: str | None = None  # it follows the action, so it is never an input

    guards: ClassVar[frozenset[str]] = frozenset()

    @model_validator(mode="before")
    @classmethod
    def _action_is_target(cls, setup: dict[str, Any]) -> dict[str, Any]:
        return setup | {"target": setup.get("action", "action")}


def with_output(data: Data, settings: Settings) -> Settings:
    """The settings, whose `output` is "number" if the action is an amount, or else "category"."""
    action = data.table[settings.action]
    amount = action.dtype.is_numeric() and action.n_unique() > MAX_CHOICES
    return settings.model_copy(update={"output": "number" if amount else "category"})


def screen(data: Data, settings: Settings) -> Data:
    """Put the steps in order, and leave out what follows the action."""
    reward = settings.reward and name_key(settings.reward)
    data = replace(data, features=[name for name in data.features if name_key(name) != reward])
    data = before_the_action(in_order(data, settings), settings.keep, settings.episode, None)
    require_choice(data.table[settings.action])
    return data


def predict(
    model: multiclass.RejectOptionClassifier | ConformalRegressor, table: pl.DataFrame
) -> pl.DataFrame:
    """Give each row the action that the expert would most likely take."""
    return model.outputs(table).drop("action", strict=False)


def explain(
    model: multiclass.RejectOptionClassifier | ConformalRegressor, background: Background
) -> Explainer:
    """Why that action, or that amount."""
    amount = isinstance(model, ConformalRegressor)
    return (explainers.regression if amount else explainers.multiclass)(model, background)


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up episodes of an expert who steers a level to zero, and seldom slips."""
    table, action, _, _ = episodes(settings, count=110, steps=4, skill=0.95)
    return table.with_columns(pl.Series(settings.action, action))


APPROACH = Approach("imitation", Settings, CHECKS, sample, predict, screen=screen, explain=explain)
