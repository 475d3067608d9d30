"""Weak supervision by rules of thumb: they vote, a model learns, and checked rows judge."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle
from typing import Literal, Self

import polars as pl
from pydantic import model_validator

from advisor_runtime.columns.cells import as_text
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.findings import REASONS
from advisor_runtime.project.approach import Approach
from advisor_runtime.reporting.result import Result
from advisor_runtime.settings import Names, name_key
from advisor_runtime.supervision import open_target
from advisor_runtime.supervision.classes import Classes
from advisor_runtime.supervision.open_target import Supervised, labels_only, no_model, without
from advisor_runtime.supervision.rule_files import FILE
from advisor_runtime.tasks.supervised.task import MIN_ROWS
from advisor_runtime.utils.errors import listed

from .sample import ACCURACIES, made_up_votes, partly_checked
from .sources import LabellingFunction, cast_votes, columns_of_votes, read_sources
from .weak_labels import Panel, WeakLabels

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

    @property
    def vote_columns(self) -> list[str]:
        return self.votes


def around(task: Approach) -> Approach:
    """Let votes stand in for the labels of a task."""
    wrapped = open_target.wrap_open(task, "weak_rules", Settings, partial(sample, task))
    return replace(wrapped, screen=_not_votes)


def _not_votes(data: Data, settings: Settings) -> Data:
    return replace(data, features=[name for name in data.features if name not in SAMPLE_VOTES])


@dataclass(frozen=True)
class NoVotes:
    """The data while no source votes on it."""

    data: Data
    settings: Settings
    any_sources: bool

    def result(self, train: Supervised) -> Result:
        """The task's own result on the checked rows or, with too few, no model."""
        why = "No rule votes on any row." if self.any_sources else "There are no rules yet."
        why += f" Write rules of thumb in {FILE}, which shows how, and run `train` again."
        if self.data.table[self.settings.target[0]].count() < MIN_ROWS:
            return no_model(why)
        why = f"Only the labelled rows were learned from. {why}"
        return labels_only(train, self.data, self.settings, why)


def apply_rules(
    data: Data, settings: Settings, functions: Sequence[LabellingFunction] = ()
) -> WeakLabels | NoVotes:
    """Gather the sources and the classes: rules.yaml, the `functions`, and columns of votes."""
    data, settings, notes = _find_judge(*open_target.open_target(data, settings))
    target = settings.target[0]
    checked = data.table[target].drop_nulls()
    made_up = SAMPLE_VOTES[0] in data.columns
    columns = SAMPLE_VOTES if made_up else settings.votes
    data = without(data, columns)
    known = pl.concat([checked, pl.Series(settings.classes, dtype=pl.String)])
    cased = target in data.cased
    if made_up:
        sources = columns_of_votes(columns)
    else:
        sources = read_sources(data, functions, columns, known, cased)
    words = [as_text(source.words(data.table)).drop_nulls() for source in sources]
    if not sum(map(len, words)):
        return NoVotes(data, settings, bool(sources))

    classes = Classes.read(pl.concat([checked, *words]), settings)
    names, votes = [source.name for source in sources], partial(cast_votes, sources, classes)
    panel = Panel(names, votes, classes, rules=settings.voters == "rules", on_call=not columns)
    return replace(WeakLabels.of(data, settings, panel, target), notes=notes)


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


def sample(task: Approach, settings: Settings) -> pl.DataFrame:
    """The task's made-up rows, a third of them checked, with the votes of five made-up rules."""
    assert task.sample
    table = task.sample(settings)
    truth = table[settings.target[0]]
    votes = made_up_votes(truth, settings.seed)
    named = zip([*SAMPLE_VOTES, *settings.votes], cycle(votes))
    return table.with_columns(partly_checked(truth)).with_columns(**dict(named))
