"""The density gap: do rows thin out between two groups, or was one crowd cut in two?"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from sklearn.neighbors import NearestNeighbors

from advisor_runtime.utils.arrays import Floats, Ints, Mask

THIN = 0.75  # a gap holds at most this share of the rows at the lower peak beside it
CLEAR = 2  # and is at least this many standard errors deep
EDGES = np.linspace(-0.5, 1.5, 25)  # along a line with one group at 0 and the other at 1
WINDOW = 4  # bins

# Given the points of two groups, places other points on a line from the first to the second.
Line = Callable[[Floats, Floats, Floats], Floats]


def straight(a: Floats, b: Floats, x: Floats) -> Floats:
    """Fisher's direction: the one along which two groups overlap least."""
    within = np.concatenate([a - a.mean(axis=0), b - b.mean(axis=0)])
    spread = within.T @ within + np.eye(x.shape[1])
    return np.asarray(x @ np.linalg.solve(spread, b.mean(axis=0) - a.mean(axis=0)))


def winding(a: Floats, b: Floats, x: Floats) -> Floats:
    """How much further it is to one group than to the other, for groups that curl."""
    to_a, to_b = (NearestNeighbors(n_neighbors=3).fit(side).kneighbors(x)[0] for side in (a, b))
    return np.asarray(to_a[:, -1] - to_b[:, -1])


def rows_between(line: Line, x: Floats, labels: Ints, k: int, seen: Ints, held: Ints) -> Floats:
    """For each pair of groups, count the held rows along a line that the seen rows define."""
    counts = np.zeros((k * (k - 1) // 2, len(EDGES) - 1))
    members = [(x[seen[labels[seen] == g]], x[held[labels[held] == g]]) for g in range(k)]
    for at, ((a, held_a), (b, held_b)) in enumerate(combinations(members, 2)):
        if min(len(a), len(b)) >= 3:
            places = line(a, b, np.concatenate([a, b, held_a, held_b]))
            of_a, of_b, others = np.split(places, [len(a), len(a) + len(b)])
            start, end = np.median(of_a), np.median(of_b)
            counts[at] = np.histogram((others - start) / (end - start or 1), EDGES)[0]
    return counts


@dataclass(frozen=True)
class DensityGaps:
    """The deepest dip between each pair of groups."""

    fullness: Floats  # 0 is empty space, and 1 is no dip at all
    depth: Floats  # in standard errors

    @classmethod
    def among(cls, counts: Floats) -> "DensityGaps":
        """Slide a window along each line, and compare it with the peaks on both sides."""
        rows = sliding_window_view(counts, WINDOW, axis=1).sum(axis=2)
        left, right = (np.maximum.accumulate(rows[:, ::way], axis=1)[:, ::way] for way in (1, -1))
        peak = np.minimum(left, right)
        depth = (peak - rows) / np.sqrt((peak + rows).clip(1))
        depth *= np.abs(EDGES[WINDOW // 2 : -WINDOW // 2] - 0.5) < 0.4  # only between the two
        at = np.arange(len(rows)), depth.argmax(axis=1)
        return cls(np.where(depth[at] > 0, rows[at] / peak[at].clip(1e-9), 1), depth[at])

    @classmethod
    def as_fitted(cls, line: Line, x: Floats, labels: Ints, k: int) -> "DensityGaps":
        """Among the very rows that formed the groups, which flatters them."""
        everyone = np.arange(len(x))
        return cls.among(rows_between(line, x, labels, k, everyone, everyone))

    def apart(self, max_fullness: float = THIN, min_depth: float = CLEAR) -> Mask:
        """Which pairs have a clear gap."""
        return (self.fullness <= max_fullness) & (self.depth >= min_depth)


def join_components(x: Floats, pieces: Ints, count: int) -> Ints:
    """Join the pieces of a mixture that no gap divides, nearest first. Gives each one's group."""
    # A piece with no rows has no place of its own, and goes with the first that has.
    used = np.isin(np.arange(count), pieces)
    group = np.unique(np.where(used, np.arange(count), pieces[0]), return_inverse=True)[1]
    while (k := int(group.max()) + 1) > 1:
        labels = group[pieces]
        pairs = np.array(list(combinations(range(k), 2)))
        pairs = pairs[~DensityGaps.as_fitted(straight, x, labels, k).apart()]
        if not len(pairs):
            break
        centres = np.array([x[labels == g].mean(axis=0) for g in range(k)])
        a, b = pairs[np.linalg.norm(centres[pairs[:, 0]] - centres[pairs[:, 1]], axis=1).argmin()]
        group = np.unique(np.where(group == b, a, group), return_inverse=True)[1]
    return group
