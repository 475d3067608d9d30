"""Collaborative filtering by matrix factorisation, and the popularity baselines."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
from implicit.cpu.als import AlternatingLeastSquares  # type: ignore[import-untyped]
from scipy.sparse import csr_matrix
from sklearn.base import clone
from threadpoolctl import threadpool_limits

from advisor_runtime.model_selection.candidate import Candidate
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.parallel import threads

from .interactions import Settings
from .training_set import HALF_LIFE, ItemScorer, TrainingLikes, item_scorer


class MostPopular(ItemScorer):
    """The same scores for everyone: the share of people who liked each item."""

    needs_history = False

    def fit(self, training: TrainingLikes) -> Self:
        self.shares_ = training.popularity()
        return self

    def scores(self, likes: csr_matrix) -> Floats:
        return np.tile(self.shares_, (likes.shape[0], 1))


class Trending(MostPopular):
    """Popularity with exponential decay. `half_life` is a share of all likes, in time order."""

    def __init__(self, half_life: float = HALF_LIFE) -> None:
        self.half_life = half_life

    def fit(self, training: TrainingLikes) -> Self:
        self.shares_ = training.popularity(self.half_life)
        return self

    def applies(self, settings: Settings, library: Mapping[str, Candidate]) -> bool:
        return bool(settings.split.time)


class OwnHistory(Trending):
    """For things that are bought again and again: a person's own likes, then what is trending."""

    def scores(self, likes: csr_matrix) -> Floats:
        return np.asarray(likes.toarray() + super().scores(likes))

    def applies(self, settings: Settings, library: Mapping[str, Candidate]) -> bool:
        return bool(settings.repeats)


class ImplicitALS(ItemScorer):
    """Alternating least squares for implicit feedback (Hu, Koren and Volinsky).

    `confidence` is how much more a like counts than an item that was passed over. A person's
    factors are solved on request, so new likes and new people need no refit.
    """

    def __init__(
        self,
        factors: int = 64,
        regularization: float = 30.0,
        confidence: float = 4.0,
        iterations: int = 12,
        random_state: int | None = None,
    ) -> None:
        self.factors, self.regularization, self.confidence = factors, regularization, confidence
        self.iterations, self.random_state = iterations, random_state

    def fit(self, training: TrainingLikes) -> Self:
        weights = self._weights(training.likes)
        with threadpool_limits(1, "blas"):  # ALS runs threads of its own
            self.als_ = AlternatingLeastSquares(
                self.factors,
                self.regularization,
                iterations=self.iterations,
                num_threads=threads(weights.nnz),
                random_state=self.random_state,
            )
            self.als_.fit(weights, show_progress=False)
        return self

    def scores(self, likes: csr_matrix) -> Floats:
        factors = self.als_.recalculate_user(np.arange(likes.shape[0]), self._weights(likes))
        return np.asarray(factors.astype(float) @ self.als_.item_factors.T)

    def _weights(self, likes: csr_matrix) -> csr_matrix:
        weights = likes.astype(np.float32)
        weights.data = 1 + self.confidence * np.log2(1 + weights.data)
        return weights


class Reconstruction(ItemScorer):
    """A scikit-learn decomposition of who liked what, such as NMF or TruncatedSVD (PureSVD)."""

    def __init__(self, decomposition: Any) -> None:
        self.decomposition = decomposition

    def fit(self, training: TrainingLikes) -> Self:
        self.decomposition_ = clone(self.decomposition).fit(training.likes.sign().astype(float))
        return self

    def scores(self, likes: csr_matrix) -> Floats:
        factors = self.decomposition_.transform(likes.sign().astype(float))
        return np.asarray(self.decomposition_.inverse_transform(factors))


class ScoreAverage(ItemScorer):
    """The mean of the candidates that it names, each scaled so that a person's best item is 1."""

    needs_history = False

    def __init__(self, of: Sequence[str]) -> None:
        self.of = of

    def fit(self, training: TrainingLikes) -> Self:
        self.parts_ = [training.fitted(name) for name in self.of]
        return self

    def scores(self, likes: csr_matrix) -> Floats:
        found = (part.scores(likes) for part in self.parts_)
        scaled = [scores / scores.max(axis=1, keepdims=True).clip(min=1e-9) for scores in found]
        return np.asarray(np.mean(scaled, axis=0))

    def applies(self, settings: Settings, library: Mapping[str, Candidate]) -> bool:
        parts = (item_scorer(library[name]) for name in self.of if name in library)
        return all(part.applies(settings, library) for part in parts)
