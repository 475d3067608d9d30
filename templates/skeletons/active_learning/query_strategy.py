"""The query strategy: which rows `label` asks for next."""

import numpy as np

from advisor_runtime.models.linear import LogisticRidge
from advisor_runtime.supervision.active_learning.query_strategy import Pool, k_center_greedy
from advisor_runtime.supervision.active_learning.settings import Settings
from advisor_runtime.utils.arrays import Floats, Ints

SHORTLIST = 3  # times the size of a batch; at 1, uncertainty alone decides


def margin(probabilities: Floats) -> Floats:
    """How far each row's likeliest class leads the next. The smaller, the closer the call."""
    ranked = np.sort(probabilities, axis=1)
    return ranked[:, -1] - ranked[:, -2]


def query(pool: Pool, settings: Settings) -> Ints:
    """Uncertainty sampling, then k-center greedy for diversity, since near-copies teach once.

    Return up to `batch_size` positions in `pool.unlabelled`. Until the labels outside the test set
    differ, and under `strategy: random`, a batch is drawn at random and this is not called.
    """
    labelled, unlabelled = pool.encoded("onehot")
    if settings.quantity:  # a number has no close calls, so the rows stay shuffled
        order = np.arange(len(pool.unlabelled))
    else:
        model = LogisticRidge(alpha=3).fit(labelled, pool.y)
        order = np.argsort(margin(model.predict_proba(unlabelled)), kind="stable")
    shortlist = order[: SHORTLIST * settings.batch_size]
    return shortlist[k_center_greedy(unlabelled[shortlist], labelled, settings.batch_size)]
