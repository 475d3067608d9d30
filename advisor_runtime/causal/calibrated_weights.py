"""Ridge calibration of propensity weights, so that they balance more than their model can follow.

AIPW is biased by whatever both nuisance models miss, and its interval does not show that. Weights
that give each arm the target's mean of a function remove that function from the bias (Hirshberg and
Wager's augmented minimax linear estimator). What that costs shows in the weights, and so in the
interval.
"""

import numpy as np
from scipy.special import ndtri
from scipy.stats import rankdata

from advisor_runtime.features.table import CURVE, MAX_CURVES
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.weights import effective_size

from .balance import standardised_differences

MAX_PAIRED = 15  # columns
# How large all the curves, and all the products, are taken to be, against the outcome's noise.
# Both are set on the simulations of benchmarks/effect_coverage.py, with other seeds than it uses.
CURVES, PRODUCTS = 2.0, 0.5


def basis(x: Floats, t: Floats) -> Floats:
    """The covariates, with curves in and products of those in which the arms differ most."""
    gaps = standardised_differences(x, t, np.ones(len(t)))
    ranked = x[:, np.argsort(-np.abs(gaps), kind="stable")]
    amounts = [at for at, column in enumerate(ranked.T) if len(np.unique(column)) > 2][:MAX_CURVES]
    places = (rankdata(ranked[:, amounts], axis=0) - 0.5) / len(x)
    curves = [CURVE(column) * CURVES / np.sqrt(len(amounts)) for column in places.T]
    ranked[:, amounts] = ndtri(places)  # normal scores, so that a long tail decides no product
    first, second = np.triu_indices(min(x.shape[1], MAX_PAIRED), 1)
    products = ranked[:, first] * ranked[:, second] * PRODUCTS / np.sqrt(max(len(first), 1))
    return np.column_stack([x, ranked[:, amounts], *curves, products])


def calibrated(weights: Floats, terms: Floats, target: Floats, clusters: Ints) -> Floats:
    """Weights near the given ones that add up to 1, and bring the means of `terms` near `target`.

    The more independent cases carry the weight, the nearer. Some may be negative.
    """
    shares = weights / weights.sum()
    centred = terms - (means := shares @ terms)
    ridge = np.eye(len(means)) / effective_size(np.bincount(clusters, shares).astype(float))
    tilt = np.linalg.solve((centred.T * shares) @ centred + ridge, target - means)
    return np.asarray(shares * (1 + centred @ tilt))
