"""Arithmetic between the target and other columns: recodings, sums, ratios, parts and cuts."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from advisor_runtime.columns.names import share_a_stem
from advisor_runtime.data_checks.view import Floats, Ints, View, is_whole
from advisor_runtime.utils.errors import listed

from .scoring import Leak, amount, auc, correlation, has_classes, is_text, spread_out, values

SAME = 0.9995  # a rank correlation that only rounding keeps from 1
MAX_STEPS = 12


def recodings(view: View) -> Iterator[Leak]:
    """Find the target in other units, on another scale, or cut into bands."""
    if (y := amount(view)) is not None:
        yield from recodings_of(view, view.target, y)


def recodings_of(view: View, source: str, y: Floats) -> Iterator[Leak]:
    """The columns that are a monotone function, or a step function, of some numbers."""
    given = np.flatnonzero(np.isfinite(y))
    if len(given) < 30 or len(np.unique(y[given])) < 5:
        return
    given = given[spread_out(len(given))]
    order = given[np.argsort(y[given], kind="stable")]
    for name in view.leading(150, "number", "category"):
        if view.table[name].n_unique() <= MAX_STEPS:
            if _is_banded(view.bins(name)[view.known][order], y[order]):
                yield Leak([name], f"{name} is {source}, cut into bands.")
        elif (
            not is_text(view, name) and abs(correlation(values(view, name)[given], y[given])) > SAME
        ):
            yield Leak([name], f"{name} is {source} on another scale.")


def _is_banded(groups: Ints, y: Floats) -> bool:
    """Whether, in the order of `y`, each group is one unbroken run."""
    sizes = np.bincount(groups)
    if np.sort(sizes)[:-1].sum() < 10:
        return False
    groups = groups[np.lexsort((np.bincount(groups, y)[groups] / sizes[groups], y))]
    changes = np.flatnonzero(np.diff(groups))
    # Rounding may put a few rows of one value on each side, but not a pile of them.
    shared = np.isin(y, y[changes][y[changes] == y[changes + 1]]).mean()
    return len(changes) == np.count_nonzero(sizes) - 1 and bool(shared < 0.05)


def formulas(view: View) -> Iterator[Leak]:
    """Find the columns of which the target is the sum, difference, mean, product or ratio."""
    if (y := amount(view)) is not None:
        names = view.leading(150, "number")
        while leak := formula_of(view, view.target, y, names):
            yield leak
            names = [name for name in names if name not in leak.columns]


def formula_of(view: View, source: str, y: Floats, names: list[str]) -> Leak | None:
    """The columns that rebuild some numbers, less one that is only their starting point."""
    rows = np.flatnonzero(np.isfinite(y))
    if len(names) < 2 or len(rows) < 20:
        return None
    rows = rows[spread_out(len(rows), 5_000)]
    x, y = np.column_stack([values(view, name)[rows] for name in names]), y[rows]
    for what, usable, terms, total in _scales(x, y):
        if weights := _terms(terms, total):
            found = [names[usable[at]] for at in weights]
            evidence = f"{source} is {what} {listed(found)}."
            if len(found) == 2 and np.prod(list(weights.values())) < 0:
                pair = {names[usable[at]]: x[:, usable[at]] for at in weights}
                found = _without_baseline(pair, y)
            return Leak(found, evidence)
    return None


def _scales(x: Floats, y: Floats) -> Iterator[tuple[str, Ints, Floats, Floats]]:
    """Blanks may stand for nothing, or blank the total. A product is a sum of logarithms."""
    summed = "a sum, difference or mean of"
    yield summed, np.arange(x.shape[1]), np.nan_to_num(x), y
    for what, sound in ((summed, np.isfinite(x)), ("a product or ratio of", x > 0)):
        if not (rows := np.isfinite(y) if what == summed else y > 0).any():
            continue
        usable = np.flatnonzero(sound[rows].mean(axis=0) > 0.9)
        rows &= sound[:, usable].all(axis=1)
        if what != summed:
            yield what, usable, np.log(x[rows][:, usable]), np.log(y[rows])
        elif not rows.all():
            yield what, usable, x[rows][:, usable], y[rows]


def _without_baseline(pair: dict[str, Floats], y: Floats) -> list[str]:
    """A change has a starting value, and a rate a population. Each says little by itself."""
    related = {name: abs(correlation(x, y)) for name, x in pair.items()}
    baseline = min(related, key=related.__getitem__)
    is_baseline = correlation(*pair.values()) > 0.5 and related[baseline] < 0.4
    return [name for name in pair if name != baseline or not is_baseline]


def _terms(x: Floats, y: Floats) -> dict[int, float]:
    """Orthogonal matching pursuit. A near fit counts only with weights that a person would pick."""
    if len(y) < min(x.shape[1], 12) + 15 or x.shape[1] < 2 or not y.std():
        return {}
    x, y = x - x.mean(axis=0), y - y.mean()
    left, basis, alone = y, x, np.inf
    chosen: list[int] = []
    while len(chosen) < min(12, x.shape[1]) and left.var() > 1e-12 * y.var():
        lengths = np.linalg.norm(basis, axis=0)
        fresh = lengths > 1e-6 * np.linalg.norm(x, axis=0)
        if not fresh.any():
            break
        chosen.append(int(np.argmax(np.abs(left @ basis) / np.where(fresh, lengths, np.inf))))
        direction = basis[:, chosen[-1]] / lengths[chosen[-1]]
        left = left - direction * (direction @ left)
        basis = basis - np.outer(direction, direction @ basis)
        alone = left.var() if len(chosen) == 1 else alone
    if left.var() > 0.02 * y.var():
        return {}
    weights = np.linalg.lstsq(x[:, chosen], y, rcond=None)[0]
    effects = np.abs(weights) * x[:, chosen].std(axis=0)
    kept = np.array(chosen)[effects > max(1e-6 * y.std(), left.std())]
    if len(kept) < 2:
        return {}
    weights = np.linalg.lstsq(x[:, kept], y, rcond=None)[0]
    noise, sizes = (y - x[:, kept] @ weights).var(), np.abs(weights)
    equal = np.ptp(sizes) < 0.06 * sizes.max()
    plain = abs(sizes.mean() - 1) < 0.03 and equal and noise < alone / 3
    mean = weights.min() > 0 and abs(weights.sum() - 1) < 0.05 and noise < alone / 4
    exact = noise < (1e-3 if equal else 1e-4) * y.var() and noise < alone / 20
    found = dict(sorted(zip(kept.tolist(), weights.tolist(), strict=True)))
    return found if plain or mean or exact else {}


def parts_of_count(view: View) -> Iterator[Leak]:
    """Find amounts that never exceed the target, though by chance they often would."""
    if (y := amount(view)) is None or y.min() < 0:
        return
    for name in view.leading(60, "number"):
        x = values(view, name)
        if view.table[name].n_unique() < 4 or not np.nanmin(x, initial=np.inf) >= 0:
            continue
        if not stays_within(x, y, 2 if share_a_stem(name, view.target) else 12):
            continue
        touches = np.sum((x == y) & (y > 0)) >= 3
        if touches or (is_whole(x) and is_whole(y)) or share_a_stem(name, view.target):
            yield Leak([name], f"{name} never exceeds {view.target}, so it may be a part of it.")


def stays_within(x: Floats, y: Floats, expected: float) -> bool:
    """Whether `x` is all but never above `y`, where shuffled it would be in `expected` rows."""
    both = np.isfinite(x) & np.isfinite(y)
    x, y = x[both], y[both]
    by_chance = np.searchsorted(np.sort(y), x).sum() / max(1, len(y))
    return bool(by_chance >= expected and np.sum(x > y + 1e-6 * np.abs(y)) <= 0.01 * by_chance)


def cuts(view: View) -> Iterator[Leak]:
    """Find a number, or the sum, difference or ratio of two, on which the classes are cut."""
    if not has_classes(view):
        return
    rows = spread_out(len(view.outcome))
    classes = [y[rows] for y in view.outcome.T[:3] if 15 <= y[rows].sum() <= len(y[rows]) - 15]
    names = [name for name in view.leading(14, "number", "date") if view.table[name].n_unique() > 4]
    columns = {name: values(view, name)[rows] for name in names}
    for name, x in list(columns.items()):
        if any(_is_cut(x, y) for y in classes):
            del columns[name]
            yield Leak([name], f"A threshold on {name} gives {view.target} exactly.")
    for (first, a), (second, b) in combinations(columns.items(), 2):
        with np.errstate(divide="ignore", invalid="ignore"):
            joined = {"difference": a - b, "sum": a + b, "ratio": a / b}
        for what, y in ((w, y) for w, x in joined.items() for y in classes if _is_cut(x, y)):
            power = {name: abs(auc(columns[name], y) - 0.5) for name in (first, second)}
            names = [name for name in power if power[name] > max(power.values()) / 3]
            evidence = f"A threshold on the {what} of {first} and {second} gives {view.target}."
            yield Leak(names, evidence)


def _is_cut(x: Floats, y: Floats) -> bool:
    """Classes that differ by nature have a gap or an overlap between them. A threshold has neither."""
    given = np.isfinite(x)
    low, high = x[given & (y == 0)], x[given & (y == 1)]
    if min(len(low), len(high)) < 15 or given.mean() < 0.5:
        return False
    if low.mean() > high.mean():
        low, high = high, low
    slips = min(len(low), len(high)) // 200
    low, high = np.sort(low)[: len(low) - slips], np.sort(high)[slips:]
    if low[-1] >= high[0]:
        return False
    near = max(8, min(len(low), len(high)) // 10)
    steps = np.diff(np.unique([*low, *high]))
    reach, whole = high[near] - low[-near - 1], np.quantile(high, 0.75) - np.quantile(low, 0.25)
    return bool(reach <= max(0.3 * whole, 1.5 * np.median(steps)))
