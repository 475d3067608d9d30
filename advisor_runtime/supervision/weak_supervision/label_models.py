"""From several votes on each row to one chance for each class."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse
from scipy.special import softmax

from advisor_runtime.utils.arrays import Floats, Ints

PRIOR_VOTES = 5  # a source is taken to be typical, with the weight of this many votes
MAX_ROUNDS = 200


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


@dataclass(frozen=True)
class Majority:
    """Every vote counts the same. One more vote, shared out as all were, settles ties."""

    shares: Floats

    @classmethod
    def fit(cls, votes: Votes) -> Self:
        """Learn how common each class is."""
        totals = votes.counts.sum(axis=0) + 1
        return cls(totals / totals.sum())

    def chances(self, votes: Votes) -> Floats:
        """The share of each row's votes that each class got."""
        counts = votes.counts + self.shares
        return np.asarray(counts / counts.sum(axis=1, keepdims=True))


@dataclass(frozen=True)
class DawidSkene:
    """Each source has its own chance of each vote given the truth, learned from agreement alone."""

    start: Floats  # log-chances before any vote
    evidence: Floats  # what each pair of source and vote adds to them

    @classmethod
    def fit(cls, votes: Votes, silence_counts: bool) -> Self:
        """Expectation-maximisation from the majority vote.

        A rule's silence says something about a row. That a rater never saw it does not.
        """
        chances = Majority.fit(votes).chances(votes)
        for _ in range(MAX_ROUNDS):
            model = cls._given(votes, chances, silence_counts)
            before, chances = chances, model.chances(votes)
            if np.abs(chances - before).max(initial=0) < 1e-4:
                break
        return model

    @classmethod
    def _given(cls, votes: Votes, chances: Floats, silence_counts: bool) -> Self:
        _, sources, classes = votes.shape
        seen = (votes.matrix.T @ chances).reshape(sources, classes, classes)  # source, vote, truth
        totals = chances.sum(axis=0)
        start = np.log((totals + 1) / (totals + 1).sum())
        if silence_counts:
            usual = (seen.sum(axis=2, keepdims=True) + 0.1) / (len(chances) + classes)
            spoken = (seen + PRIOR_VOTES * usual) / (totals + PRIOR_VOTES)
            silent = np.log((1 - spoken.sum(axis=1, keepdims=True)).clip(1e-3))
            start, evidence = start + silent.sum(axis=(0, 1)), np.log(spoken) - silent
        else:
            pooled = seen.sum(axis=0) + 1
            seen = seen + PRIOR_VOTES * pooled / pooled.sum(axis=0)
            evidence = np.log(seen / seen.sum(axis=1, keepdims=True))
        return cls(start, evidence.reshape(-1, classes))

    def chances(self, votes: Votes) -> Floats:
        """The chance of each class, if sources err independently."""
        return np.asarray(softmax(self.start + votes.matrix @ self.evidence, axis=1))


Combiner = Majority | DawidSkene
