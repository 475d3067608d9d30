"""How much evidence is left once rows count unequally."""

import numpy as np

from advisor_runtime.utils.arrays import Floats


def effective_size(weights: Floats) -> float:
    """Kish's effective sample size.

    >>> effective_size(np.array([3.0, 3.0, 0.0]))
    2.0
    """
    return float(weights.sum() ** 2 / (weights @ weights)) if np.any(weights) else 0.0
