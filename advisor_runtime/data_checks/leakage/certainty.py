"""One-way certainty: a value that settles the outcome, far beyond what other columns foresee."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from advisor_runtime.data_checks.view import Floats, Ints, View
from advisor_runtime.utils.arrays import Mask
from advisor_runtime.utils.errors import listed

from .scoring import (
    KINDS,
    Leak,
    amount,
    has_classes,
    is_designed,
    is_easy,
    is_text,
    main_classes,
    probabilities,
    spread_out,
    values,
)

SURPRISE = 13.0  # the negative logarithm of a chance of about 1 in 400,000
# Exceptions that are tolerated, as a share of those expected. Honest columns often all but rule a
# rare outcome out, and seldom all but promise it.
SLIPS, SLIPS_IF_RARE = 0.02, 0.07
REACH = 0.05  # the share of a class that the value must settle
REACH_ALONE = 0.25
SIBLING = 0.55  # of that proof
MAX_LEVELS = 12  # of a number that is judged value by value


@dataclass(frozen=True)
class _Cell:
    """Rows that share something in one column, and nearly all have one outcome."""

    name: str
    rows: Mask
    y: Floats  # 1 for that outcome


def certainties(view: View) -> Iterator[Leak]:
    """Where most columns settle something, the table is easy, and they explain each other."""
    if not (cells := _cells(view)):
        return
    ordinary = [name for name in view.leading(30) if name not in _few(view, cells)]
    foreseen: dict[tuple[bytes, tuple[str, ...]], Floats] = {}
    settled: set[bytes] = set()
    # Once one flag gives a class away, a rarer one for that class needs less proof.
    for cell, bar in [*((c, 1.0) for c in cells), *((c, SIBLING) for c in _cells(view, SIBLING))]:
        if bar < 1 and not (cell.y.tobytes() in settled and cell.y.mean() < 0.5):
            continue
        rest = [name for name in ordinary if name != cell.name]
        rest = rest[: int(np.clip(min(cell.y.sum(), (1 - cell.y).sum()) // 5, 2, 15))]
        if (key := (cell.y.tobytes(), tuple(rest))) not in foreseen:
            foreseen[key] = probabilities(view, rest, cell.y)
        p = foreseen[key][cell.rows]
        if _is_certain(view, cell, p, bar):
            settled.add(key[0])
            yield Leak(
                [cell.name],
                f"In {cell.rows.sum():,} rows, {cell.name} settles {view.target}: there are "
                f"{(1 - cell.y[cell.rows]).sum():.0f} exceptions, where the other columns "
                f"foresee {(1 - p).sum():,.0f}.",
            )


def suspects(view: View) -> set[str]:
    """The columns with a value that settles the outcome, unless most have one."""
    return _few(view, _cells(view))


def _few(view: View, cells: list[_Cell]) -> set[str]:
    names = {cell.name for cell in cells}
    return names if len(names) <= max(2, len(view.inputs(*KINDS)) / 2) else set()


def outcomes(view: View) -> list[Floats]:
    """Each class as ones and zeros. Of an amount that is often nothing, whether it is."""
    if has_classes(view):
        single = view.outcome.shape[1] == 1
        return main_classes(view) + [(y == 0).astype(float) for y in view.outcome.T if single]
    y = amount(view)
    if y is not None and y.min() == 0 and 0.03 < np.mean(y == 0) < 0.97 and len(np.unique(y)) >= 10:
        return [(y == 0).astype(float), (y > 0).astype(float)]
    return []


def _cells(view: View, bar: float = 1) -> list[_Cell]:
    found, classes = [], outcomes(view)
    for name in view.leading(60, *KINDS) if classes else []:
        for groups in _partitions(view, name):
            sizes = np.bincount(groups)
            for y in classes:
                misses, share = sizes - np.bincount(groups, y), y.mean()
                sure = misses <= _slips(y) * sizes * (1 - share)
                sure &= sizes * -np.log(share) > bar * SURPRISE
                if len(sizes) > 6 and not is_text(view, name):
                    sure &= _stands_out(1 - misses / sizes.clip(1))
                if sure.any():
                    found.append(_Cell(name, sure[groups], y))
    return [c for c in found if _is_certain(view, c, np.full(c.rows.sum(), c.y.mean()), bar)]


def _stands_out(shares: Floats) -> Mask:
    """The end of a scale is often nearly certain, but then so is the step before it."""
    padded = np.pad(shares[1:], 1)
    return np.append(True, np.maximum(padded[:-2], padded[2:]) < 0.5)


def _partitions(view: View, name: str) -> Iterator[Ints]:
    """Ways to cut the rows: by value, by blank or not, and by the commonest value or not."""
    found = (view.bins(name) if is_text(view, name) else view.codes(name))[view.known]
    sizes = np.bincount(found)
    present = sizes[sizes > 0]
    if is_designed(view, name):
        return
    if is_text(view, name) or len(present) <= MAX_LEVELS:
        yield found
    if sizes[0]:
        yield (found > 0).astype(np.int64)
    if len(present) > 2 and sizes[1:].max() >= 0.05 * len(found):
        yield np.where(found == 0, 0, 1 + (found == sizes[1:].argmax() + 1))


def _slips(y: Floats) -> float:
    return SLIPS_IF_RARE if y.mean() < 0.25 else SLIPS


def _is_certain(view: View, cell: _Cell, foreseen: Floats, bar: float) -> bool:
    expected, exceptions = (1 - foreseen).sum(), (1 - cell.y[cell.rows]).sum()
    units = view.units[view.known][cell.rows]
    independent = np.count_nonzero(np.bincount(units)) / len(units)
    surprise = -np.log(foreseen.clip(1e-3)).sum() * independent
    rare = cell.y.mean() < 0.5
    reach = max(expected / (1 - cell.y).sum(), rare * expected / cell.y.sum())
    if cell.y.mean() < 0.5 and foreseen.mean() > 0.6:  # the other columns point the same way
        return False
    # Honest columns often rule a rare outcome out, so by itself that must go a long way.
    least = REACH if rare or view.leaks else REACH_ALONE
    return bool(
        exceptions <= _slips(cell.y) * expected
        and surprise > bar * SURPRISE
        and reach >= bar**3 * least
    )


def copied_values(view: View) -> Iterator[Leak]:
    """Find a column that equals another for one outcome, as the sum paid does the sum due."""
    rows = spread_out(len(view.outcome))
    classes = [y[rows] == 1 for y in outcomes(view) if 20 <= y[rows].sum() <= len(y[rows]) - 20]
    columns = {name: values(view, name)[rows] for name in view.leading(25, "number")}
    varied = {name: x for name, x in columns.items() if classes and len(np.unique(x)) > 20}
    pairs = []
    for (first, a), (second, b) in combinations(varied.items(), 2):
        same = (a == b) & (a != 0)
        if any(same[y].mean() > 0.98 and same[~y].mean() < 0.5 for y in classes):
            pairs.append((first, second))
    if pairs and is_easy(view, [name for pair in pairs for name in pair]):
        return
    while pairs:
        # One that copies several is the copy. Of two, it is the one that says more.
        name = max(varied, key=lambda name: sum(name in pair for pair in pairs))
        others = [other for pair in pairs if name in pair for other in pair if other != name]
        pairs = [pair for pair in pairs if name not in pair]
        yield Leak(
            [name], f"Whether {name} equals {listed(others, word='or')} follows {view.target}."
        )
