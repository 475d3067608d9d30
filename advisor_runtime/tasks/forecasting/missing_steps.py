"""What a step with no row means, judged from the values that have one."""

from typing import Literal

import numpy as np

from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import UnclearError

Missing = Literal["unknown", "zero"]
MANY_GAPS = 0.05  # of the steps; fewer cannot move a forecast much either way


def infer_missing(name: str, values: Floats, series: Ints, gaps: Ints) -> Missing | None:
    """`gaps` counts the missing steps of each series. With none there is nothing to judge by.

    A log of sales has no zeros, and about as many gaps as its ones and twos imply. Amounts that
    come near 0 and never reach it may be such a log or not, so they are asked about.
    """
    if not gaps.any():
        return None
    if values.min() <= 0:
        return "unknown"
    ones, twos, missing = (values == 1).sum(), (values == 2).sum(), gaps.sum()
    implied = ones * (ones - 1) / (2 * (twos + 1))  # Chao's estimate of the unseen zeros
    expected = missing / 5 <= implied and (implied <= 5 * missing or ones == len(values))
    if expected and not (values % 1).any():
        return "zero"
    counts = np.bincount(series)
    means = np.bincount(series, values) / counts
    spread = np.sqrt(np.bincount(series, (values - means[series]) ** 2) / counts)
    changes = np.abs(np.diff(values)) * (np.diff(series) == 0)
    erratic = np.bincount(series[1:], changes, len(counts)) / counts > 0.35 * means
    if gaps[erratic & (spread > 0.35 * means)].sum() > MANY_GAPS * (missing + len(values)):
        raise UnclearError(
            f"{missing:,} steps have no {name}, and no row holds a 0. Is a step with no row a "
            "zero, as in a log of sales, or was nothing recorded?",
            "missing_steps",
            ["zero", "unknown"],
        )
    return "unknown"
