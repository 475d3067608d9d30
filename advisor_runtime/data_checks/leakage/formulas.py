"""Arithmetic that rebuilds an amount: sums, differences, ratios, and parts of a count."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from advisor_runtime.columns.names import hints, share_a_stem
from advisor_runtime.data_checks.view import Floats, Ints, View, is_whole, ranks, standard
from advisor_runtime.utils.errors import listed

from .recodings import is_monotone
from .scoring import Leak, amount, correlation, spread_out, values

MAX_TERMS = 12
RELATIVE = "per|density|rate|ratio|pace|share|pct|percent|change|growth|gain|diff"
INITIAL = "start|starting|initial|baseline|first|birth|prior|previous|lag"


def formulas(view: View) -> Iterator[Leak]:
    """Find the columns of which the target is the sum, difference, mean, product or ratio."""
    if (y := amount(view)) is None:
        return
    rows, names = spread_out(len(y), 5_000), view.leading(150, "number")
    columns = {name: values(view, name)[rows] for name in names}
    for find in (_formula, _relative, _against_each_other):
        while len(columns) > 1 and (leak := find(columns, y[rows], view.target)):
            yield leak
            columns = {name: x for name, x in columns.items() if name not in leak.columns}


def _formula(columns: dict[str, Floats], y: Floats, target: str) -> Leak | None:
    names = list(columns)
    for what, usable, terms, total in _scales(np.column_stack([*columns.values()]), y):
        if weights := _terms(terms, total):
            found = {names[usable[at]]: columns[names[usable[at]]] for at in weights}
            against = [names[usable[at]] for at, weight in weights.items() if weight < 0]
            baseline = _baseline(found, y, *against[:1]) if len(found) == 2 else None
            leaks = [name for name in found if name != baseline]
            return Leak(leaks, f"{target} is {what} {listed(found)}.")
    return None


def _relative(columns: dict[str, Floats], y: Floats, target: str) -> Leak | None:
    """A column that is the target against another, on any scale: a growth in percent, log odds."""
    rows = spread_out(len(y), 1_000)
    columns, y = {name: x[rows] for name, x in list(columns.items())[:30]}, y[rows]
    order = np.array([standard(ranks(x)) for x in columns.values()])
    for base, b in columns.items():
        with np.errstate(divide="ignore", invalid="ignore"):
            forms = y - b, np.where(b > 0, y / b, np.nan), np.where(y > 0, b / y, np.nan)
        for form in forms:
            close = np.abs(order @ standard(ranks(form))) > 0.9 * np.isfinite(form).sum()
            for name in (name for name, near in zip(columns, close, strict=True) if near):
                x = columns[name]
                varied = min(len(np.unique(x)), len(np.unique(y))) >= 10
                if (
                    varied
                    and is_monotone(x, form)
                    and max(abs(correlation(x, z)) for z in (y, b)) < 0.97
                ):
                    return Leak([name], f"{name} is {target}, relative to {base}.")
    return None


def _against_each_other(columns: dict[str, Floats], y: Floats, target: str) -> Leak | None:
    """Two columns whose ratio is the target, on any scale: lean mass and weight give body fat."""
    rows = spread_out(len(y), 500)
    varied = [(name, x[rows]) for name, x in list(columns.items())[:16] if len(np.unique(x)) > 12]
    for (first, a), (second, b) in combinations(varied if len(np.unique(y)) >= 10 else [], 2):
        with np.errstate(divide="ignore", invalid="ignore"):
            ratio = a / b
        if abs(correlation(ratio, y[rows])) > 0.995:
            whole = first if np.nanmedian(ratio) > 1.1 or hints(first, INITIAL) else second
            pair = {name: columns[name] for name in (first, second)}
            if max(abs(correlation(x, y)) for x in pair.values()) < 0.97:
                leaks = [name for name in pair if name != _baseline(pair, y, whole)]
                return Leak(leaks, f"The ratio of {first} and {second} gives {target}.")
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


def _baseline(pair: dict[str, Floats], y: Floats, against: str | None = None) -> str | None:
    """Of two terms, one that was there before: a starting value, a population, an area.

    `against` is subtracted or divided by, which makes the target the change or the rate.
    """
    if against:
        related = abs(correlation(pair[against], y))
        return against if related < (0.4 if correlation(*pair.values()) > 0.5 else 0.1) else None

    def looks_derived(name: str) -> tuple[bool, bool, bool]:
        is_change = 0.1 < np.mean(pair[name] < 0) < 0.9
        return hints(name, RELATIVE), bool(is_change), _decimals(pair[name]) > _decimals(y)

    plain, derived = sorted(pair, key=looks_derived)
    return plain if looks_derived(plain) < looks_derived(derived) else None


def _decimals(x: Floats) -> int:
    """How many decimals most values need, up to 4."""
    x = x[np.isfinite(x)]
    changed = (np.abs(x - x.round(places)) > 1e-6 * np.abs(x) for places in range(4))
    return sum(int(each.mean() > 0.5) for each in changed)


def _terms(x: Floats, y: Floats) -> dict[int, float]:
    """Orthogonal matching pursuit. A near fit counts only with weights that a person would pick."""
    if len(y) < min(x.shape[1], MAX_TERMS) + 15 or x.shape[1] < 2 or not y.std():
        return {}
    x, y = x - x.mean(axis=0), y - y.mean()
    left, basis, alone = y, x, np.inf
    chosen: list[int] = []
    while len(chosen) < min(MAX_TERMS, x.shape[1]) and left.var() > 1e-12 * y.var():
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
    kept = _fewest(x, y, chosen, 1.5 * left.var() + 1e-6 * y.var())
    if len(kept) < 2:
        return {}
    weights, noise = _fit(x[:, kept], y)
    sizes = np.abs(weights)
    equal = np.ptp(sizes) < 0.06 * sizes.max()
    plain = abs(sizes.mean() - 1) < 0.03 and equal and noise < alone / 3
    mean = weights.min() > 0 and abs(weights.sum() - 1) < 0.05 and noise < alone / 4
    exact = (
        noise < (1e-3 if equal else 1e-4 if len(kept) < 4 else 1e-6) * y.var()
        and noise < alone / 20
    )
    found = dict(sorted(zip(kept, weights.tolist(), strict=True)))
    return found if plain or mean or exact else {}


def _fit(x: Floats, y: Floats) -> tuple[Floats, float]:
    weights = np.linalg.lstsq(x, y, rcond=None)[0]
    return np.asarray(weights), float((y - x @ weights).var())


def _fewest(x: Floats, y: Floats, chosen: list[int], allowed: float) -> list[int]:
    """Backward elimination, since the pursuit may take a few wrong turns first."""
    while len(chosen) > 1:
        fewer = ([other for other in chosen if other != at] for at in chosen)
        noise, best = min((_fit(x[:, each], y)[1], each) for each in fewer)
        if noise > allowed:
            break
        chosen = best
    return chosen


def parts_of_count(view: View) -> Iterator[Leak]:
    """Find amounts that never exceed the target, though by chance they often would."""
    if (y := amount(view)) is None or y.min() < 0 or len(np.unique(y)) < 10:
        return
    for name in view.leading(60, "number"):
        x = values(view, name)
        if view.table[name].n_unique() < 4 or not np.nanmin(x, initial=np.inf) >= 0:
            continue
        if hints(name, INITIAL):  # what only grows never falls below where it began
            continue
        if not stays_within(x, y, 0.3 if (named := share_a_stem(name, view.target)) else 12):
            continue
        touches = np.sum((x == y) & (y > 0)) >= max(3, len(y) / 200)
        if touches or correlation(x, y) > (0.3 if named else 0.9 if is_whole(x + y) else 1):
            yield Leak([name], f"{name} never exceeds {view.target}, so it may be a part of it.")


def stays_within(x: Floats, y: Floats, expected: float) -> bool:
    """Whether `x` is all but never above `y`, where shuffled it would be in `expected` rows."""
    both = np.isfinite(x) & np.isfinite(y)
    x, y = x[both], y[both]
    by_chance = np.searchsorted(np.sort(y), x).sum() / max(1, len(y))
    return bool(by_chance >= expected and np.sum(x > y + 1e-6 * np.abs(y)) <= 0.03 * by_chance)
