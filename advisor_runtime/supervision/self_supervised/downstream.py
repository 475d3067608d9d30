"""A supervised task on embeddings from the unlabelled rows, if they beat the usual features."""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.labels import read_labels
from advisor_runtime.model_selection.selection import FittedCandidate
from advisor_runtime.model_selection.splits import Fold
from advisor_runtime.project import predicting
from advisor_runtime.project.project import Project
from advisor_runtime.reporting.result import Result
from advisor_runtime.supervision.contest import Contest, Entry, judged
from advisor_runtime.supervision.semi_supervised.sample import partly_labelled
from advisor_runtime.supervision.wrapped import wrap
from advisor_runtime.tasks.supervised.models import fit_rungs

from . import evaluation
from .embedding import Exporter, Options, Pretrainer
from .linear_probe import COMBINED, EMBEDDINGS, RAW, READY_MADE, Prober


@dataclass(frozen=True)
class Predictor:
    """The task's model, and the embeddings, which can be exported whether or not it uses them."""

    model: object
    exporter: Exporter


def around(task: Any, *modules: Any) -> SimpleNamespace:
    """Wrap a supervised task. The modules end with a family of network and a pretext task."""
    approach = wrap(
        task,
        Options,
        partial(train, modules),
        predict=partial(predict, task.predict),
        sample=lambda settings: partly_labelled(task.sample(settings), settings, 0.8),
        add_commands=add_commands,
    )
    approach.CHECKS += evaluation.CHECKS
    return approach


def train(modules: Sequence[Any], task: Any, data: Data, settings: Any) -> Result:
    """The probes challenge the usual ladder. Only true labels are learned from and scored on."""
    known = read_labels(data.table, settings).known
    prober = Prober(Pretrainer.sharing(modules, data, known, settings))
    contest = Contest(
        lambda t, _: fit_rungs(t), partial(challengers, prober), "the labelled rows alone"
    )
    result: Result = task.train(data, settings, contest)
    ships = result.facts["shipped"] in (EMBEDDINGS, COMBINED)
    result = judged(result, contest, "Pretraining", ships)

    labelled = contest.final[0].training.data
    rows, y = labelled.table[ROW].to_numpy(), [entry.training.y for entry in contest.final]
    folds = [
        Fold(*(np.flatnonzero(np.isin(rows, side)) for side in (trial.train_rows, trial.test_rows)))
        for trial in result.outer_folds
    ]
    found = evaluation.compare(prober, labelled, np.column_stack(y), folds)
    tests = [(prober.fitted_on(rows[f.train])[0].pretrained, labelled.take(f.test)) for f in folds]
    final = prober.fitted_on(rows)[0].pretrained
    exporter = final.exporter(settings.seed)
    health = evaluation.examine(tests, final, exporter, data, modules[-1], settings)
    return replace(
        result,
        model=Predictor(result.model, exporter),
        verdict=[*result.verdict[:2], found.sentence(), *result.verdict[2:]],
        metrics=result.metrics | found.metrics | health.metrics,
        sections=[result.sections[0], found.section(), health.section, *result.sections[1:]],
        checks=[*result.checks, *health.checks],
        facts=result.facts | health.facts | {"raw": found.about[RAW]},
    )


def challengers(prober: Prober, entry: Entry) -> list[FittedCandidate]:
    """The ready-made features are on the ladder already, as its linear model."""
    return [rung for name, rung in prober(entry.training).rungs.items() if name != READY_MADE]


def predict(
    usual: Callable[[Any, pl.DataFrame], pl.DataFrame], predictor: Predictor, table: pl.DataFrame
) -> pl.DataFrame:
    """The task's own columns."""
    return usual(predictor.model, table)


def embed(predictor: Predictor, table: pl.DataFrame) -> pl.DataFrame:
    """Give each row its embedding."""
    return predictor.exporter.columns(table)


def add_commands(commands: Any) -> None:
    """Add `embed`, which reads and writes files as `predict` does."""
    command = commands.add_parser("embed", help="add the embeddings to a file's rows")
    command.add_argument("source", type=Path, metavar="IN")
    command.add_argument("-o", "--out", type=Path, required=True, metavar="OUT.csv")
    command.set_defaults(run=_embed)


def _embed(project: Project, options: argparse.Namespace) -> None:
    exporting = SimpleNamespace(**vars(project.approach) | {"predict": embed})
    rows = predicting.predict(replace(project, approach=exporting), options.source, options.out)
    predicting.say_written(rows, options.out)
