"""`predict --scheduler ADDRESS`: workers score the pieces, which are written here in order."""

import argparse
import pickle
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from advisor_runtime.io.parquet import Piece
from advisor_runtime.io.tables import Table
from advisor_runtime.project import store
from advisor_runtime.project.approach import Commands, Plugin
from advisor_runtime.project.explaining import Asked
from advisor_runtime.project.predicting import Scored, Scorer, predict, reading_of, say_written
from advisor_runtime.project.project import Project

from .cluster import Batch, Cluster, Run, add_scheduler


def add_commands(commands: Commands) -> None:
    """Add the flag to `predict`."""
    add_scheduler(commands.choices["predict"], "score on this Dask cluster", _predict)


def _predict(cluster: Cluster, _: Run, project: Project, options: argparse.Namespace) -> None:
    run, reading = partial(_scored, cluster, project), reading_of(options)
    rows = predict(project, options.source, options.out, run, Asked.of(options), **reading)
    say_written(rows, options.out)


def _scored(cluster: Cluster, project: Project, scorer: Scorer, table: Table) -> Iterator[Scored]:
    shared = cluster.share(scorer, store.source_of(project.model_path))
    for scored in cluster.in_order(_score, shared, cluster.batches(table)):
        yield from pickle.loads(scored)


def _score(scorer: Scorer, batch: Batch) -> bytes:
    cells = batch.cells(notes := set[str]())
    pieces = [batch.source] if isinstance(batch.source, Piece) else []
    return pickle.dumps([replace(scorer(cells, pieces), notes=notes)] if len(cells) else [])


PLUGIN = Plugin(add_commands=add_commands)
