"""`--scheduler` on raw records: workers build the features, each for some of the entities.

The source is read here, and each task brings its entities' records. Only `as_of` is handed out,
since an owner's code around it may look across entities.
"""

import argparse
from collections.abc import Callable, Iterable, Iterator
from functools import partial

import polars as pl

from advisor_runtime.project import store
from advisor_runtime.project.approach import Commands, Plugin
from advisor_runtime.project.project import Project
from advisor_runtime.records.history import Part, Workers, summarising_on

from .cluster import Cluster, Run, add_scheduler, current_source

Job = Callable[[Part], pl.DataFrame]


def add_commands(commands: Commands) -> None:
    """Add the flag to each command that builds many rows."""
    sources = {"train": current_source, "table": current_source, "predict": _saved_source}
    for name, source in sources.items():
        about = "build the features on this Dask cluster"
        add_scheduler(commands.choices[name], about, partial(_run, source))


def _saved_source(project: Project) -> bytes:
    return store.source_of(project.model_path)


def _run(
    source: Callable[[Project], bytes],
    cluster: Cluster,
    usual: Run,
    project: Project,
    options: argparse.Namespace,
) -> None:
    def spread(job: Job, parts: Iterable[Part]) -> Iterator[pl.DataFrame]:
        # By now the owner's modules are imported, and the job may name aggregates of theirs.
        return cluster.in_order(_features, cluster.share(job, source(project)), parts)

    cluster.require_fit([])
    with summarising_on(Workers(spread, sum(cluster.workers().values()))):
        usual(project, options)


def _features(job: Job, part: Part) -> pl.DataFrame:
    return job(part)


PLUGIN = Plugin(add_commands=add_commands)
