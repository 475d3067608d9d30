"""Random subsets, which keep the time of a step from growing with the file."""

import numpy as np

from advisor_runtime.utils.arrays import Ints

from .dataset import Data


def at_most(rows: Ints, count: int, seed: int) -> Ints:
    """A random sample of some positions, in their order."""
    if len(rows) <= count:
        return rows
    return np.sort(np.random.default_rng(seed).choice(rows, count, replace=False))


def sampled(data: Data, count: int, seed: int) -> Data:
    """A random sample of the rows, in their order. With no more than `count`, the same object."""
    return data if len(data) <= count else data.take(at_most(np.arange(len(data)), count, seed))
