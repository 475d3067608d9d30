"""Pretraining a network's body, and turning rows into embeddings with it."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from threading import Lock
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from pydantic import Field

from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.random_subsets import sampled
from advisor_runtime.features.cache import Memory
from advisor_runtime.features.vectors import Scaling
from advisor_runtime.model_selection import splits
from advisor_runtime.nn import loop
from advisor_runtime.nn.design import Design
from advisor_runtime.nn.loop import Run, Schedule, tensor
from advisor_runtime.nn.pretext import Pretext
from advisor_runtime.utils.arrays import Ints, Vectors

EPOCHS = {False: (5, 60), True: (1, 3)}  # from scratch, and from a pretrained model
BUDGETS = {False: 2, True: 0.4}  # examples seen in one fit, against a supervised fit's
ONCE = 3  # a fit that serves every fold may take this many times as long
ENOUGH = 0.75  # the share of the rows on which one fit may serve every fold
MAX_ROWS, HASTY_ROWS = 100_000, 400
CHUNK, BATCH = 2_048, 64
_EMBEDDED = Memory()


class Options(loop.Options):
    """`pretrain_rows` is the most rows to pretrain on. By default it follows what a row costs."""

    pretrain_rows: int | None = Field(None, ge=20)


@dataclass(frozen=True)
class Embedder:
    """Rows in, a vector for each out."""

    columns: list[str]
    read: Callable[[pl.DataFrame], NDArray[Any]]
    body: Any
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

    def exporter(self, seed: int) -> Exporter:
        """The part that ships."""
        x = self.embed(sampled(self.rows, 500, seed).table)
        return Exporter(self.embed, Scaling.fit(x, shorten=False, alike=True))


@dataclass
class Pretrainer:
    """Pretrains for each fold on rows that its test cannot be learned from, and keeps the fits.

    Where most rows are apart from every row that will be tested, one fit on those serves all.
    """

    family: Any
    pretext: Any
    settings: Any
    common: Data | None = None
    _fits: dict[bytes, Pretrained] = field(default_factory=dict, init=False)
    _lock: Lock = field(default_factory=Lock, init=False)

    @classmethod
    def sharing(cls, modules: Any, data: Data, tested: splits.Mask, settings: Any) -> "Pretrainer":
        """`modules` are under networks/, and end with the family to use and the pretext task."""
        *_, family, pretext = modules
        apart = splits.apart_from(data.take(~tested), data.take(tested), settings.split)
        shared = len(apart) >= min(ENOUGH * len(data), MAX_ROWS)
        return cls(family, pretext, settings, apart if shared else None)

    def on(self, rows: Data) -> Pretrained:
        """The fit for a fold that may learn from these rows. It reads no label."""
        rows = self.common or replace(rows, table=rows.table.sort(ROW))
        key = rows.table[ROW].to_numpy().tobytes()
        with self._lock:
            if key not in self._fits:
                self._fits[key] = self._fit(rows)
            return self._fits[key]

    def _fit(self, rows: Data) -> Pretrained:
        seed = self.settings.seed
        asked = HASTY_ROWS if rows.smoke_test else self.settings.pretrain_rows
        rows = sampled(rows, asked or MAX_ROWS, seed)
        design: Design = self.family.design(rows)
        schedule = self._schedule(design, len(rows))
        affordable = max(BATCH, int(schedule.examples // schedule.epochs[0]))
        rows = sampled(rows, asked or affordable, seed)
        x, everyone = design.read(rows.table), np.arange(len(rows))

        def loss(net: Pretext, at: Ints) -> Any:
            return net(tensor(x[at]))

        # It runs to the last epoch, since the task's own loss says little about later use.
        build = partial(self.pretext.Task, design, rows, x)
        run = Run.on("pretraining", rows, self.settings)
        fitted = loop.fit(build, loss, everyone, everyone[:0], schedule, run)
        with loop.turn(seed):
            untrained = Embedder(design.columns, design.read, design.body())
        identity = _digest(fitted.net) if design.describe else ""
        embed = replace(untrained, body=fitted.net.body, identity=identity)
        return Pretrained(rows, design, fitted.net, embed, untrained, fitted.best_epoch)

    def _schedule(self, design: Design, rows: int) -> Schedule:
        usual, costly = design.schedule, bool(design.describe)
        examples = usual.examples * BUDGETS[costly] * (ONCE if self.common else 1)
        batch = int(np.clip(rows // 16, 16, 2 * usual.batch))
        return replace(usual, examples=examples, epochs=EPOCHS[costly], batch=batch)


def _digest(net: Pretext) -> str:
    found = hashlib.sha256()
    for parameter in (p for p in net.parameters() if p.requires_grad):
        found.update(parameter.detach().numpy().tobytes())
    return found.hexdigest()
