"""The ladder. A model scores every item for some people, from what those people have liked."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
import polars as pl
from implicit.cpu.als import AlternatingLeastSquares  # type: ignore[import-untyped]
from scipy.sparse import csr_matrix
from threadpoolctl import threadpool_limits

from advisor_runtime.columns.reader import as_times
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.parallel import threads

from .interactions import Choices, Index, Settings, liked

ABOUT = {
    "popular": "one list of what most people liked",
    "trending": "one list of what most people liked lately",
    "own_history": "what each person has liked most often, then what is trending",
    "factors_small": "a model of 12 shared tastes (matrix factorisation)",
    "factors": "a model of 64 shared tastes",
    "blend": "an average of the 64 tastes and what is trending",
}
FACTORS = {"factors_small": (12, 5.0), "factors": (64, 30.0)}  # how many, and the penalty
CONFIDENCE = 4.0  # how much more a like counts than an item that was passed over
HALF_LIFE = 0.15  # of a like, as a share of all rows in time order
BLOCK_CELLS = 4_000_000


class Scorer(Protocol):
    """Higher is better."""

    def scores(self, likes: csr_matrix) -> Floats: ...


@dataclass(frozen=True)
class Popular:
    """The same scores for everyone, from 0 to 1."""

    shares: Floats

    def scores(self, likes: csr_matrix) -> Floats:
        return np.tile(self.shares, (likes.shape[0], 1))


@dataclass(frozen=True)
class OwnHistory:
    """For things that are bought again and again."""

    fallback: Popular

    def scores(self, likes: csr_matrix) -> Floats:
        return np.asarray(likes.toarray() + self.fallback.scores(likes))


@dataclass(frozen=True)
class Factors:
    """Implicit-feedback ALS (Hu, Koren and Volinsky). A person's tastes are solved on request."""

    als: Any
    fallback: Popular  # for someone who has liked nothing yet

    def scores(self, likes: csr_matrix) -> Floats:
        tastes = self.als.recalculate_user(np.arange(likes.shape[0]), _confidence(likes))
        scores: Floats = tastes.astype(float) @ self.als.item_factors.T
        scores[likes.getnnz(axis=1) == 0] = self.fallback.shares
        return scores


@dataclass(frozen=True)
class Blend:
    """Tastes know the person and trends know the moment. Each is scaled so that its best is 1."""

    parts: list[Scorer]

    def scores(self, likes: csr_matrix) -> Floats:
        found = (part.scores(likes) for part in self.parts)
        scaled = [scores / scores.max(axis=1, keepdims=True).clip(min=1e-9) for scores in found]
        return np.asarray(np.mean(scaled, axis=0))


def _confidence(likes: csr_matrix) -> csr_matrix:
    weights = likes.astype(np.float32)
    weights.data = 1 + CONFIDENCE * np.log2(1 + weights.data)
    return weights


@dataclass(frozen=True)
class Catalogue:
    """The people and items of some rows, and their choices."""

    users: Index
    items: Index
    choices: Choices
    popular: Popular
    trending: Popular
    settings: Settings

    @classmethod
    def of(cls, table: pl.DataFrame, settings: Settings) -> "Catalogue":
        """Index some rows, and count who liked each item."""
        users, items = (Index.of(table[name]) for name in settings.keys)
        likes, age = table.filter(liked(table, settings)), None
        if time := settings.split.time:
            likes = likes.sort(time, maintain_order=True)
        likes = likes.unique(settings.keys, keep="last", maintain_order=True)
        if time:
            age = 1 - as_times(likes[time]).rank().fill_null(0).to_numpy() / len(likes)
        item = items.find(likes[settings.item])
        ever = np.bincount(item, minlength=len(items)) / len(users)
        lately = np.bincount(item, None if age is None else 0.5 ** (age / HALF_LIFE), len(items))
        choices = Choices.of(table, users, items, settings)
        return cls(users, items, choices, Popular(ever), Popular(lately / len(users)), settings)

    def ladder(self) -> dict[str, "Recommender"]:
        """Fit the rungs that apply, simplest first."""
        rungs: dict[str, Scorer] = {"popular": self.popular}
        if timed := self.settings.split.time:
            rungs["trending"] = self.trending
        if self.settings.repeats:
            rungs["own_history"] = OwnHistory(self.trending)
        rungs |= {name: self._factorise(*size) for name, size in FACTORS.items()}
        if timed:
            rungs["blend"] = Blend([rungs["factors"], self.trending])
        return {name: Recommender(self, scorer) for name, scorer in rungs.items()}

    def _factorise(self, factors: int, penalty: float) -> Factors:
        likes = self.choices.likes
        with threadpool_limits(1, "blas"):  # ALS runs threads of its own
            als = AlternatingLeastSquares(
                factors,
                penalty,
                iterations=12,
                num_threads=threads(likes.nnz),
                random_state=self.settings.seed,
            )
            als.fit(_confidence(likes), show_progress=False)
        return Factors(als, self.trending)


@dataclass(frozen=True)
class Recommender:
    """A fitted model with its catalogue."""

    catalogue: Catalogue
    scorer: Scorer

    def blocks(self, people: Choices) -> Iterator[tuple[int, Floats, Ints]]:
        """For a block of people at a time: its start, all its scores, and its top items.

        Places that no item is left for hold -1.
        """
        settings, count = self.catalogue.settings, len(self.catalogue.items)
        top, step = min(settings.top, count), max(1, BLOCK_CELLS // count)
        for start in range(0, people.likes.shape[0], step):
            scores = self.scorer.scores(people.likes[start : start + step])
            offered = scores - 1e-12 * np.arange(count)  # so that ties fall the same way each time
            if not settings.repeats:
                offered[people.had[start : start + step].nonzero()] = -np.inf
            best = np.argpartition(-offered, top - 1, axis=1)[:, :top]
            best = np.take_along_axis(best, np.take_along_axis(-offered, best, 1).argsort(1), 1)
            yield start, scores, np.where(np.take_along_axis(offered, best, 1) > -np.inf, best, -1)

    def judge(self, table: pl.DataFrame) -> tuple[Floats, np.ndarray]:
        """Each row's score, and whether its item is among its person's top ones."""
        known = self.catalogue
        users, line = np.unique(known.users.find(table[known.settings.user]), return_inverse=True)
        item = known.items.find(table[known.settings.item])
        found, suggested = np.zeros(len(table)), np.zeros(len(table), dtype=bool)
        for start, scores, best in self.blocks(known.choices[users]):
            rows = np.flatnonzero((line >= start) & (line < start + len(scores)) & (item >= 0))
            found[rows] = scores[line[rows] - start, item[rows]]
            suggested[rows] = (best[line[rows] - start] == item[rows, None]).any(axis=1)
        return found, suggested

    def predict(self, table: pl.DataFrame) -> Floats:
        """Each row's score. An item that is new gets 0, as one that nobody liked does."""
        return self.judge(table)[0]
