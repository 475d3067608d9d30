"""Label spreading: labels flow along a graph that links each row to those most like it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from scipy import sparse
from sklearn.neighbors import NearestNeighbors

from advisor_runtime.data.dataset import Data, Encoder
from advisor_runtime.model_selection.selection import Model
from advisor_runtime.supervision.contest import Entry
from advisor_runtime.supervision.refit import joined, kind_of
from advisor_runtime.tasks.supervised.models import Blend, TrainingSet
from advisor_runtime.utils.arrays import Floats, Ints

NEIGHBOURS = 7
ONWARD = 0.9  # the share of a label that flows on at each step
STEPS = 30
SHARES = [0.25, 0.5, 0.75, 1.0]  # of spreading, in its average with the plain model


@dataclass(frozen=True)
class Spread:
    """A new row takes the labels that reached its neighbours. This holds the encoded rows."""

    encoder: Encoder
    index: Any
    reached: Floats
    guess: Floats

    def predict(self, table: pl.DataFrame) -> Floats:
        near = self.index.kneighbors(self.encoder.transform(table), return_distance=False)
        return _average(self.reached, near, self.guess)


def spread(entry: Entry, extra: Data) -> tuple[Model, Floats]:
    """Spread classes or numbers. The plain model knows which columns matter, so it has a say."""
    t = entry.training
    both = joined(t.data, extra)
    encoder = both.encoder("dense")
    x = encoder.transform(both.table)
    index = NearestNeighbors(n_neighbors=NEIGHBOURS, algorithm="brute").fit(x)
    near = index.kneighbors(return_distance=False)
    links, guess = _links(near), t.objective.guess(t.y)
    inner = np.concatenate(
        [_average(_flow(links, t, fold.train), near[fold.test], guess) for fold in t.folds]
    )
    model = Spread(encoder, index, _flow(links, t, np.arange(len(t.y))), guess)

    def calibrated_loss(share: float) -> float:
        return t.loss(t.objective.calibration(t.inner_y, mixes[share])(mixes[share]))

    mixes = {share: share * inner + (1 - share) * entry.plain.inner for share in SHARES}
    share = min(mixes, key=calibrated_loss)
    return Blend(model, entry.plain.model, share), mixes[share]


def _links(near: Ints) -> Any:
    """The graph, made symmetric and scaled by degree as in Zhou and others (2004)."""
    starts = np.arange(0, near.size + 1, near.shape[1])
    links = sparse.csr_array((np.ones(near.size), near.ravel(), starts), (len(near),) * 2)
    links = links + links.T
    scale = sparse.diags_array(links.sum(axis=1) ** -0.5)
    return scale @ links @ scale


def _flow(links: Any, t: TrainingSet, labelled: Ints) -> Floats:
    """For each row: the sum of the labels that reach it, then their total weight."""
    y = t.y[labelled]
    if kind_of(t) == "multiclass":
        y = np.eye(t.objective.boosting["num_class"])[y.astype(int)]
    values = np.column_stack([y, np.ones(len(y))])
    sources = np.zeros((links.shape[0], values.shape[1]))
    sources[labelled] = values
    reached = sources
    for _ in range(STEPS):
        reached = ONWARD * (links @ reached) + sources
    return reached


def _average(reached: Floats, near: Ints, guess: Floats) -> Floats:
    """Where hardly any label arrives, the trivial guess takes over."""
    total, doubt = reached[near].sum(axis=1), 0.01
    mean = (total[:, :-1] + doubt * guess) / (total[:, -1:] + doubt)
    return np.asarray(mean.reshape(len(near), *np.shape(guess)))
