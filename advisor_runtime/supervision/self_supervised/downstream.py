"""A downstream task on self-supervised embeddings, which ship if they beat the usual features."""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import polars as pl

from advisor_runtime.explanation.background import Background
from advisor_runtime.explanation.reasons import Explainer
from advisor_runtime.io.tables import Table
from advisor_runtime.metrics.classification import accuracy, roc_auc
from advisor_runtime.metrics.regression import rmse
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.project import predicting
from advisor_runtime.project.approach import Approach, Commands, Predict
from advisor_runtime.project.predicting import Scored, Scorer
from advisor_runtime.project.project import Project
from advisor_runtime.reporting.result import Evidence, Result
from advisor_runtime.supervision.semi_supervised.sample import partly_labelled
from advisor_runtime.supervision.wrapping import wrap
from advisor_runtime.tasks.supervised.task import SupervisedTask

from . import evaluation
from .embedding import Exporter, Pretrainer, Settings
from .linear_probe import RAW

PROBE_METRICS = {"binary": roc_auc, "multiclass": accuracy}


@dataclass(frozen=True)
class Predictor:
    """The task's model, and the embeddings, which can be exported whether or not it uses them."""

    model: object
    exporter: Exporter


def around(task: Approach) -> Approach:
    """Wrap a supervised task. Its sample has a fifth of the labels hidden."""

    def sample(settings: Settings) -> pl.DataFrame:
        assert task.sample
        return partly_labelled(task.sample(settings), settings, 0.8)

    def explain(predictor: Predictor, background: Background) -> Explainer:
        assert task.explain
        return task.explain(predictor.model, background)

    assert task.predict
    approach = wrap(task, "self_supervised", Settings)
    return replace(
        approach,
        checks=[*approach.checks, *evaluation.CHECKS],
        sample=sample,
        predict=partial(predict, task.predict),
        add_commands=add_commands,
        explain=explain,
    )


def judge_embeddings(cv: CrossValidation[SupervisedTask], pretrainer: Pretrainer) -> Evidence:
    """The probes side by side, and the checks on pretraining itself."""
    probes = evaluation.probe_scores(cv, PROBE_METRICS.get(cv.task.objective.kind, rmse), [RAW])
    health = evaluation.pretraining_health(pretrainer, evaluation.tests_of(cv, pretrainer))
    return Result.of(None, [probes, health])


def with_embeddings(result: Result, pretrainer: Pretrainer) -> Result:
    """Save the pretrained network beside the task's model, for the `embed` command."""
    return replace(result, model=Predictor(result.model, pretrainer.final.exporter))


def predict(usual: Predict, predictor: Predictor, table: pl.DataFrame) -> pl.DataFrame:
    """The task's own columns."""
    return usual(predictor.model, table)


def embed(predictor: Predictor, table: pl.DataFrame) -> pl.DataFrame:
    """Give each row its embedding."""
    return predictor.exporter.columns(table)


def add_commands(commands: Commands) -> None:
    """Add `embed`, which reads and writes files as `predict` does."""
    command = commands.add_parser("embed", help="add the embeddings to a file's rows")
    command.add_argument("source", type=Path, metavar="IN")
    command.add_argument("-o", "--out", type=Path, required=True, metavar="OUT.csv")
    command.set_defaults(run=_embed)


def _embed(project: Project, options: argparse.Namespace) -> None:
    def run(scorer: Scorer, table: Table) -> Iterator[Scored]:
        return predicting.here(replace(scorer, saved=replace(scorer.saved, predict=embed)), table)

    rows = predicting.predict(project, options.source, options.out, run)
    predicting.say_written(rows, options.out)
