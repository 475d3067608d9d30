"""The interface of a recommendation candidate, and the likes that it is fitted on."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import polars as pl
from scipy.sparse import csr_matrix
from sklearn.base import BaseEstimator, clone

from advisor_runtime.columns.offsets import instants
from advisor_runtime.columns.reader import times_in
from advisor_runtime.model_selection.candidate import Candidate
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.blame import OwnerError
from advisor_runtime.utils.errors import InputError, listed

from .interactions import Catalogue, Settings, liked
from .recommender import Recommender, Scorer

HALF_LIFE = 0.15  # of a like, as a share of all likes in time order


class ItemScorer(BaseEstimator, ABC):  # type: ignore[misc]
    """An estimator that scores every item for some people, from what those people have liked."""

    needs_history: ClassVar[bool] = True  # so someone with no likes gets what is trending

    @abstractmethod
    def fit(self, training: "TrainingLikes") -> object:
        """Learn, most often from `training.likes`."""

    @abstractmethod
    def scores(self, likes: csr_matrix) -> Floats:
        """A score in each cell of some people's likes; higher is better. They may be new people."""

    def applies(self, settings: Settings, library: Mapping[str, Candidate]) -> bool:
        """False to stay out of a comparison to which it could add nothing."""
        return True


def item_scorer(candidate: Candidate) -> ItemScorer:
    """A candidate's estimator, if it is of the kind that this task can fit."""
    if not isinstance(candidate.estimator, ItemScorer):
        raise OwnerError(
            f"{candidate.place}: {type(candidate.estimator).__name__} does not score items. Wrap a "
            "decomposition, as in Reconstruction(TruncatedSVD(20)), or subclass ItemScorer."
        )
    return candidate.estimator


@dataclass(frozen=True)
class ColdStart:
    """A model, and the scores for someone who has liked nothing yet."""

    scorer: Scorer
    fallback: Floats

    def scores(self, likes: csr_matrix) -> Floats:
        scores = np.asarray(self.scorer.scores(likes), dtype=float)
        return np.where(likes.getnnz(axis=1)[:, None] > 0, scores, self.fallback)


class TrainingLikes:
    """All that a candidate may see. `tuned` holds, by name, the estimators that tuning chose."""

    def __init__(
        self,
        table: pl.DataFrame,
        settings: Settings,
        library: Mapping[str, Candidate],
        tuned: Mapping[str, ItemScorer],
    ) -> None:
        self.catalogue, self.settings = Catalogue.of(table, settings), settings
        self.library, self.tuned = library, dict(tuned)
        self._fitted: dict[str, Scorer] = {}
        likes, time = table.filter(liked(table, settings)), settings.split.time
        if time:
            likes = likes.sort(instants(likes, time), maintain_order=True)
        likes = likes.unique(settings.keys, keep="last", maintain_order=True)
        self._items, self._ages = (
            self.catalogue.items.find(likes[settings.item]),
            np.zeros(len(likes)),
        )
        if time:
            self._ages = 1 - times_in(likes, time).rank().fill_null(0).to_numpy() / len(likes)

    @property
    def likes(self) -> csr_matrix:
        """How often each person (a row) liked each item (a column), in a copy to use at will."""
        return self.catalogue.choices.likes.copy()

    def popularity(self, half_life: float = np.inf) -> Floats:
        """The share of people who liked each item. With a `half_life`, old likes count for less."""
        counts = np.bincount(
            self._items, 0.5 ** (self._ages / half_life), len(self.catalogue.items)
        )
        return counts / len(self.catalogue.users)

    def attempt(self, estimator: ItemScorer) -> Scorer:
        """Fit a copy of an estimator."""
        scorer: ItemScorer = clone(estimator)
        scorer.fit(self)
        return ColdStart(scorer, self.popularity(HALF_LIFE)) if scorer.needs_history else scorer

    def keep(self, name: str, estimator: ItemScorer, fitted: Scorer) -> None:
        """Make an attempt the one that others build on."""
        self.tuned[name], self._fitted[name] = estimator, fitted

    def fitted(self, name: str) -> Scorer:
        """Fit the candidate of some name, only once."""
        if name not in self.library:
            raise InputError(
                f'There is no candidate "{name}" to build on. Add it to models.py, or name one of '
                f"{listed(self.library)}."
            )
        if name not in self._fitted:
            candidate = self.library[name]
            item_scorer(candidate)
            with candidate.blamed():
                estimator = self.tuned.get(name) or candidate.unfitted(self.settings.seed)
                self._fitted[name] = self.attempt(estimator)
        return self._fitted[name]

    def recommender(self, name: str) -> Recommender:
        """That candidate with its catalogue."""
        return Recommender(self.catalogue, self.fitted(name))
