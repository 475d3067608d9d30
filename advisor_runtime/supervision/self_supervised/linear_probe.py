"""One linear model, with one tuning, on each description of the labelled rows."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Self

import numpy as np
import polars as pl
from scipy import sparse
from sklearn.decomposition import PCA

from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data, Encoder
from advisor_runtime.features.vectors import Scaling
from advisor_runtime.model_selection.selection import FittedCandidate
from advisor_runtime.supervision.refit import joined
from advisor_runtime.tasks.supervised.models import Calibrated, TrainingSet
from advisor_runtime.utils.arrays import Ints, Vectors

from .embedding import Pretrained, Pretrainer

RAW, READY_MADE, UNTRAINED = "raw", "ready_made", "untrained"
EMBEDDINGS, COMBINED = "embeddings", "combined"
WIDEST = 400  # longer vectors are cut to their leading components, which loses nothing on few rows
# For each kind of input: what "raw" means, and the part of the network's array that it is.
RAW_PARTS: dict[str, tuple[str, Any]] = {
    "image": ("the raw pixels", np.s_[:]),
    "signal": ("the raw readings", np.s_[:, :-1]),
    "graph": ("each node's own inputs", np.s_[:, 0]),
}


class RowEncoder:
    """A vector for each row, beside the columns of any other encoder."""

    def __init__(self, describe: Callable[[pl.DataFrame], Vectors], others: Encoder | None) -> None:
        self.describe, self.others = describe, others

    def fit(self, table: pl.DataFrame) -> Self:
        """Learn the scale of the vectors."""
        x = self.describe(table)
        self.scale, self.components = Scaling.fit(x, shorten=False, alike=True), None
        if (width := x.shape[1]) > WIDEST:
            width = min(WIDEST, len(x))
            self.components = PCA(width, random_state=0).fit(self.scale(x))
        others = self.others.fit(table).names if self.others else []
        self.names = [*others, *(f"trait {at + 1}" for at in range(width))]
        self.sources = self.names
        self.categorical: list[int] = []
        return self

    def transform(self, table: pl.DataFrame) -> Any:
        """Encode rows."""
        x = self.scale(self.describe(table))
        x = self.components.transform(x) if self.components else x
        others = self.others.transform(table) if self.others else x[:, :0]
        return sparse.hstack([others, x], "csr") if sparse.issparse(others) else np.c_[others, x]


def _flat(read: Callable[[pl.DataFrame], Any], part: Any, rows: pl.DataFrame) -> Vectors:
    return np.asarray(read(rows)[part].reshape(len(rows), -1), dtype=np.float32)


def _seen_as(data: Data, describe: Callable[[pl.DataFrame], Vectors], both: bool = False) -> Data:
    def make(features: Any, style: Any) -> Encoder:
        return RowEncoder(describe, data.make_encoder(features, style) if both else None)

    return replace(data, make_encoder=make)


def _raw(data: Data, found: Pretrained, kind: str) -> tuple[str, Data]:
    """What the network reads, with nothing learned or worked out from it."""
    if kind in RAW_PARTS:
        about, part = RAW_PARTS[kind]
        return about, _seen_as(data, partial(_flat, found.design.read, part))
    if kind == "text":
        plain = getattr(data.make_encoder, "scratch", data.make_encoder)
        only = replace(data, features=found.design.columns, make_encoder=plain)
        return "counts of words and pieces of words", only
    return "the inputs that the network reads", data


def descriptions(data: Data, found: Pretrained, kind: str) -> dict[str, tuple[str, Data]]:
    """Each way to describe the rows, by the name of its rung: in words, and as data."""
    frozen = found.design.describe
    ways = {RAW: _raw(data, found, kind)}
    if kind != "table":
        ways[READY_MADE] = ("the frozen model" if frozen else "the ready-made features", data)
    if not frozen:
        ways[UNTRAINED] = "the network before pretraining", _seen_as(data, found.untrained)
    return ways | {
        EMBEDDINGS: ("the embeddings", _seen_as(data, found.embed)),
        COMBINED: ("the embeddings and the usual features", _seen_as(data, found.embed, True)),
    }


@dataclass(frozen=True)
class Probed:
    """The probes for one column of the target, from the training rows of one fold."""

    training: TrainingSet
    pretrained: Pretrained
    rungs: dict[str, FittedCandidate]
    about: dict[str, str]  # what each reads


@dataclass
class Prober:
    """Fits the probes, and keeps them so that the test rows can compare them in pairs."""

    pretrainer: Pretrainer
    _fits: dict[bytes, list[Probed]] = field(default_factory=dict, init=False)

    def __call__(self, t: TrainingSet) -> Probed:
        found = self.pretrainer.on(joined(t.data, t.unlabelled))
        flat = self.pretrainer.family.NAME == "mlp"  # it reads any input as a table
        ways = descriptions(t.data, found, "table" if flat else self.pretrainer.settings.input)
        rungs = {}
        for name, (about, data) in ways.items():
            rung = (t if data is t.data else replace(t, data=data)).rung("linear")
            adjust = t.objective.calibration(t.inner_y, rung.inner)
            model, ships = Calibrated(rung.model, adjust), name in (EMBEDDINGS, COMBINED)
            rungs[name] = FittedCandidate(
                name, model, adjust(rung.inner), ships, f"a linear model on {about}"
            )
        probed = Probed(t, found, rungs, {name: about for name, (about, _) in ways.items()})
        self._fits.setdefault(t.data.table[ROW].to_numpy().tobytes(), []).append(probed)
        return probed

    def fitted_on(self, file_rows: Ints) -> list[Probed]:
        """The fits on some labelled rows, one for each column of the target."""
        return self._fits[file_rows.tobytes()]
