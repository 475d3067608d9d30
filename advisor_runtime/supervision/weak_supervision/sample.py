"""Made-up votes for a sample."""

import numpy as np
import polars as pl

ACCURACIES = [0.9, 0.85, 0.75, 0.6, 0.55]
CHECKED_EVERY = 3


def made_up_votes(truth: pl.Series, seed: int) -> list[pl.Series]:
    """Sources that range from good to nearly useless, and each skip a third of the rows."""
    rng, classes = np.random.default_rng(seed + 2), truth.unique().sort()
    places = classes.search_sorted(truth).to_numpy()
    votes = []
    for accuracy in ACCURACIES:
        slips = rng.integers(1, len(classes), len(truth)) * (rng.random(len(truth)) > accuracy)
        skipped = np.flatnonzero(rng.random(len(truth)) < 1 / 3)
        votes.append(classes.gather((places + slips) % len(classes)).scatter(skipped, None))
    return votes


def partly_checked(truth: pl.Series) -> pl.Series:
    """Blank most of the true labels."""
    return truth.clone().scatter(np.flatnonzero(np.arange(len(truth)) % CHECKED_EVERY), None)
