"""Memorisation, by distance to the closest record.

A generator that does not copy comes as close to real examples that it never saw.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from advisor_runtime.metrics.metric import Score
from advisor_runtime.utils.arrays import Floats, Ints

NEAR = 0.5  # a near copy is this much closer to someone than anyone else is


@dataclass(frozen=True)
class CopyLimits:
    """When a generator counts as copying. Any fitted model leans a little to its training rows."""

    near_copies: float = 0.01  # the share of the output that is allowed, beyond what chance gives
    lean: float = 0.5  # and this much of what chance gives again
    pull: float = 0.25  # 0 if training examples are no more often the nearest, and 1 if always
    standard_errors: float = 3  # by which a limit must be passed


@dataclass(frozen=True)
class Excess:
    """A share of the output that is tied to training examples, and the share that chance gives."""

    found: float
    expected: float
    noise: float

    def beyond(self, allowed: float, standard_errors: float) -> bool:
        """Whether the excess is clearly more than is allowed."""
        return self.found - self.expected - standard_errors * self.noise > allowed

    @property
    def score(self) -> Score:
        """The excess, with its interval."""
        value = self.found - self.expected
        return Score(value, "lower", value - 1.96 * self.noise, value + 1.96 * self.noise)


@dataclass(frozen=True)
class Copying:
    """How the made-up examples lie among the real ones."""

    exact: Excess
    near: Excess  # includes the exact
    pull: Excess  # whose nearest real example, however far, is a training one
    nearest: Ints  # for each made-up example
    distances: Floats
    apart: NDArray[np.bool_]  # those that are no near copy of any real example

    def exceeds(self, limits: CopyLimits) -> bool:
        """The verdict."""
        allowed, sure = (
            limits.near_copies + limits.lean * self.near.expected,
            limits.standard_errors,
        )
        return self.near.beyond(allowed, sure) or self.pull.beyond(limits.pull, sure)


def look_for_copies(made: Floats, real: Floats, seen: NDArray[np.bool_], people: Ints) -> Copying:
    """Tie each made-up example to its nearest real one, and compare those seen with the rest."""
    # Of equally near examples the first wins, so their order must not favour the training ones.
    order = np.random.default_rng(0).permutation(len(real))
    found, distances = nearest(made, real[order])
    found = order[found]
    hit, back = np.unique(found, return_inverse=True)
    room = nearest(real[hit], real, (people[hit], people))[1]
    # An outlier has room that any generator may stray into, so none gets more than is usual.
    usual = np.median(room[room > 0]) if room.any() else 0
    reach = NEAR * np.minimum(room, usual)[back]
    plain = bool(pl.DataFrame(real).is_duplicated().sum() > 0.05 * len(real))

    def excess(tied: NDArray[np.bool_], pooled: bool) -> Excess:
        ties = np.bincount(found, tied, len(real)).astype(np.float64)
        return _excess(ties, len(made), seen, people, pooled)

    anywhere = np.ones(len(made), dtype=bool)
    exact, near = excess(distances == 0, plain), excess(distances < reach, plain)
    return Copying(exact, near, excess(anywhere, True), found, distances, distances > NEAR * usual)


def _excess(ties: Floats, made: int, seen: NDArray[np.bool_], people: Ints, pooled: bool) -> Excess:
    """Had the generator seen nobody, the people on both sides would draw as many ties each.

    The noise comes from unseen people alone, so that many copies of a few people still show.
    Where chance itself can heap ties on a few, as when rows recur, it is `pooled` from everyone.
    """
    person = np.unique(people, return_inverse=True)[1]
    each, trained = np.bincount(person, ties), np.bincount(person, seen) > 0
    odds = trained.sum() / (~trained).sum()
    spread = (each if pooled else each[~trained]).var() + 1 / (~trained).sum()
    noise = np.sqrt(spread * trained.sum() * (1 + odds))
    found, expected = each[trained].sum(), odds * each[~trained].sum()
    return Excess(float(found / made), float(expected / made), float(noise / made))


def nearest(
    points: Floats, among: Floats, owners: tuple[Ints, Ints] | None = None
) -> tuple[Ints, Floats]:
    """Each point's nearest neighbour, and how far it is. With `owners`, it must be another's."""
    lengths = np.einsum("ij,ij->i", among, among) / 2
    found = []
    for at in np.array_split(np.arange(len(points)), len(points) * len(among) // 5_000_000 + 1):
        far = lengths - points[at] @ among.T
        if owners:
            far[owners[0][at, None] == owners[1]] = np.inf
        found.append(far.argmin(axis=1))
    best = np.concatenate(found)
    return best, np.linalg.norm(points - among[best], axis=1)
