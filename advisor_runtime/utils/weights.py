"""Rows that count unequally: how much evidence is left, and equal rows to stand in for them."""

import numpy as np

from .arrays import Floats, Ints


def effective_size(weights: Floats) -> float:
    """Kish's effective sample size.

    >>> effective_size(np.array([3.0, 3.0, 0.0]))
    2.0
    """
    return float(weights.sum() ** 2 / (weights @ weights)) if np.any(weights) else 0.0


def thinned(weights: Floats) -> Ints:
    """A simple random sample of the population: each row stays with a chance of its weight."""
    return np.flatnonzero(np.random.default_rng(0).random(len(weights)) * weights.max() < weights)


def repeated(weights: Floats, y: Floats) -> Ints:
    """As many rows again, each repeated by its weight. Rounding is spread evenly along `y`.

    >>> repeated(np.array([3.0, 0.0, 1.0, 0.0]), np.arange(4.0)).tolist()
    [0, 0, 0, 2]
    """
    order = np.argsort(y.reshape(len(y), -1).sum(axis=1), kind="stable")
    ends = np.round(weights[order].cumsum() / weights.mean()).astype(np.int64)
    return np.sort(np.repeat(order, np.diff(ends, prepend=0)))
