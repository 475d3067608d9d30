"""Self-supervised pretraining of a network's body, and turning rows into embeddings with it."""

import hashlib
from dataclasses import InitVar, dataclass, field, replace
from functools import cached_property, partial
from threading import Lock
from typing import Any, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray
from pydantic import Field
from torch import nn

from advisor_runtime import settings as core
from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.random_subsets import sampled
from advisor_runtime.features.cache import Memory
from advisor_runtime.features.vectors import Scaling
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.training_set import TrainingSet
from advisor_runtime.nn import loop
from advisor_runtime.nn.design import Design, MakeDesign, Read, identity_of, without_target
from advisor_runtime.nn.loop import Run, Schedule, tensor
from advisor_runtime.nn.pretext import MakePretext, Pretext
from advisor_runtime.supervision.refit import joined
from advisor_runtime.tasks.supervised.task import SupervisedTask, narrowed
from advisor_runtime.utils.arrays import Ints, Vectors

EPOCHS = {False: (5, 60), True: (1, 3)}  # from scratch, and from a pretrained model
BUDGETS = {False: 2, True: 0.4}  # examples seen in one fit, against a supervised fit's
ONCE = 3  # a fit that serves every fold may take this many times as long
ENOUGH = 0.75  # the share of the rows on which one fit may serve every fold
MAX_ROWS, SMOKE_TEST_ROWS = 100_000, 400
CHUNK, BATCH = 2_048, 64
_EMBEDDED = Memory()


class Settings(loop.Options, core.Settings):
    """`pretrain_rows` is the most rows to pretrain on. By default it follows what a row costs."""

    pretrain_rows: int | None = Field(None, ge=20)


@dataclass(frozen=True)
class Embedder:
    """Rows in, a vector for each out."""

    columns: list[str]
    read: Read
    body: nn.Module
    identity: str = ""  # of a body so costly that its vectors are remembered

    def __call__(self, rows: pl.DataFrame) -> Vectors:
        if not self.identity:
            return self._embed(rows)
        name = self.columns[0]
        cells = rows[name].fill_null("").to_list()
        return _EMBEDDED.recall(
            cells, self.identity, lambda new: list(self._embed(pl.DataFrame({name: new})))
        )

    def _embed(self, rows: pl.DataFrame) -> Vectors:
        def chunk(x: NDArray[Any]) -> Vectors:
            return loop.apply(self.body, lambda body, at: body(tensor(x[at])), len(x), BATCH)

        return np.concatenate([chunk(self.read(part)) for part in rows.iter_slices(CHUNK)])


@dataclass(frozen=True)
class Exporter:
    """What is saved: embeddings centred, and scaled so that a typical entry varies by 1."""

    embed: Embedder
    scale: Scaling

    def columns(self, rows: pl.DataFrame) -> pl.DataFrame:
        """`embedding_1` and so on, for each row."""
        x = self.scale(self.embed(rows)) if len(rows) else np.empty((0, len(self.scale.mean)))
        names = [f"embedding_{at + 1}" for at in range(x.shape[1])]
        return pl.DataFrame(x.astype(np.float32), names, orient="row")


@dataclass(frozen=True)
class Pretrained:
    """One fit: the rows that it saw, and the body after and before."""

    rows: Data
    design: Design
    net: Pretext
    embed: Embedder
    untrained: Embedder
    epochs: int
    seed: int

    @cached_property
    def exporter(self) -> Exporter:
        """The part that ships."""
        x = self.embed(sampled(self.rows, 500, self.seed).table)
        return Exporter(self.embed, Scaling.fit(x, shorten=False, alike=True))


@dataclass
class Pretrainer:
    """Pretrains for each fold on rows that its test cannot be learned from, and keeps the fits.

    Where most rows are apart from every row that a `task` tests on, one fit on those serves all.
    """

    design: MakeDesign
    pretext: MakePretext
    data: Data  # every row, with a label or without
    settings: core.Settings
    task: InitVar[SupervisedTask | None]
    _common: Data | None = field(default=None, init=False)
    _fits: dict[bytes, Pretrained] = field(default_factory=dict, init=False)
    _lock: Lock = field(default_factory=Lock, init=False)

    def __post_init__(self, task: SupervisedTask | None) -> None:
        if task:
            apart = splits.apart_from(task.unlabelled, task.data, self.settings.split)
            self._common = apart if len(apart) >= min(ENOUGH * len(self.data), MAX_ROWS) else None

    def __sklearn_clone__(self) -> Self:
        return self  # every probe shares its fits

    @cached_property
    def from_backbone(self) -> bool:
        """Whether the network starts from a pretrained model."""
        return self._outline[0].describe is not None

    @cached_property
    def input_kind(self) -> str:
        """What the network takes its input for. One that is given flat rows sees a table."""
        flat = self._outline[1].ndim == 2 and not self.from_backbone
        return "table" if flat else self.settings.input

    @cached_property
    def _outline(self) -> tuple[Design, NDArray[Any]]:
        rows = without_target(sampled(self.data, SMOKE_TEST_ROWS, self.settings.seed))
        design = self.design(rows)
        return design, design.read(rows.table.head(1))

    @property
    def final(self) -> Pretrained:
        """The fit that ships."""
        return self.on(self.data)

    def for_fold(self, training: TrainingSet) -> Pretrained:
        """The fit on a fold's training rows, labelled or not."""
        return self.on(joined(training.data, training.unlabelled))

    def on(self, rows: Data) -> Pretrained:
        """The fit for a fold that may learn from these rows. It reads no label."""
        rows = self._common or replace(rows, table=rows.table.sort(ROW))
        key = rows.table[ROW].to_numpy().tobytes()
        with self._lock:
            if key not in self._fits:
                self._fits[key] = self._fit(rows)
            return self._fits[key]

    def _fit(self, rows: Data) -> Pretrained:
        seed = self.settings.seed
        asked = (
            SMOKE_TEST_ROWS if rows.smoke_test else narrowed(self.settings, Settings).pretrain_rows
        )
        rows = sampled(rows, asked or MAX_ROWS, seed)
        design = self.design(without_target(rows))
        schedule = self._schedule(design, len(rows))
        affordable = max(BATCH, int(schedule.examples // schedule.epochs[0]))
        rows = sampled(rows, asked or affordable, seed)
        read = partial(_read_features, design.read, rows.features)
        design = replace(design, read=read)
        x, everyone = design.read(rows.table), np.arange(len(rows))

        def loss(net: Pretext, at: Ints) -> Any:
            return net(tensor(x[at]))

        # It runs to the last epoch, since the task's own loss says little about later use.
        build = partial(self.pretext, design, without_target(rows), x)
        run = Run.on("pretraining", rows, self.settings, identity_of(self.design, self.pretext))
        fitted = loop.fit(build, loss, everyone, everyone[:0], schedule, run)
        with loop.turn(seed):
            untrained = Embedder(design.columns, design.read, design.body())
        identity = _digest(fitted.net) if design.describe else ""
        embed = replace(untrained, body=fitted.net.body, identity=identity)
        return Pretrained(rows, design, fitted.net, embed, untrained, fitted.best_epoch, seed)

    def _schedule(self, design: Design, rows: int) -> Schedule:
        usual, costly = design.schedule, bool(design.describe)
        examples = usual.examples * BUDGETS[costly] * (ONCE if self._common else 1)
        batch = int(np.clip(rows // 16, 16, 2 * usual.batch))
        return replace(usual, examples=examples, epochs=EPOCHS[costly], batch=batch)


def _read_features(read: Read, features: list[str], rows: pl.DataFrame) -> NDArray[Any]:
    return read(rows.select(name for name in features if name in rows))


def _digest(net: Pretext) -> str:
    found = hashlib.sha256()
    for parameter in (p for p in net.parameters() if p.requires_grad):
        found.update(parameter.detach().numpy().tobytes())
    return found.hexdigest()
