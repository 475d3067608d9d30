"""Linear probes: one model, with one tuning, on each representation of the labelled rows."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Literal, Self

import numpy as np
import polars as pl
from scipy import sparse
from sklearn.decomposition import PCA

from advisor_runtime.data.dataset import Data, Encoder, Style
from advisor_runtime.features.backbones import Pretrained as WithBackbone
from advisor_runtime.features.backbones import using_backbone
from advisor_runtime.features.vectors import Scaling
from advisor_runtime.model_selection.candidate import Candidate, CVEstimator
from advisor_runtime.model_selection.selection import FittedCandidate
from advisor_runtime.model_selection.training_set import TrainingSet
from advisor_runtime.settings import Column
from advisor_runtime.utils.arrays import Floats, Vectors
from advisor_runtime.utils.errors import InputError, listed

from .embedding import Pretrained, Pretrainer

Representation = Literal["raw", "ready_made", "untrained", "embeddings", "combined"]
RAW, EMBEDDINGS = "raw", "embeddings"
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
        self.spread: Floats = np.empty(0)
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
    def make(features: dict[str, Column], style: Style) -> Encoder:
        return RowEncoder(describe, data.make_encoder(features, style) if both else None)

    return replace(data, make_encoder=make)


class Probe(CVEstimator):
    """Fits `head`, a candidate or the name of one, to one representation of the rows.

    - "raw": what the network reads, with nothing learned or worked out from it.
    - "ready_made": the features of a project without a network, or the frozen pretrained model.
    - "untrained": the network before pretraining.
    - "embeddings": the network after it.
    - "combined": those beside the ready-made features.
    """

    needs_labels = False

    def __init__(
        self, pretrainer: Pretrainer, reads: Representation, head: Candidate | str = "linear"
    ) -> None:
        self.pretrainer, self.reads, self.head = pretrainer, reads, head

    @property
    def applies(self) -> bool:
        """False where it would only repeat another probe."""
        if self.reads == "ready_made":
            return self.pretrainer.input_kind != "table"
        return self.reads != "untrained" or not self.pretrainer.from_backbone

    @property
    def about(self) -> str:
        """What it reads, in words."""
        raw = {kind: about for kind, (about, _) in RAW_PARTS.items()}
        raw["text"] = "counts of words and pieces of words"
        frozen = self.pretrainer.from_backbone
        words = {
            "raw": raw.get(self.pretrainer.input_kind, "the inputs that the network reads"),
            "ready_made": "the frozen model" if frozen else "the ready-made features",
            "untrained": "the network before pretraining",
            "embeddings": "the embeddings",
            "combined": "the embeddings and the usual features",
        }
        if self.reads not in words:
            raise InputError(f'A Probe cannot read "{self.reads}". Give it one of {listed(words)}.')
        return words[self.reads]

    def fit_cv(self, training: TrainingSet, style: Style) -> FittedCandidate:
        data = self._represented(training.data, self.pretrainer.for_fold(training))
        if data is not training.data:
            training = replace(training, data=data)
        fitted = training.part(self.head)
        return replace(fitted, description=f"{fitted.description} on {self.about}")

    def _represented(self, data: Data, found: Pretrained) -> Data:
        match self.reads, self.pretrainer.input_kind:
            case "untrained", _:
                return _seen_as(data, found.untrained)
            case "embeddings" | "combined", _:
                return _seen_as(data, found.embed, both=self.reads == "combined")
            case "raw", "text":
                if isinstance(data.make_encoder, WithBackbone):
                    data = using_backbone(data, False)
                return replace(data, features=found.design.columns)
            case "raw", kind if kind in RAW_PARTS:
                return _seen_as(data, partial(_flat, found.design.read, RAW_PARTS[kind][1]))
        return data


def applicable(probes: Sequence[Candidate]) -> list[Candidate]:
    """The candidates, less any probe that would only repeat another on this kind of data."""
    return [p for p in probes if not isinstance(p.estimator, Probe) or p.estimator.applies]
