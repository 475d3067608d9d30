"""A target that the data file may not hold yet, and what to report until there is a model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

import polars as pl
from pydantic import model_validator

from advisor_runtime.columns.cells import as_keys, as_text
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.feature_step import place_of_function
from advisor_runtime.model_selection.comparison import NO_WORSE
from advisor_runtime.model_selection.settings import SupervisedSettings
from advisor_runtime.project.approach import Approach, Predict
from advisor_runtime.reporting.result import Check, Evidence, Result
from advisor_runtime.settings import Column, Names, name_key
from advisor_runtime.tasks.supervised.task import CHECKS
from advisor_runtime.utils.blame import OwnerError
from advisor_runtime.utils.errors import notice

from .wrapping import wrap

Supervised = Callable[[Data, SupervisedSettings], Result]  # the task's own `train`


class Settings(SupervisedSettings):
    """The spec's `target` always names the label. Here it is empty if no column holds it."""

    target: Names = []
    label: str = "label"

    @model_validator(mode="before")
    @classmethod
    def _set_absent_target_aside(cls, setup: dict[str, Any]) -> dict[str, Any]:
        target = setup.get("target") or ["label"]
        names = target if isinstance(target, list) else [target]
        columns = [name_key(name) for name in setup.get("columns") or {}]
        absent = columns and name_key(str(names[0])) not in columns
        return setup | {"label": names[0], "target": [] if absent else target}

    @property
    def vote_columns(self) -> list[str]:
        """Other columns whose cells are classes."""
        return []


S = TypeVar("S", bound=Settings)


def wrap_open(
    task: Approach, name: str, settings: type[S], sample: Callable[[S], pl.DataFrame]
) -> Approach:
    """Wrap a task in a method that may have no model yet. `sample` is given a target."""
    assert task.predict
    return replace(
        wrap(task, name, settings),
        sample=lambda given: sample(with_target(given)),
        predict=partial(predict, task.predict),
    )


def with_target(settings: S) -> S:
    """The settings as a task expects them."""
    return settings.model_copy(update={"target": settings.target or [settings.label]})


def open_target(data: Data, settings: S) -> tuple[Data, S]:
    """Give the table a target column of text, blank if the file has none."""
    spelled = {name_key(name): name for name in data.table.columns}
    name = spelled.get(name_key(settings.label), settings.label)
    if data.feature_step and name in data.feature_step.outputs:
        raise OwnerError(
            f"{place_of_function(data.feature_step.function)}: add_features makes {name}, which is "
            "the name of the label. Give the feature another name."
        )
    cells = data.table.get_column(name, default=pl.Series(name).clear(len(data)))
    # With no labels in the file, the stated classes and the votes show whether case counts.
    classes = pl.Series(settings.classes, dtype=pl.String).unique()
    voters = [name, *settings.vote_columns]
    cased = as_keys(classes).is_duplicated().any() or not set(voters).isdisjoint(data.cased)
    column = {name: Column(kind="category", cased=cased)}
    data = replace(
        without(data, [name]),
        table=data.table.with_columns(as_text(cells)),
        columns=data.columns | column,
    )
    columns = settings.columns | column if cased else settings.columns
    return data, settings.model_copy(update={"target": [name], "columns": columns})


def without(data: Data, names: Sequence[str]) -> Data:
    """Take columns that have another job out of the inputs."""
    return replace(
        data,
        features=[name for name in data.features if name not in names],
        left_out={name: why for name, why in data.left_out.items() if name not in names},
    )


@dataclass(frozen=True)
class NoModel:
    """Saved while there is nothing to learn from."""

    why: str


def unscored(verdict: list[str], why: str) -> Evidence:
    """Claim no score, and owe every check that needs one."""
    checks = [Check.pending(name, why) for name in [*CHECKS, NO_WORSE]]
    return Evidence(verdict=verdict, no_headline_because=why, checks=checks)


def no_model(why: str) -> Result:
    """The result while there is nothing to learn from."""
    return Result.of(NoModel(why), [unscored(["Nothing can be learned yet.", why], why)], needs=[])


def labels_only(train: Supervised, data: Data, settings: Settings, why: str) -> Result:
    """The task's own result, for when the method has nothing to add yet. `why` says so."""
    owed = Evidence(verdict=[why], checks=[Check.pending(NO_WORSE, why)])
    return replace(train(data, settings).adding(owed), needs=data.features)


def predict(of_task: Predict, model: object, table: pl.DataFrame) -> pl.DataFrame:
    """Predict as the task does or, with no model, leave every prediction blank and say why."""
    if isinstance(model, NoModel):
        notice(f"There is no model yet, so every prediction is blank. {model.why}")
        return pl.Series("prediction", dtype=pl.String).clear(len(table)).to_frame()
    return of_task(model, table)
