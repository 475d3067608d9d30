"""Rows needed to fit a prediction model, after Riley and others (doi.org/10.1136/bmj.m441).

The formulas are for regression models, so they are a lower bound for boosted trees.
"""

import math

SHRINKAGE = 0.9


def _for_shrinkage(parameters: int, r2: float, shrinkage: float) -> float:
    return parameters / ((shrinkage - 1) * math.log(1 - r2 / shrinkage))


def _against_overfitting(parameters: int, r2: float, most: float) -> float:
    optimism = r2 / (r2 + 0.05 * most)
    return max(_for_shrinkage(parameters, r2, s) for s in (max(SHRINKAGE, r2 + 0.01), optimism))


def rows_for_binary(parameters: int, r2: float, share: float) -> int:
    """Rows for a yes/no outcome, given its share of yeses and the expected Cox-Snell R².

    >>> rows_for_binary(24, 0.288, 0.174)
    662
    """
    most = 1 - (share**share * (1 - share) ** (1 - share)) ** 2
    precise = (1.96 / 0.05) ** 2 * share * (1 - share)
    return math.ceil(max(_against_overfitting(parameters, r2, most), precise))


def rows_for_survival(parameters: int, r2: float, events_per_row: float) -> int:
    """Rows for a time to an event.

    >>> rows_for_survival(30, 0.051, 0.065 * 2.07)
    5143
    """
    most = 1 - math.exp(2 * events_per_row * (math.log(events_per_row) - 1))
    return math.ceil(_against_overfitting(parameters, r2, most))


def rows_for_number(parameters: int, r2: float) -> int:
    """Rows for a numeric outcome, given the expected adjusted R².

    >>> rows_for_number(25, 0.2)
    918
    """

    def shrinkage(n: int) -> float:
        apparent = (r2 * (n - parameters - 1) + parameters) / (n - 1)
        return 1 + (parameters - 2) / (n * math.log(1 - apparent))

    n = math.ceil(max(234 + parameters, 1 + parameters * (1 - r2) / 0.05))
    while shrinkage(n) < SHRINKAGE:
        n += 1
    return n


def r2_from_auc(auc: float, share: float) -> float:
    """The Cox-Snell R² that goes with an AUC, if scores are normal within each class.

    >>> round(r2_from_auc(0.8, 0.1), 2)
    0.11
    """
    from statistics import NormalDist

    shift = math.sqrt(2) * NormalDist().inv_cdf(auc)
    information = 0.0
    for step in range(-120, 240):
        no = (1 - share) * NormalDist().pdf(step / 20)
        yes = share * NormalDist(shift).pdf(step / 20)
        information += sum(
            joint * math.log(joint / (no + yes) / prior) / 20
            for joint, prior in ((no, 1 - share), (yes, share))
        )
    return 1 - math.exp(-2 * information)
