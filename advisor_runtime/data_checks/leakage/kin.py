"""Columns that are made from a leak, or that it is made from. They are known no sooner."""

from collections.abc import Iterator

import numpy as np

from advisor_runtime.data_checks.view import Ints, View

from .formulas import formula_of, recodings_of
from .scoring import Leak, is_text, values

MAX_LEVELS = 30  # a column with more would settle others by coincidence


def kin(view: View, leak: str, found: list[str]) -> Iterator[Leak]:
    """`found` holds every leak so far."""
    if view.survey.columns[leak].kind == "number":
        x = values(view, leak)
        yield from recodings_of(view, leak, x)
        # If another leak is a term, that explains it: spending over income accuses no income.
        known = [name for name in found if view.survey.columns[name].kind == "number"]
        names = [*view.leading(40, "number"), *(name for name in known if name != leak)]
        formula = formula_of(view, leak, x, names) if view.table[leak].n_unique() > 12 else None
        if formula and set(formula.columns).isdisjoint(known):
            yield formula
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
