"""Weak supervision by rules of thumb: they vote, a model learns, and checked rows judge."""

from dataclasses import replace
from functools import partial
from itertools import cycle
from typing import Any, Literal

import polars as pl

from ..core.cells import as_text
from ..core.dataset import Data
from ..core.result import Result
from ..core.settings import Names
from .guided import open_target
from .guided.classes import Classes
from .guided.open_target import NoModel, labels_only, unscored, with_target, without
from .guided.rule_files import FILE
from .supervised.evaluation import MIN_ROWS
from .weak.judging import learn_from_votes
from .weak.learning import Panel
from .weak.sampling import ACCURACIES, made_up_votes, partly_checked
from .weak.sources import cast_votes, columns_of_votes, read_sources
from .wrapped import wrap

# Your rules would say nothing about made-up rows, so the sample brings votes of its own.
SAMPLE_VOTES = [f"made_up_rule_{n + 1}" for n in range(len(ACCURACIES))]


class Settings(open_target.Settings):
    """`target` holds the checked labels, if any. `votes` names columns that hold rough ones."""

    votes: Names = []
    voters: Literal["rules", "raters"] = "rules"

    @property
    def roles(self) -> list[str]:
        return [*super().roles, *self.votes]


def around(task: Any) -> Any:
    """Let votes stand in for the labels of a task."""
    predict = partial(open_target.predict, task.predict)
    return wrap(task, Settings, train, sample=partial(sample, task), predict=predict)


def train(task: Any, data: Data, settings: Settings) -> Result:
    """Gather the sources and the classes, then learn from the votes."""
    data, settings = open_target.open_target(data, settings)
    if settings.target[0] in settings.votes:  # a rule filled it in, so it is no judge
        data, settings = open_target.open_target(data, _without_judge(settings))
    target = settings.target[0]
    checked = data.table[target].drop_nulls()
    made_up = SAMPLE_VOTES[0] in data.columns
    columns = SAMPLE_VOTES if made_up else settings.votes
    data = without(data, columns)
    known = pl.concat([checked, pl.Series(settings.classes, dtype=pl.String)])
    sources = columns_of_votes(columns) if made_up else read_sources(data, columns, known)
    words = [as_text(source.words(data.table)).drop_nulls() for source in sources]
    if not sum(map(len, words)):
        return _without_votes(task, data, settings, bool(sources))

    classes = Classes.read(pl.concat([checked, *words]), settings)
    names, votes = [source.name for source in sources], partial(cast_votes, sources, classes)
    panel = Panel(names, votes, classes, rules=settings.voters == "rules", on_call=not columns)
    result = learn_from_votes(
        task, data, settings, panel, f"put the truth in a column named {target}"
    )
    return replace(result, verdict=[*result.verdict, *_doubt(data, target)])


def _without_judge(settings: Settings) -> Settings:
    return settings.model_copy(update={"label": f"checked {settings.target[0]}"})


def _without_votes(task: Any, data: Data, settings: Settings, any_sources: bool) -> Result:
    why = f"{'No rule votes on any row' if any_sources else 'There are no rules yet'}."
    why += f" Write rules of thumb in {FILE}, which shows how, and run `train` again."
    if data.table[settings.target[0]].count() < MIN_ROWS:
        return unscored(task, NoModel(why), ["Nothing can be learned yet.", why], why)
    return labels_only(task, data, settings, f"Only the labelled rows were learned from. {why}")


def _doubt(data: Data, target: str) -> list[str]:
    if data.table[target].count() < len(data) / 2:
        return []
    return [
        f"{target} is filled in for most rows, and was taken as the checked truth. If a rule "
        "filled it in, the score shows only agreement with that rule: name the column in `votes`."
    ]


def sample(task: Any, settings: Settings) -> pl.DataFrame:
    """The task's made-up rows, a third of them checked, with the votes of five made-up rules."""
    settings = with_target(settings)
    table: pl.DataFrame = task.sample(settings)
    truth = table[settings.target[0]]
    votes = made_up_votes(truth, settings.seed)
    named = zip([*SAMPLE_VOTES, *settings.votes], cycle(votes))
    return table.with_columns(partly_checked(truth)).with_columns(**dict(named))
