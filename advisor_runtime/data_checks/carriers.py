"""The few columns that carry a score. A moderate leak would be among them."""

import numpy as np

from .view import View, group_means

MOST = 5
COVERED, LEAST = 0.8, 0.1  # shares of all that the columns add


def carriers(gains: dict[str, float], covered: float = COVERED, least: float = LEAST) -> list[str]:
    """The leading columns, by what each adds to a model.

    >>> carriers({"age": 6, "calls": 30, "town": 3, "noise": -1})
    ['calls', 'age']
    """
    total = sum(gain for gain in gains.values() if gain > 0)
    found: list[str] = []
    for name in sorted(gains, key=lambda name: -gains[name])[:MOST]:
        if gains[name] <= least * total or sum(map(gains.__getitem__, found)) >= covered * total:
            break
        found.append(name)
    return found


def likely_carriers(view: View) -> list[str]:
    """Foretell them before any model is fitted, by stagewise selection. It names a few more."""
    left_out = set(view.settings.exclude)
    names = [name for name in view.leading(40) if name not in left_out]
    if not view.outcome.size or not names:
        return []
    left, gains = view.outcome - view.outcome.mean(axis=0), {}
    groups = {name: view.bins(name)[view.known] for name in names}
    for _ in range(min(len(names), MOST + 2)):
        fits = {
            name: np.column_stack([group_means(bins, y)[bins] for y in left.T])
            for name, bins in groups.items()
            if name not in gains
        }
        # What bins of pure noise would explain is taken off.
        chance = {name: len(np.unique(groups[name])) / len(left) for name in fits}
        added = {
            n: fit.var(axis=0).sum() - chance[n] * left.var(axis=0).sum() for n, fit in fits.items()
        }
        best = max(added, key=added.__getitem__)
        gains[best], left = added[best], left - fits[best]
    return carriers(gains, (1 + COVERED) / 2, LEAST / 2)
