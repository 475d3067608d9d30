"""How an action is picked, by `predict` and in live use by `explore`."""

import numpy as np

from advisor_runtime.rl.off_policy.policy import Options
from advisor_runtime.utils.arrays import Floats, Ints


def greedy(options: Options) -> Ints:
    """The permitted action of the highest expected reward. This is the policy that is judged."""
    return np.asarray(np.where(options.permitted, options.values, -np.inf).argmax(axis=1))


def exploration(best: Ints, actions: int, epsilon: float) -> Floats:
    """Epsilon-greedy: each action's probability in each case. `explore` draws one and logs it."""
    return np.asarray(epsilon / actions + (1 - epsilon) * np.eye(actions)[best])
