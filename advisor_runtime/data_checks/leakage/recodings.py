"""The target in another form: on another scale, cut into bands, or cut from another column."""

from collections.abc import Iterator
from itertools import combinations, pairwise

import numpy as np

from advisor_runtime.data_checks.view import Floats, Ints, View

from .scoring import (
    Leak,
    amount,
    auc,
    correlation,
    has_classes,
    is_easy,
    is_text,
    spread_out,
    values,
)

MAX_BANDS = 12


def recodings(view: View) -> Iterator[Leak]:
    """Find the target in other units, on another scale, or cut into bands."""
    if (y := amount(view)) is not None:
        leaks = list(recodings_of(view, view.target, y))
        # A few whole numbers may be codes for classes, which an easy table's traits settle.
        if len(np.unique(y)) >= 10 or not is_easy(view, [c for k in leaks for c in k.columns], 0.3):
            yield from leaks


def recodings_of(view: View, source: str, y: Floats) -> Iterator[Leak]:
    """The columns that are a monotone function, or a step function, of some numbers."""
    given = np.flatnonzero(np.isfinite(y))
    if len(given) < 30 or len(np.unique(y[given])) < 4:
        return
    given = given[spread_out(len(given))]
    for name in view.leading(150, "number", "category"):
        if view.codes(name).max() <= MAX_BANDS:
            groups, x = view.codes(name)[view.known][given], y[given]
            if _is_banded(groups, x) or _is_banded(groups[groups > 0], x[groups > 0]):
                yield Leak([name], f"{name} is {source}, cut into bands.")
        elif not is_text(view, name) and is_monotone(values(view, name)[given], y[given]):
            yield Leak([name], f"{name} is {source} on another scale.")


def is_monotone(x: Floats, y: Floats) -> bool:
    """Whether one never steps back as the other rises. Two close measurements often do."""
    if abs(rho := correlation(x, y)) < 0.97:
        return False
    both = np.isfinite(x) & np.isfinite(y)
    x, y = x[both] * np.sign(rho), y[both]
    return bool(np.mean(np.diff(x[np.lexsort((x, y))]) < 0) < 0.02 or abs(rho) > 0.99995)


def _is_banded(groups: Ints, x: Floats) -> bool:
    """Whether, in the order of `x`, each group is all but one unbroken run."""
    sizes = np.bincount(groups)
    if (others := len(groups) - sizes.max(initial=0)) < 10:
        return False
    places = (np.bincount(groups, x) / sizes.clip(1)).argsort().argsort()[groups]
    order = np.lexsort((places, x))
    x, places = x[order], places[order]
    borders = np.flatnonzero(np.diff(np.sort(places)))
    # Rounding may put a few rows of one value on each side, but not a pile of them.
    shared = np.isin(x, x[borders][x[borders] == x[borders + 1]]).mean()
    return bool(np.sum(places != np.sort(places)) <= 0.02 * others and shared < 0.05)


def cuts(view: View) -> Iterator[Leak]:
    """Find a number, or the sum, difference or ratio of two, on which the classes are cut."""
    if not has_classes(view) or not view.labels or view.labels.values.ndim > 1:
        return
    rows = spread_out(len(view.outcome))
    y = view.labels.values[view.known][rows].astype(np.int64)
    names = [name for name in view.leading(14, "number", "date") if view.codes(name).max() > 4]
    columns = {name: values(view, name)[rows] for name in names}
    leaks, used = [], {name for name, x in columns.items() if _is_cut(x, y)}
    for name in (name for name in names if name in used):
        leaks.append(Leak([name], f"A threshold on {name} gives {view.target} exactly."))
    power = {name: abs(auc(x, 1.0 * (y == y.max())) - 0.5) for name, x in columns.items()}
    for pair in combinations([n for n in names if n not in used and power[n] < 0.495], 2):
        a, b = map(columns.__getitem__, pair)
        with np.errstate(divide="ignore", invalid="ignore"):
            joined = {"difference": a - b, "sum": a + b, "ratio": np.where(b > 0, a / b, np.nan)}
        if what := next((what for what, x in joined.items() if _is_cut(x, y)), None):
            used.update(pair)
            telling = [name for name in pair if power[name] > max(map(power.__getitem__, pair)) / 3]
            evidence = f"A threshold on the {what} of {' and '.join(pair)} gives {view.target}."
            leaks.append(Leak(telling, evidence))
    if leaks and not is_easy(view, used):
        yield from leaks


def _is_cut(x: Floats, y: Ints) -> bool:
    """Classes that differ by nature have a gap or an overlap. A threshold leaves neither."""
    given = np.isfinite(x)
    if given.mean() < 0.7 or not _is_banded(y[given], x[given]):
        return False
    classes = sorted((np.sort(x[given & (y == each)]) for each in np.unique(y[given])), key=np.mean)
    low, high = max(pairwise(classes), key=lambda pair: min(map(len, pair)))
    if (near := max(8, min(len(low), len(high)) // 10)) >= min(len(low), len(high)):
        return False
    reach, whole = high[near] - low[-near - 1], np.quantile(high, 0.75) - np.quantile(low, 0.25)
    return bool(reach <= max(0.3 * whole, 1.5 * np.median(np.diff(np.unique([*low, *high])))))
