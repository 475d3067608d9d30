"""`train --scheduler ADDRESS`: workers refit the boosted trees on all the rows.

The usual protocol runs here, on a sample if the data is large: it makes the split and every
choice. Each time that it fits trees, the cluster fits them again on every row of the data that
lies on the training side of that split.
"""

import argparse
import operator
import sys
import threading
import warnings
from concurrent.futures import Future
from contextlib import redirect_stdout
from dataclasses import dataclass, field, fields, replace
from functools import partial
from types import SimpleNamespace
from typing import Any

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.labels import read_labels
from advisor_runtime.io.tables import Table
from advisor_runtime.model_selection.selection import FittedCandidate
from advisor_runtime.models.boosting import MAX_TREES, lightgbm
from advisor_runtime.project.approach import Commands, Plugin
from advisor_runtime.project.project import Project
from advisor_runtime.reporting.result import Result
from advisor_runtime.tasks.supervised.models import TrainingSet, Trees, fit_rungs
from advisor_runtime.utils.errors import InputError, notice

from .cluster import Batch, Cluster, Run, add_scheduler
from .full_data import Lesson

MORE_TREES = 0.25  # trees grow with the rows to this power, as lightgbm.dask cannot stop early
SET_THERE = ("num_iterations", "num_threads", "categorical_column", "early_stopping_round")


def add_commands(commands: Commands) -> None:
    """Add the flag to `train`."""
    add_scheduler(commands.choices["train"], "fit the boosted trees on this Dask cluster", _train)


def _train(cluster: Cluster, usual: Run, project: Project, options: argparse.Namespace) -> None:
    path = options.data or project.data_path
    table = project.open(path) if path else project.sample()
    cluster.batches(table)  # a worker that lacks something should not come to light hours later
    train = partial(_protocol, project.approach.train, cluster, table)
    approach = SimpleNamespace(**vars(project.approach) | {"train": train})
    usual(replace(project, approach=approach), options)


def _protocol(train: Any, cluster: Cluster, table: Table, data: Data, settings: Any) -> Result:
    if not {"trees", "blend"} & set(settings.models):
        raise InputError("The cluster fits only boosted trees. Add trees to `models` in spec.yaml.")
    refitter = Refitter(cluster, table, data.take(read_labels(data.table, settings).known))

    def method(t: TrainingSet) -> list[FittedCandidate]:
        given = {f.name: getattr(t, f.name) for f in fields(t) if f.init}
        return fit_rungs(OnCluster(**given, refitter=refitter))

    result: Result = train(data, settings, method)
    rows, workers = refitter.largest
    shipped = result.facts["shipped"] in ("trees", "blend")
    told = (
        f"On the cluster, {workers} worker{'s' * (workers != 1)} fitted the boosted trees to "
        f"{rows:,} labelled rows{'' if shipped else ', but a simpler model did as well'}."
    )
    told += " The test rows, and all else, come from a sample." * bool(data.drawn)
    facts = {"cluster_workers": workers, "cluster_rows": rows}
    facts |= {"rows_used": rows} if shipped else {}
    return replace(result, verdict=[*result.verdict, told], facts=result.facts | facts)


@dataclass
class Refitter:
    """Fits trees on the cluster as they were fitted here, but on more rows."""

    cluster: Cluster
    table: Table
    labelled: Data
    largest: tuple[int, int] = (0, 0)  # the rows and workers of the largest fit
    turn: threading.Lock = field(default_factory=threading.Lock)  # a fit takes every worker

    def refit(self, t: TrainingSet, trees: Trees) -> Trees:
        with self.turn:
            lesson = Lesson.of(t, self.labelled, trees.encoder, self.table.separator)
            workers = sorted(self.cluster.workers())
            x, y, used = self._spread(lesson, workers)
            notice(f"Fitting trees to {len(y):,} rows on the cluster")
            rounds = trees.booster.current_iteration() * (len(y) / len(t.y)) ** MORE_TREES
            params = {k: v for k, v in trees.booster.params.items() if k not in SET_THERE}
            # The classifier would number the classes anew on each worker, which may lack one.
            model = lightgbm.DaskLGBMRegressor(
                client=self.cluster.client, n_estimators=min(MAX_TREES, round(rounds)), **params
            )
            fit = partial(model.fit, x, y, categorical_feature=trees.encoder.categorical)
            warnings.filterwarnings("ignore", "Parameter n_jobs will be ignored")
            with redirect_stdout(sys.stderr):  # it prints its progress
                self.cluster.result(_in_background(fit), used)
            machines = int(model.booster_.params.get("num_machines", 1))
            self.largest = max(self.largest, (len(y), machines))
        # Read back from text, it remembers nothing of the workers' addresses.
        text = model.booster_.model_to_string().partition("\nparameters:")[0]
        return replace(trees, booster=lightgbm.Booster(model_str=f"{text}\n"))

    def _spread(self, lesson: Lesson, workers: list[str]) -> tuple[Any, Any, list[str]]:
        """Deal the batches out in turn, so that every worker has rows from all through the data."""
        import dask.array

        cluster, arrays = self.cluster, SimpleNamespace(**vars(dask.array))
        shared, made = cluster.share(lesson), []
        for at, batch in enumerate(cluster.batches(self.table)):
            on = {"workers": [workers[at % len(workers)]]}
            pair = cluster.submit(_examples, shared, batch, **on)
            x, y = (cluster.client.submit(operator.getitem, pair, side, **on) for side in (0, 1))
            made.append((x, y, cluster.client.submit(len, y, **on)))
        xs, ys, width = [], [], len(lesson.encoder.names)
        for x, y, count in made:
            if rows := cluster.result(count, workers):
                xs.append(arrays.from_delayed(x, (rows, width), float))
                ys.append(arrays.from_delayed(y, (rows,), float))
        return arrays.concatenate(xs), arrays.concatenate(ys), workers[: len(made)]


@dataclass
class OnCluster(TrainingSet):
    """A ladder whose trees are refit on the cluster. Their inner predictions are the sample's."""

    refitter: Refitter = field(kw_only=True)
    refit: FittedCandidate | None = field(default=None, init=False)

    def rung(self, name: str) -> FittedCandidate:
        rung = super().rung(name)
        if name != "trees" or not isinstance(rung.model, Trees):
            return rung
        self.refit = self.refit or replace(rung, model=self.refitter.refit(self, rung.model))
        return self.refit


def _examples(lesson: Lesson, batch: Batch) -> tuple[Any, Any]:
    return lesson.examples(batch.cells(set()))


def _in_background(job: Any) -> Future[None]:
    """lightgbm.dask waits for ever on a lost worker, so it must not hold up this thread."""
    future: Future[None] = Future()

    def run() -> None:
        try:
            job()
            future.set_result(None)
        except Exception as error:
            future.set_exception(RuntimeError(f"LightGBM failed on the cluster: {error}"))

    threading.Thread(target=run, daemon=True).start()
    return future


PLUGIN = Plugin(add_commands=add_commands)
