"""Label spreading: labels flow along a graph that links each row to those most like it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from scipy import sparse
from sklearn.neighbors import NearestNeighbors

from advisor_runtime.data.dataset import Data, Encoder
from advisor_runtime.model_selection.selection import FittedCandidate
from advisor_runtime.model_selection.training_set import TrainingSet
from advisor_runtime.models.ensemble import WeightedAverage
from advisor_runtime.supervision.plain import PLAIN
from advisor_runtime.supervision.refit import joined
from advisor_runtime.tasks.supervised.task import SupervisedTask
from advisor_runtime.utils.arrays import Floats, Ints

from .challenger import UsesUnlabelled

STEPS = 30
SHARES = [0.25, 0.5, 0.75, 1.0]  # of spreading, in its average with the base
MAX_LABELS = 10_000  # with more labelled rows than this, spreading is slow and adds little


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


class LabelSpreading(UsesUnlabelled):
    """Spreads classes or numbers, a share `alpha` of which flows on at each step.

    The candidate named `base` knows which columns matter, so it has a say.
    """

    def __init__(self, base: str = PLAIN, neighbours: int = 7, alpha: float = 0.9) -> None:
        self.base, self.neighbours, self.alpha = base, neighbours, alpha

    def why_not(self, task: SupervisedTask) -> str | None:
        many = len(task.data) > MAX_LABELS
        return f"Spreading is left out above {MAX_LABELS:,} labelled rows." if many else None

    def fit_with(self, training: TrainingSet, unlabelled: Data) -> FittedCandidate:
        both, base = joined(training.data, unlabelled), training.fitted(self.base)
        encoder = both.encoder("dense")
        index = NearestNeighbors(n_neighbors=self.neighbours, algorithm="brute")
        near = index.fit(encoder.transform(both.table)).kneighbors(return_distance=False)
        links, guess = self.alpha * _links(near), training.objective.guess(training.y)
        parts = [
            _average(_flow(links, training, f.train), near[f.test], guess) for f in training.folds
        ]
        model = Spread(encoder, index, _flow(links, training, np.arange(len(training.y))), guess)
        mixes = [
            training.calibrated(
                WeightedAverage([model, base.model], [share, 1 - share]),
                share * np.concatenate(parts) + (1 - share) * base.out_of_fold,
            )
            for share in SHARES
        ]
        return min(mixes, key=lambda mix: training.loss(mix.out_of_fold))


def _links(near: Ints) -> Any:
    """The graph, made symmetric and scaled by degree as in Zhou and others (2004)."""
    starts = np.arange(0, near.size + 1, near.shape[1])
    links = sparse.csr_array((np.ones(near.size), near.ravel(), starts), (len(near),) * 2)
    links = links + links.T
    scale = sparse.diags_array(links.sum(axis=1) ** -0.5)
    return scale @ links @ scale


def _flow(links: Any, training: TrainingSet, labelled: Ints) -> Floats:
    """For each row: the sum of the labels that reach it, then their total weight."""
    y = training.y[labelled]
    if (classes := training.objective.guess(y).size) > 1:
        y = np.eye(classes)[y.astype(int)]
    values = np.column_stack([y, np.ones(len(y))])
    sources = np.zeros((links.shape[0], values.shape[1]))
    sources[labelled] = values
    reached = sources
    for _ in range(STEPS):
        reached = links @ reached + sources
    return reached


def _average(reached: Floats, near: Ints, guess: Floats) -> Floats:
    """Where hardly any label arrives, the trivial guess takes over."""
    total, doubt = reached[near].sum(axis=1), 0.01
    mean = (total[:, :-1] + doubt * guess) / (total[:, -1:] + doubt)
    return np.asarray(mean.reshape(len(near), *np.shape(guess)))
