"""Label models: from several votes on each row to a probability for each class."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse
from scipy.special import softmax
from sklearn.base import BaseEstimator

from advisor_runtime.utils.arrays import Floats, Ints


@dataclass(frozen=True)
class Votes:
    """Three arrays with an entry for each vote: its row, who gave it, and its class."""

    row: Ints
    source: Ints
    choice: Ints
    shape: tuple[int, int, int]  # how many rows, sources and classes there are

    @cached_property
    def matrix(self) -> sparse.csr_array:
        """A row for each row, and a column for each pair of source and class."""
        rows, sources, classes = self.shape
        cells = self.row, self.source * classes + self.choice
        return sparse.csr_array((np.ones(len(self.row)), cells), (rows, sources * classes))

    @cached_property
    def counts(self) -> Floats:
        """The votes for each class, in each row."""
        rows, _, classes = self.shape
        counts = np.bincount(self.row * classes + self.choice, minlength=rows * classes)
        return counts.reshape(rows, classes).astype(float)

    @property
    def label_matrix(self) -> Ints:
        """The class that each source gave each row, or -1 where it abstained, as in Snorkel."""
        matrix = np.full(self.shape[:2], -1)
        matrix[self.row, self.source] = self.choice
        return matrix


class LabelModel(BaseEstimator, ABC):  # type: ignore[misc]
    """Learns how far to trust each source, from the votes alone."""

    @abstractmethod
    def fit(self, votes: Votes) -> Self:
        """Learn from the votes on some rows."""

    @abstractmethod
    def predict_proba(self, votes: Votes) -> Floats:
        """A probability for each row and class, for rows with no vote too."""


class MajorityVote(LabelModel):
    """Every vote counts the same. One more vote, shared out as all were, settles ties."""

    def fit(self, votes: Votes) -> Self:
        totals = votes.counts.sum(axis=0) + 1
        self.shares_ = totals / totals.sum()
        return self

    def predict_proba(self, votes: Votes) -> Floats:
        counts = votes.counts + self.shares_
        return np.asarray(counts / counts.sum(axis=1, keepdims=True))


class DawidSkene(LabelModel):
    """Dawid-Skene: a confusion matrix for each source, by expectation-maximisation.

    Sources are taken to err independently, and to be typical with the weight of `prior_votes`.
    """

    def __init__(
        self, abstentions_count: bool = False, prior_votes: float = 5, max_rounds: int = 200
    ) -> None:
        self.abstentions_count = abstentions_count
        self.prior_votes, self.max_rounds = prior_votes, max_rounds

    def fit(self, votes: Votes) -> Self:
        posterior = MajorityVote().fit(votes).predict_proba(votes)
        for _ in range(self.max_rounds):
            self.start_, self.evidence_ = self._maximised(votes, posterior)
            before, posterior = posterior, self.predict_proba(votes)
            if np.abs(posterior - before).max(initial=0) < 1e-4:
                break
        return self

    def _maximised(self, votes: Votes, posterior: Floats) -> tuple[Floats, Floats]:
        """The log-probabilities before any vote, and what each pair of source and vote adds."""
        (_, sources, classes), prior = votes.shape, self.prior_votes
        seen = (votes.matrix.T @ posterior).reshape(sources, classes, -1)  # source, vote, truth
        totals = posterior.sum(axis=0)
        start = np.log((totals + 1) / (totals + 1).sum())
        if self.abstentions_count:
            usual = (seen.sum(axis=2, keepdims=True) + 0.1) / (len(posterior) + classes)
            spoken = (seen + prior * usual) / (totals + prior)
            silent = np.log((1 - spoken.sum(axis=1, keepdims=True)).clip(1e-3))
            start, evidence = start + silent.sum(axis=(0, 1)), np.log(spoken) - silent
        else:
            pooled = seen.sum(axis=0) + 1
            seen = seen + prior * pooled / pooled.sum(axis=0)
            evidence = np.log(seen / seen.sum(axis=1, keepdims=True))
        return start, evidence.reshape(-1, classes)

    def predict_proba(self, votes: Votes) -> Floats:
        return np.asarray(softmax(self.start_ + votes.matrix @ self.evidence_, axis=1))
