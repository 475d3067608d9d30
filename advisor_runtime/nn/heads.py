"""A network's body with a head for the target, and the loss that suits that target."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from advisor_runtime.data.dataset import Data, Encoder
from advisor_runtime.explanation.attribution import Attributor
from advisor_runtime.explanation.models import Against
from advisor_runtime.features.table import ColumnEncoder
from advisor_runtime.features.vectors import spread_of
from advisor_runtime.model_selection.objective import Objective
from advisor_runtime.model_selection.training_set import TrainingSet
from advisor_runtime.utils.arrays import Floats, Ints

from .design import Design, Read
from .integrated_gradients import integrated_gradients
from .loop import apply, tensor, turn

CHUNK = 4_096  # rows read at once when predicting
PROBE_PENALTY = 30.0


@dataclass(frozen=True)
class Target:
    """How a network's outputs stand for the target. A number is learned on a scale of 1."""

    kind: str  # binary, multiclass, regression or poisson
    outputs: int
    middle: float
    spread: float

    @classmethod
    def of(cls, objective: Objective, y: Floats) -> "Target":
        """For a supervised task's objective."""
        kind, outputs = objective.kind, objective.guess(y).size
        return cls(kind, outputs, float(y.mean()), float(y.std()) or 1.0)

    def scaled(self, y: Any) -> Any:
        """The target as the network learns it."""
        if self.kind == "regression":
            return (y - self.middle) / self.spread
        return y / self.middle if self.kind == "poisson" else y

    def loss(self, raw: Tensor, y: Tensor) -> Tensor:
        """The mean loss of a batch."""
        match self.kind:
            case "multiclass":
                return functional.cross_entropy(raw, y.long())
            case "binary":
                return functional.binary_cross_entropy_with_logits(raw[:, 0], y)
            case "poisson":
                return functional.poisson_nll_loss(raw[:, 0].clamp(max=20), self.scaled(y))
        return functional.mse_loss(raw[:, 0], self.scaled(y))

    def predicted(self, raw: Tensor) -> Tensor:
        """Probabilities, or numbers on the target's own scale."""
        match self.kind:
            case "multiclass":
                return raw.softmax(dim=1)
            case "binary":
                return raw[:, 0].sigmoid()
            case "poisson":
                return self.middle * raw[:, 0].clamp(max=20).exp()
        return self.middle + self.spread * raw[:, 0]


@dataclass(frozen=True)
class Feed:
    """Reads rows for a network: an array for its body, and the other features for its head."""

    features: list[str]
    read: Read
    others: Encoder | None

    @classmethod
    def of(cls, design: Design, data: Data) -> "Feed":
        """Fit the encoding of the other features on these rows."""
        rest = [name for name in data.features if name not in design.columns]
        others = replace(data, features=rest).encoder("dense") if rest else None
        return cls(data.features, design.read, others)

    def __call__(self, rows: pl.DataFrame) -> tuple[NDArray[Any], Floats]:
        others = self.others.transform(rows) if self.others else np.empty((len(rows), 0))
        return self.read(rows.select(self.features)), others.clip(-6, 6)


class Headed(nn.Module):
    """The head starts at zero, which is the trivial guess."""

    def __init__(self, body: nn.Module, width: int, outputs: int) -> None:
        super().__init__()
        self.body, self.head = body, nn.Linear(width, outputs)
        nn.init.zeros_(self.head.weight)
        nn.init.zeros_(self.head.bias)

    def forward(self, x: Tensor, others: Tensor) -> Tensor:
        raw: Tensor = self.head(torch.cat([self.body(x), others], dim=1))
        return raw


@dataclass(frozen=True)
class Network:
    """A trained network behind its feed."""

    feed: Feed
    net: Headed
    target: Target
    batch: int

    def predict(self, table: pl.DataFrame) -> Floats:
        return np.concatenate([self._chunk(rows) for rows in table.iter_slices(CHUNK)], dtype=float)

    def attributor(self, against: Against) -> Attributor:
        encoder = getattr(self.feed.read, "__self__", None)
        if isinstance(encoder, ColumnEncoder) and not self.feed.others:
            return integrated_gradients(self, encoder, against.background)
        return against.black_box(self)

    def _chunk(self, rows: pl.DataFrame) -> NDArray[np.float32]:
        x, others = self.feed(rows)

        def step(net: Headed, at: Ints) -> Tensor:
            return self.target.predicted(net(tensor(x[at]), tensor(others[at])))

        return apply(self.net, step, len(rows), 2 * self.batch)


def linear_probe(training: TrainingSet, design: Design, rows: Ints) -> Network:
    """A pretrained network before any tuning: a head, fitted to some rows' frozen vectors."""
    assert design.describe
    data, objective = training.data, training.objective
    feed = replace(Feed.of(design, data), read=design.describe)
    x, target = np.column_stack(feed(data.table[rows])), Target.of(objective, training.y)
    mean, spread = x.mean(axis=0), spread_of(x)
    y = target.scaled(training.y[rows])
    linear = objective.fit(objective.linear(PROBE_PENALTY), (x - mean) / spread, y)
    weights = np.atleast_2d(linear.coef_) / spread
    with turn():
        net = Headed(nn.Identity(), x.shape[1], target.outputs)
    # A class that these rows lack keeps a low score, and two classes share one row of weights.
    classes = linear.classes_.astype(int)[-len(weights) :] if target.outputs > 1 else [0]
    net.head.bias.data.fill_(-10.0 * (len(weights) > 1))
    net.head.weight.data[classes] = tensor(weights).cpu()
    net.head.bias.data[classes] = tensor(linear.intercept_ - weights @ mean).cpu()
    return Network(feed, net, target, CHUNK)
