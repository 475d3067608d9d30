"""Active learning: `label` asks for the most telling rows, and random rows give the score."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.selection import FittedCandidate
from advisor_runtime.reporting.result import Result
from advisor_runtime.supervision import open_target
from advisor_runtime.supervision.classes import can_judge
from advisor_runtime.supervision.folds import linear_ladder
from advisor_runtime.supervision.open_target import (
    NoModel,
    labels_only,
    unscored,
    with_target,
    without,
)
from advisor_runtime.supervision.side_file import MADE_UP, marked_as_sample
from advisor_runtime.supervision.watching import Watched, in_words, no_worse, skip_enough_rows
from advisor_runtime.supervision.wrapped import wrap
from advisor_runtime.tasks.supervised.evaluation import MIN_ROWS
from advisor_runtime.tasks.supervised.models import TrainingSet, fit_rungs
from advisor_runtime.utils.arrays import Floats

from .labelling import add_commands
from .learning_curve import Extra, learning_curve
from .ledger import Ledger
from .progress import Progress, classes_of, matcher_of, target_values
from .query_strategy import Settings
from .sheets import reread

PLAIN, ABOUT_PLAIN = "random_only", "a linear model of the random rows alone"
NO_LABELS = "Run `label`, and fill in the random rows that it draws as the test set."
TOO_FEW = (
    "The random test set has {:,} labels, too few or too alike to learn and test on. Run `label`; "
    "if it is all labelled, raise test_size first."
)
NOT_RILEY = "Riley's criteria are for random rows. The learning curve shows if more labels help."


def around(task: Any) -> Any:
    """Let a person supply the labels of a task, a batch at a time."""
    return wrap(
        task,
        Settings,
        train,
        sample=partial(sample, task),
        predict=partial(open_target.predict, task.predict),
        add_commands=add_commands,
    )


def fit_with_picks(extra: Extra, t: TrainingSet) -> list[FittedCandidate]:
    """Picked rows are the hard ones. They join every fit, but no choice is judged on them."""
    table, y = extra.among(t)
    both = replace(t.data, table=pl.concat([t.data.table, table]))
    folds = []
    for fold in t.folds:
        safe = splits.apart_from(t.unlabelled, t.data.take(fold.test), t.settings.split)
        added = len(t.y) + np.flatnonzero(np.isin(table[ROW], safe.table[ROW]))
        folds.append(splits.Fold(np.r_[fold.train, added], fold.test))
    rungs = fit_rungs(replace(t, data=both, y=np.r_[t.y, y], folds=folds))
    return [*rungs, replace(linear_ladder(t)[1], name=PLAIN, about=ABOUT_PLAIN)]


def train(task: Any, data: Data, settings: Settings) -> Result:
    """Join the saved labels to the data, and score on the random rows among them."""
    data, settings = open_target.open_target(data, settings)
    if MADE_UP in data.columns:
        progress = Progress.simulated(without(data, [MADE_UP]), settings)
    else:
        progress = _with_saved_labels(data, settings)
    progress = _with_pinned_rows(progress, settings.target[0])
    y, data = target_values(progress.data, settings), progress.data
    if classes := classes_of(data, settings):
        data, settings = classes.fix(data, settings)
    test = np.isin(np.arange(len(y)), progress.test)
    if _enough(y[test], settings):
        result = _on_random_rows(task, replace(progress, data=data), y, test, settings)
    elif len(progress.picked) or not _enough(y, settings):
        why = TOO_FEW.format(count) if (count := np.sum(~np.isnan(y[test]))) else NO_LABELS
        result = unscored(task, NoModel(why), ["Nothing can be learned yet.", why], why)
    else:
        why = "The test set is not labelled yet, so this uses the file's own labels. Run `label`."
        result = labels_only(task, data, settings, why)
    if not progress.orphans:
        return result
    facts = result.facts | {"unmatched_labels": list(progress.orphans)}
    return replace(result, verdict=[*result.verdict, progress.about_orphans], facts=facts)


def _with_saved_labels(data: Data, settings: Settings) -> Progress:
    ledger, target = Ledger.read(data.root), settings.target[0]
    matcher = matcher_of(data, target, ledger)
    shown = reread(ledger.folder, data, settings, matcher.cells.columns)
    # `check` scrambles rows on purpose, and only `train` may write.
    places = matcher.unchanged(ledger) if data.fixed_split else matcher.follow(ledger, shown)
    if data.checkpoints:
        matcher.remember(ledger, places)
    return Progress.saved(data, target, ledger, matcher.ids(ledger, places))


def _enough(y: Floats, settings: Settings) -> bool:
    return bool(np.sum(~np.isnan(y)) >= MIN_ROWS) if settings.quantity else can_judge(y)


def _with_pinned_rows(progress: Progress, target: str) -> Progress:
    """`check` scrambles some test rows, which parts them from their ids. Any labels will do."""
    data = progress.data
    if not data.fixed_split or not len(progress.test):
        return progress
    held = np.flatnonzero(np.isin(data.table[ROW], data.fixed_split[1]))
    labels = data.table[target].clone()
    labels = labels.scatter(
        held, labels.drop_nulls().sample(len(held), with_replacement=True, seed=0)
    )
    data = replace(data, table=data.table.with_columns(labels))
    return replace(progress, data=data, test=np.union1d(progress.test, held))


def _on_random_rows(
    task: Any, progress: Progress, y: Floats, test: splits.Mask, settings: Settings
) -> Result:
    data, known, target = progress.data, ~np.isnan(y), settings.target[0]
    others, rows = known & ~test, data.table[ROW].to_numpy()
    if not others.any():
        return labels_only(
            task, data, settings, "Only random rows have labels so far. Run `label`."
        )
    picked = progress.picked[others[progress.picked]]
    extra = Extra(dict(zip(rows[others].tolist(), y[others].tolist(), strict=True)), rows[picked])
    # To the task the other rows are unlabelled, so it never tests on them.
    hidden = data.table.with_columns(
        data.table[target].clone().scatter(np.flatnonzero(~test), None)
    )
    watched = Watched(partial(fit_with_picks, extra))
    result: Result = task.train(replace(data, table=hidden).take(known), settings, watched)

    saved = watched.compare(result, None, PLAIN)
    spent = (
        f"There are {known.sum():,} labels: {np.sum(known & test):,} of random rows, which give "
        f"the score, and {others.sum():,} that are only learned from."
    )
    if result.facts["shipped"] != PLAIN:
        spent += f" Against {ABOUT_PLAIN}, the model is {in_words(saved)}."
    result = replace(
        result,
        verdict=[*(line for line in result.verdict if "have no label" not in line), spent],
        checks=skip_enough_rows([*result.checks, no_worse(saved, ABOUT_PLAIN)], NOT_RILEY),
        facts=result.facts | {"rows_read": len(data), "rows_used": int(known.sum())},
        needs=data.features,
    )
    if not len(picked):
        return result
    sentence, section, gain = learning_curve(watched, result, extra, settings.quantity)
    return replace(
        result,
        verdict=[*result.verdict, sentence],
        metrics=result.metrics | gain,
        sections=[section, *result.sections],
    )


def sample(task: Any, settings: Settings) -> pl.DataFrame:
    """The task's made-up rows. `train` hides their labels, and plays the person who gives them."""
    return marked_as_sample(task.sample(with_target(settings)))
