"""The raters' verdict on each item, for when nothing else is known about the items."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW, as_keys
from advisor_runtime.model_selection.candidate import Candidate
from advisor_runtime.model_selection.cross_validation import nested_cv
from advisor_runtime.model_selection.selection import CHOSEN, FittedCandidate, Selection
from advisor_runtime.model_selection.splits import Fold
from advisor_runtime.model_selection.task import Search, Task
from advisor_runtime.reporting.result import Evidence, Result
from advisor_runtime.supervision.classes import Classes, can_judge, most_likely
from advisor_runtime.supervision.open_target import unscored
from advisor_runtime.tasks.supervised.task import SupervisedTask
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import notice

from .end_model import WeakSupervision
from .report import describe_votes
from .scoring import MakeTask, as_classifier, score_on_checked
from .weak_labels import WeakLabels

FOLDS = 5
NO_INPUTS = (
    "No column describes the items, so there is no model for new ones: `predict` gives the verdict "
    "on each item that was rated."
)


@dataclass(frozen=True)
class Lookup:
    """The probabilities for each item that was rated. Any other gets the classes' usual shares."""

    item: list[str]
    keys: pl.Series
    probabilities: Floats
    classes: Classes
    cased: Sequence[str] = ()

    def predict(self, table: pl.DataFrame) -> Floats:
        count = len(self.keys)
        keys = item_keys(table, self.item, self.cased)
        at = keys.replace_strict(self.keys, np.arange(count), default=count)
        if unknown := (at == count).sum():
            notice(f"{unknown:,} rows name an item that nobody rated, and get only a guess.")
        rows = np.vstack([self.probabilities, self.probabilities.mean(axis=0)])
        return self.classes.shaped(rows[at.to_numpy()])


def item_keys(table: pl.DataFrame, item: list[str], cased: Sequence[str]) -> pl.Series:
    """One piece of text that names each row's item."""
    keys = pl.DataFrame([as_keys(table[name], name in cased) for name in item])
    return keys.select(pl.concat_str(pl.all(), separator="\n")).to_series()


def consensus(weak: WeakLabels, method: WeakSupervision, task: MakeTask) -> Result:
    """Combine each item's votes. The trusted label model ships unless checked items overrule it."""
    items, classes = weak.data, weak.panel.classes
    keys = item_keys(items.table, weak.item, items.cased)
    fitted = method.fit_label_models(weak.panel.votes(items.table), weak.settings.seed)
    lookups = {
        name: Lookup(weak.item, keys, probabilities, classes, items.cased)
        for name, (_, probabilities) in fitted.items()
    }
    if can_judge(weak.truth):
        shipped, scored = _judged(task(weak.checked, weak.settings), method, lookups)
        sentence = f"What ships is {method.about[shipped]}, with uncalibrated probabilities."
    else:
        shipped, why = method.trusted, weak.why_unscored
        opening = "Each item has a verdict, but how often it is right cannot be told."
        scored = unscored([opening, why], why)
        plain, ours = (lookups[n].probabilities.argmax(axis=1) for n in (method.plain, shipped))
        sentence = (
            f"The verdict is {method.about[shipped]}, which overturns "
            f"{method.about[method.plain]} on {np.mean(plain != ours):.0%}."
        )
    evidence = [
        scored,
        Evidence(verdict=[sentence], facts={"shipped": shipped}),
        describe_votes(weak),
        Evidence(verdict=[NO_INPUTS, *classes.meaning]),
    ]
    return Result.of(as_classifier(lookups[shipped], weak), evidence, needs=weak.item)


def _judged(
    task: SupervisedTask, method: WeakSupervision, lookups: dict[str, Lookup]
) -> tuple[str, Evidence]:
    """Each checked item is scored by the label model that the other folds chose."""
    trusted_first = sorted(method.label_models, key=lambda each: each.name != method.trusted)
    cv = nested_cv(_LabelModelChoice(task, lookups), [], trusted_first)
    in_order = np.argsort(cv.rows)
    predictions = {name: cv.predictions(name)[in_order] for name in [*lookups, CHOSEN]}
    return cv.selected, score_on_checked(task, predictions, method.about, method.plain)


class _LabelModelChoice(Task):
    """The label models saw no checked label, so all that a fold does is choose among them."""

    def __init__(self, task: SupervisedTask, lookups: dict[str, Lookup]) -> None:
        super().__init__(task.data, task.y, task.settings, task.metrics)
        self.baseline, self.lookups = task.baseline, lookups

    def shortlist(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        return []

    def outer_folds(self) -> list[Fold]:
        part = self.data.table[ROW].rank("ordinal").to_numpy() % FOLDS
        return [Fold(np.flatnonzero(part != at), np.flatnonzero(part == at)) for at in range(FOLDS)]

    def fit(self, search: Search, fold: Fold | None) -> Selection:
        rows = fold.train if fold else np.arange(len(self.y))
        fitted = [
            FittedCandidate(each.name, model, model.predict(self.data.table[rows]), each.deployable)
            for each in search.candidates
            if (model := self.lookups.get(each.name))
        ]
        return Selection(fitted, search.select(fitted, partial(self.loss, self.y[rows]), rows))

    def loss(self, y: Floats, predicted: Floats) -> Floats:
        return np.asarray(most_likely(predicted) != y, dtype=float)
