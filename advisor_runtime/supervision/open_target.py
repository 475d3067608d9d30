"""A target that the data file may not hold yet, and what to report until there is a model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import polars as pl
from pydantic import model_validator

from advisor_runtime.columns.cells import as_keys, as_text
from advisor_runtime.data.dataset import Data
from advisor_runtime.project.method_checks import Predict
from advisor_runtime.reporting.result import Check, Result
from advisor_runtime.settings import Column, Names, name_key
from advisor_runtime.tasks.supervised import settings as supervised
from advisor_runtime.utils.errors import notice

from .wrapped import NO_WORSE


class Settings(supervised.Settings):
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


S = TypeVar("S", bound=Settings)


def with_target(settings: S) -> S:
    """The settings as a task expects them."""
    return settings.model_copy(update={"target": settings.target or [settings.label]})


def open_target(data: Data, settings: S) -> tuple[Data, S]:
    """Give the table a target column of text, blank if the file has none."""
    spelled = {name_key(name): name for name in data.table.columns}
    name = spelled.get(name_key(settings.label), settings.label)
    cells = data.table.get_column(name, default=pl.Series(name).clear(len(data)))
    # With no labels in the file, the stated classes and the votes show whether case counts.
    classes = pl.Series(settings.classes, dtype=pl.String).unique()
    voters = [name, *getattr(settings, "votes", [])]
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


def unscored(task: Any, model: object, verdict: list[str], why: str) -> Result:
    """A result that claims no score, and owes every check that needs one."""
    checks = [Check.pending(name, why) for name in [*task.CHECKS, NO_WORSE]]
    return Result(model, verdict, {}, None, why, checks=checks, needs=[])


def labels_only(task: Any, data: Data, settings: Settings, why: str) -> Result:
    """The task's own result, for when the method has nothing to add yet. `why` says so."""
    result: Result = task.train(data, settings)
    checks = [*result.checks, Check.pending(NO_WORSE, why)]
    return replace(result, verdict=[*result.verdict, why], checks=checks, needs=data.features)


def predict(of_task: Predict, model: object, table: pl.DataFrame) -> pl.DataFrame:
    """Predict as the task does or, with no model, leave every prediction blank and say why."""
    if isinstance(model, NoModel):
        notice(f"There is no model yet, so every prediction is blank. {model.why}")
        return pl.Series("prediction", dtype=pl.String).clear(len(table)).to_frame()
    return of_task(model, table)
