"""The raters' verdict on each item, for when nothing else is known about the items."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW, as_keys
from advisor_runtime.data.dataset import Data
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.selection import CHOSEN, FittedCandidate, choose
from advisor_runtime.reporting.result import Result
from advisor_runtime.settings import Settings
from advisor_runtime.supervision.classes import Classes, can_judge
from advisor_runtime.supervision.open_target import unscored
from advisor_runtime.tasks.supervised.models import Guess
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import notice

from .end_model import Panel
from .evaluation import as_predictor, too_few_checked
from .report import describe_votes
from .scoring import ABOUT, PLAIN, WEIGHED, score_chances

FOLDS = 5
NO_INPUTS = (
    "No column describes the items, so there is no model for new ones: `predict` gives the verdict "
    "on each item that was rated."
)


@dataclass(frozen=True)
class Lookup:
    """The chances for each item that was rated, and for any other the classes' usual shares."""

    item: list[str]
    keys: pl.Series
    chances: Floats
    classes: Classes
    cased: Sequence[str] = ()

    def predict(self, table: pl.DataFrame) -> Floats:
        count = len(self.keys)
        keys = item_keys(table, self.item, self.cased)
        at = keys.replace_strict(self.keys, np.arange(count), default=count)
        if unknown := (at == count).sum():
            notice(f"{unknown:,} rows name an item that nobody rated, and get only a guess.")
        return self.classes.shaped(
            np.vstack([self.chances, self.chances.mean(axis=0)])[at.to_numpy()]
        )


def item_keys(table: pl.DataFrame, item: list[str], cased: Sequence[str]) -> pl.Series:
    """One piece of text that names each row's item."""
    keys = pl.DataFrame([as_keys(table[name], name in cased) for name in item])
    return keys.select(pl.concat_str(pl.all(), separator="\n")).to_series()


def settle(
    task: Any, items: Data, settings: Settings, panel: Panel, item: list[str], how: str
) -> Result:
    """Combine each item's votes. Dawid-Skene ships unless checked items favour the majority."""
    votes, truth = panel.votes(items.table), panel.classes.of(items.table[settings.target[0]])
    combiners = panel.combiners(votes)
    chances = {name: combiner.chances(votes) for name, combiner in combiners.items()}
    summary, section, figures = describe_votes(panel, votes, combiners, truth)
    if can_judge(truth):
        known = ~np.isnan(truth)
        checked = {name: each[known] for name, each in chances.items()}
        result = _judged(task, items.take(known), settings, checked, truth[known])
    else:
        why = too_few_checked(truth, how)
        differ = np.mean(chances[PLAIN].argmax(axis=1) != chances[WEIGHED].argmax(axis=1))
        verdict = [
            "Each item has a verdict, but how often it is right cannot be told.",
            why,
            f"The verdict is {ABOUT[WEIGHED]}, which overturns the majority on {differ:.0%}.",
        ]
        result = replace(unscored(task, None, verdict, why), facts={"shipped": WEIGHED})
    keys = item_keys(items.table, item, items.cased)
    model = Lookup(item, keys, chances[result.facts["shipped"]], panel.classes, items.cased)
    return replace(
        result,
        model=as_predictor(task, model, panel.classes, settings),
        verdict=[*result.verdict, summary, NO_INPUTS, *panel.classes.meaning],
        metrics=result.metrics | figures,
        sections=[*result.sections, section],
        needs=item,
    )


def _choose(chances: dict[str, Floats], truth: Floats, rows: splits.Mask) -> str:
    rungs = [FittedCandidate(name, Guess(truth), chances[name][rows]) for name in (WEIGHED, PLAIN)]
    return choose(
        rungs, lambda p: 1.0 * (p.argmax(axis=1) != truth[rows]), np.arange(rows.sum())
    ).name


def _judged(
    task: Any, items: Data, settings: Settings, chances: dict[str, Floats], truth: Floats
) -> Result:
    """Each checked item is scored by the method that the other folds chose."""
    folds, chosen = items.table[ROW].rank("ordinal").to_numpy() % FOLDS, chances[PLAIN].copy()
    for fold in range(FOLDS):
        chosen[folds == fold] = chances[_choose(chances, truth, folds != fold)][folds == fold]
    shipped = _choose(chances, truth, folds >= 0)
    result = score_chances(task, items, settings, chances | {CHOSEN: chosen}, truth)
    return replace(
        result,
        verdict=[*result.verdict, f"What ships is {ABOUT[shipped]}, with uncalibrated chances."],
        facts=result.facts | {"shipped": shipped},
    )
