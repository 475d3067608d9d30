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
from dataclasses import dataclass, field, fields, make_dataclass
from functools import partial
from pathlib import Path
from typing import Any

from advisor_runtime.data.dataset import Data, Encoder
from advisor_runtime.data.labels import read_labels
from advisor_runtime.io.tables import Table
from advisor_runtime.model_selection.training_set import TrainingSet
from advisor_runtime.models.boosting import MAX_TREES, lightgbm, refitting
from advisor_runtime.project.approach import Commands, Plugin
from advisor_runtime.project.project import Project
from advisor_runtime.reporting.result import Evidence, Result
from advisor_runtime.settings import Settings
from advisor_runtime.utils.errors import InputError, notice

from .cluster import Batch, Cluster, Run, add_scheduler, current_source
from .full_data import BatchEncoder

MORE_TREES = 0.25  # trees grow with the rows to this power, as lightgbm.dask cannot stop early
NO_TREES = (
    "The cluster fits only boosted trees. Add trees to `models` in spec.yaml, or to models.py."
)
SET_THERE = ("num_iterations", "num_threads", "categorical_column", "early_stopping_round")


def add_commands(commands: Commands) -> None:
    """Add the flag to `train`."""
    add_scheduler(commands.choices["train"], "fit the boosted trees on this Dask cluster", _train)


def _train(cluster: Cluster, usual: Run, project: Project, options: argparse.Namespace) -> None:
    if project.settings.weight:
        raise InputError("The cluster cannot use `weight`. Train without --scheduler.")
    parts = {each.name: getattr(project, each.name) for each in fields(project) if each.init}
    # The project stays of its own kind, such as one that builds its rows from raw records.
    both = make_dataclass(OnCluster.__name__, [], bases=(OnCluster, type(project)))
    usual(both(**parts, cluster=cluster), options)


@dataclass(kw_only=True)
class OnCluster(Project):
    """A project whose boosted trees are refit on the cluster. Inner folds stay on the sample."""

    cluster: Cluster
    table: Table = field(init=False)

    def open_training(self, path: Path) -> Table:
        self.table = super().open_training(path)
        self.cluster.batches(self.table)  # a worker's lack should not come to light hours later
        return self.table

    def sample(self) -> Table:
        self.table = super().sample()
        return self.table

    def train(self, data: Data, settings: Settings) -> Result:
        idle = not data.as_of  # the workers have had no features to build either
        if idle and settings.models and not {"trees", "blend"} & set(settings.models):
            raise InputError(NO_TREES)
        labelled = data.take(read_labels(data.table, settings).known)
        table = self.all_arranged(self.table, data)
        refitter = Refitter(self.cluster, table, labelled, current_source(self))
        with refitting(refitter.refit):
            result = super().train(data, settings)
        rows, workers = refitter.largest
        if not rows and idle:
            raise InputError(NO_TREES)
        if not rows:
            return result
        shipped = result.facts["shipped"] in ("trees", "blend")
        told = (
            f"On the cluster, {workers} worker{'s' * (workers != 1)} fitted the boosted trees to "
            f"{rows:,} labelled rows{'' if shipped else ', but another model was selected'}."
        )
        if data.drawn:
            told += " The test rows, and all else, come from a sample."
        facts = {"cluster_workers": workers, "cluster_rows": rows}
        facts |= {"rows_used": rows} if shipped else {}
        return result.adding(Evidence(verdict=[told], facts=facts))


@dataclass
class Refitter:
    """Fits trees on the cluster as they were fitted here, but on more rows."""

    cluster: Cluster
    table: Table
    labelled: Data
    source: bytes  # the owner's code
    largest: tuple[int, int] = (0, 0)  # the rows and workers of the largest fit
    turn: threading.Lock = field(default_factory=threading.Lock)  # a fit takes every worker

    def refit(
        self, training: TrainingSet, encoder: Encoder, booster: lightgbm.Booster
    ) -> lightgbm.Booster:
        with self.turn:
            batches = BatchEncoder.of(training, self.labelled, encoder, self.table.separator)
            workers = sorted(self.cluster.workers())
            x, y, used = self._spread(batches, workers)
            notice(f"Fitting trees to {len(y):,} rows on the cluster")
            rounds = booster.current_iteration() * (len(y) / len(training.y)) ** MORE_TREES
            params = {k: v for k, v in booster.params.items() if k not in SET_THERE}
            # The classifier would number the classes anew on each worker, which may lack one.
            model = lightgbm.DaskLGBMRegressor(
                client=self.cluster.client, n_estimators=min(MAX_TREES, round(rounds)), **params
            )
            fit = partial(model.fit, x, y, categorical_feature=encoder.categorical)
            warnings.filterwarnings("ignore", "Parameter n_jobs will be ignored")
            with redirect_stdout(sys.stderr):  # it prints its progress
                self.cluster.result(_in_background(fit), used)
            machines = int(model.booster_.params.get("num_machines", 1))
            self.largest = max(self.largest, (len(y), machines))
        # Read back from text, it remembers nothing of the workers' addresses.
        text = model.booster_.model_to_string().partition("\nparameters:")[0]
        return lightgbm.Booster(model_str=f"{text}\n")

    def _spread(self, batches: BatchEncoder, workers: list[str]) -> tuple[Any, Any, list[str]]:
        """Deal the batches out in turn, so that every worker has rows from all through the data."""
        import dask.array

        cluster = self.cluster
        arrays: Any = dask.array  # whose functions have no annotations
        shared, made = cluster.share(batches, self.source), []
        for at, batch in enumerate(cluster.batches(self.table)):
            on = {"workers": [workers[at % len(workers)]]}
            pair = cluster.submit(_examples, shared, batch, **on)
            x, y = (cluster.client.submit(operator.getitem, pair, side, **on) for side in (0, 1))
            made.append((x, y, cluster.client.submit(len, y, **on)))
        xs, ys, width = [], [], len(batches.encoder.names)
        for x, y, count in made:
            if rows := cluster.result(count, workers):
                xs.append(arrays.from_delayed(x, (rows, width), float))
                ys.append(arrays.from_delayed(y, (rows,), float))
        return arrays.concatenate(xs), arrays.concatenate(ys), workers[: len(made)]


def _examples(encoder: BatchEncoder, batch: Batch) -> tuple[Any, Any]:
    return encoder.examples(batch.cells(set()))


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
