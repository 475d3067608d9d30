"""Columns that are made from a leak, and so are known no sooner."""

from collections.abc import Iterator

import numpy as np

from advisor_runtime.data_checks.view import Ints, View

from .recodings import recodings_of
from .scoring import Leak, is_text, values

MAX_LEVELS = 30  # a column with more would settle others by coincidence


def kin(view: View, leak: str) -> Iterator[Leak]:
    """Find a leak on another scale, in coarser classes, or as a flag for whether it is blank."""
    if view.survey.columns[leak].kind == "number":
        yield from recodings_of(view, leak, values(view, leak))
    groups = view.bins(leak)[view.known]
    blank = 1 * (groups == 0)
    is_label = is_text(view, leak) and 2 < view.table[leak].n_unique() <= MAX_LEVELS
    for name in view.leading(60):
        own = view.bins(name)[view.known]
        if is_label and view.table[name].n_unique() <= MAX_LEVELS and _settles(groups, own):
            yield Leak([name], f"{name} follows from {leak}.")
        elif view.table[name].n_unique() <= 3 and _settles(blank, own) and _settles(own, blank):
            yield Leak([name], f"{name} says whether {leak} is blank.")


def _settles(groups: Ints, other: Ints) -> bool:
    """Whether each group has one value of the other, which has more than one."""
    counts = np.zeros((groups.max() + 1, other.max() + 1))
    np.add.at(counts, (groups, other), 1)
    by_guessing = len(other) - counts.sum(axis=0).max()
    return bool(by_guessing >= 20 and len(other) - counts.max(axis=1).sum() <= 0.02 * by_guessing)
