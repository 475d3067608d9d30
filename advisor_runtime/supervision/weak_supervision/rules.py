"""Weak supervision by rules of thumb: they vote, a model learns, and checked rows judge."""

from functools import partial
from itertools import cycle
from typing import Any, Literal, Self

import polars as pl
from pydantic import model_validator

from advisor_runtime.columns.cells import as_text
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.findings import REASONS
from advisor_runtime.reporting.result import Result
from advisor_runtime.settings import Names, name_key
from advisor_runtime.supervision import open_target
from advisor_runtime.supervision.classes import Classes
from advisor_runtime.supervision.open_target import (
    NoModel,
    labels_only,
    unscored,
    with_target,
    without,
)
from advisor_runtime.supervision.rule_files import FILE
from advisor_runtime.supervision.watching import saying
from advisor_runtime.supervision.wrapped import wrap
from advisor_runtime.tasks.supervised.evaluation import MIN_ROWS
from advisor_runtime.utils.errors import listed

from .end_model import Panel
from .evaluation import learn_from_votes
from .sample import ACCURACIES, made_up_votes, partly_checked
from .sources import cast_votes, columns_of_votes, read_sources

# Your rules would say nothing about made-up rows, so the sample brings votes of its own.
SAMPLE_VOTES = [f"made_up_rule_{n + 1}" for n in range(len(ACCURACIES))]


class Settings(open_target.Settings):
    """`votes` names columns of rough labels. `checked` holds true ones, and may be the target."""

    votes: Names = []
    checked: str | None = None  # without it, a target that is mostly blank
    voters: Literal["rules", "raters"] = "rules"

    @model_validator(mode="after")
    def _make_checked_the_target(self) -> Self:
        """The search for leaks, the sample of a large file and `monitor` all go by the target."""
        if not self.checked:
            return self
        rough = [name for name in self.target if name_key(name) != name_key(self.checked)]
        votes = list({name_key(name): name for name in [*self.votes, *rough]}.values())
        changes = {"target": [self.checked], "label": self.checked, "votes": votes}
        return self.model_copy(update=changes)

    @property
    def roles(self) -> list[str]:
        return [*super().roles, *self.votes]


def around(task: Any) -> Any:
    """Let votes stand in for the labels of a task."""
    predict = partial(open_target.predict, task.predict)
    return wrap(task, Settings, train, sample=partial(sample, task), predict=predict)


def train(task: Any, data: Data, settings: Settings) -> Result:
    """Gather the sources and the classes, then learn from the votes."""
    data, settings, notes = _find_judge(*open_target.open_target(data, settings))
    target = settings.target[0]
    checked = data.table[target].drop_nulls()
    made_up = SAMPLE_VOTES[0] in data.columns
    columns = SAMPLE_VOTES if made_up else settings.votes
    data = without(data, columns)
    known = pl.concat([checked, pl.Series(settings.classes, dtype=pl.String)])
    cased = target in data.cased
    sources = columns_of_votes(columns) if made_up else read_sources(data, columns, known, cased)
    words = [as_text(source.words(data.table)).drop_nulls() for source in sources]
    if not sum(map(len, words)):
        return _without_votes(task, data, settings, bool(sources))

    classes = Classes.read(pl.concat([checked, *words]), settings)
    names, votes = [source.name for source in sources], partial(cast_votes, sources, classes)
    panel = Panel(names, votes, classes, rules=settings.voters == "rules", on_call=not columns)
    how = f'put the truth in a column named "{target}"'
    return saying(learn_from_votes(task, data, settings, panel, how), *notes)


def _find_judge(data: Data, settings: Settings) -> tuple[Data, Settings, list[str]]:
    """Make the checked labels the target. A target that a rule filled in becomes one more vote.

    People check a few rows and rules fill them all, so that decides it if the settings do not.
    """
    name, notes = settings.target[0], []
    sparse = data.table[name].count() <= len(data) / 2
    if settings.checked or (sparse and name not in settings.votes):
        return data, settings, []
    if name not in settings.votes:
        most = f"{name} is filled in for most rows, so it was taken as"
        if settings.voters == "raters":
            doubt = "If it only sums up the votes, the score just shows agreement with them."
            return data, settings, [f"{most} the checked truth. {doubt}"]
        notes.append(f"{most} a rule's guess. If people checked it with care, set checked: {name}.")
    if read := [n for n, why in data.left_out.items() if why == REASONS["target_leak"]]:
        notes.append(
            f"{name} seems to be made from {listed(read)}. The model does without that, and must "
            f"find other signs. To follow the rule more closely, set keep: [{', '.join(read)}]."
        )
    changes = {"label": f"checked {name}", "votes": list(dict.fromkeys([*settings.votes, name]))}
    return *open_target.open_target(data, settings.model_copy(update=changes)), notes


def _without_votes(task: Any, data: Data, settings: Settings, any_sources: bool) -> Result:
    why = f"{'No rule votes on any row' if any_sources else 'There are no rules yet'}."
    why += f" Write rules of thumb in {FILE}, which shows how, and run `train` again."
    if data.table[settings.target[0]].count() < MIN_ROWS:
        return unscored(task, NoModel(why), ["Nothing can be learned yet.", why], why)
    return labels_only(task, data, settings, f"Only the labelled rows were learned from. {why}")


def sample(task: Any, settings: Settings) -> pl.DataFrame:
    """The task's made-up rows, a third of them checked, with the votes of five made-up rules."""
    settings = with_target(settings)
    table: pl.DataFrame = task.sample(settings)
    truth = table[settings.target[0]]
    votes = made_up_votes(truth, settings.seed)
    named = zip([*SAMPLE_VOTES, *settings.votes], cycle(votes))
    return table.with_columns(partly_checked(truth)).with_columns(**dict(named))
