"""How an action is picked. This is the policy that is judged, and that `predict` follows."""

import numpy as np

from advisor_runtime.rl.off_policy.policy import HAND_OVER, Options
from advisor_runtime.utils.arrays import Ints


def greedy(options: Options) -> Ints:
    """The permitted action of the highest Q value. With none, a person decides."""
    q = np.where(options.permitted, options.values, -np.inf)
    return np.where(np.isfinite(q).any(axis=1), q.argmax(axis=1), HAND_OVER)
