"""Columns that give the answer away, which usually means they were recorded after it."""

from collections.abc import Iterator
from itertools import permutations

import numpy as np
import polars as pl

from advisor_runtime.data.findings import Finding
from advisor_runtime.utils.errors import listed

from .view import Floats, Ints, View, clearly_explained, group_means, numbers, ranks, standard

NEARLY = 0.05  # of 1 - AUC for classes, and of 1 - R² on ranks for numbers
EXACTLY = 0.002
CONSEQUENCE = "If that is only known afterwards, the model would look excellent and fail in use."


def target_leaks(view: View) -> Iterator[Finding]:
    """Find a few columns that add up to the target, and single ones that nearly give it."""
    if not view.outcome.size:
        return
    for names, evidence in [*_sums(view), *_end_dates(view), *_single_columns(view)]:
        if set(names) <= set(view.inputs("number", "category", "date", "text")):
            view.set_aside(names)
            yield Finding(
                id="target_leak",
                columns=names,
                evidence=evidence,
                consequence=CONSEQUENCE,
                unsafe=names,
            )


def _single_columns(view: View) -> Iterator[tuple[list[str], str]]:
    names = view.leading(60, "number", "category", "date", "text")
    errors = {name: _error_alone(view, name) for name in names if view.relevance[name] > 0.02}
    strong = [name for name, error in errors.items() if error <= NEARLY]
    rest = [name for name in view.leading(30) if name not in strong]
    rest_error = _error_together(view, rest) if strong else 0
    for name in errors:
        if telltale := _one_sided(view, name, rest_error if strong else 1):
            yield [name], telltale
        elif name in strong and _stands_alone(view, name, errors[name], rest, rest_error):
            measure = "AUC" if _has_classes(view) else "R²"
            others = f", where the ordinary columns together reach {1 - rest_error:.2f}"
            reach = f"{measure} {1 - errors[name]:.2f}{others if rest else ''}"
            yield [name], f"{name} alone nearly gives {view.target} ({reach})."


def _has_classes(view: View) -> bool:
    return bool(view.labels and view.labels.classes)


def _stands_alone(view: View, name: str, error: float, rest: list[str], rest_error: float) -> bool:
    """Tell a leak from a strong honest predictor, such as a petal's length for its species.

    An honest one has company: other columns come close, or still move with it among rows that
    share an outcome. A leak is an echo of the outcome and nothing else.
    """
    rows = len(view.outcome)
    if error <= EXACTLY and rows >= 40:
        measured = view.table[name].n_unique() > 12 and _has_classes(view)
        return rest_error > 0.02 or not measured
    enough = (rows >= 100 and len(rest) >= 2) or (rows >= 50 and rest and error <= NEARLY / 4)
    if not enough or rest_error < 2 * error + 0.02:
        return False
    y = view.outcome
    levels = y @ np.arange(1, y.shape[1] + 1) if _has_classes(view) else ranks(y[:, 0]) * 20 // rows
    outcomes = levels.astype(np.int64)

    def leftover(values: Floats) -> Floats:
        return values - group_means(outcomes, values)[outcomes]

    own = leftover(_predict_from(view, name)[:, 0] if _is_text(view, name) else _ranks(view, name))
    telling = [other for other in rest[:8] if view.relevance[other] > 0.02] or rest
    design = np.column_stack([leftover(_ranks(view, other)) for other in telling])
    ties = np.abs(own @ design) / (np.linalg.norm(own) * np.linalg.norm(design, axis=0) + 1e-12)
    # One tie may be just the leak's own echo, so company means several.
    return bool((ties > max(0.15, 2.5 / np.sqrt(rows))).sum() < min(2, len(telling)))


def _is_text(view: View, name: str) -> bool:
    return view.table[name].dtype == pl.String


def _ranks(view: View, name: str) -> Floats:
    return view.ranks(name)[view.known]


def _predict_from(view: View, name: str) -> Floats:
    """Predict each row from the others in its bin, never from rows of its own unit."""
    groups, y = view.bins(name)[view.known], view.outcome
    folds = np.random.default_rng(0).integers(5, size=view.units.max() + 1)[view.units[view.known]]
    cells, size = groups * 5 + folds, (groups.max() + 1) * 5

    def elsewhere(weights: Floats) -> Floats:
        sums = np.bincount(cells, weights, size).reshape(-1, 5)
        return np.asarray((sums.sum(axis=1, keepdims=True) - sums).ravel()[cells])

    counts = elsewhere(np.ones(len(y))) + 0.1
    return np.column_stack([(elsewhere(column) + 0.1 * column.mean()) / counts for column in y.T])


def _error(view: View, predicted: Floats) -> float:
    y = view.outcome
    if not _has_classes(view):
        return float(np.mean((y - predicted) ** 2))
    positives = y.sum(axis=0)
    rank_sums = np.array([ranks(p) @ column for p, column in zip(predicted.T, y.T, strict=True)])
    aucs = (rank_sums - positives * (positives + 1) / 2) / (positives * (len(y) - positives))
    return 1 - float(np.average(aucs, weights=positives)) if positives.max() >= 10 else 1.0


def _error_alone(view: View, name: str) -> float:
    error = _error(view, _predict_from(view, name))
    if _is_text(view, name) or view.outcome.shape[1] > 1:
        return error
    values = _ranks(view, name)[:, None]
    return min(error, _error(view, _fitted(values, view.outcome)))


def _error_together(view: View, names: list[str]) -> float:
    if not names:
        return 1.0
    parts = [_predict_from(view, n) if _is_text(view, n) else _ranks(view, n) for n in names]
    return _error(view, _fitted(np.column_stack(parts), view.outcome))


def _fitted(design: Floats, y: Floats) -> Floats:
    design = np.column_stack([design, np.ones(len(design))])
    return np.asarray(design @ np.linalg.lstsq(design, y, rcond=None)[0])


def _one_sided(view: View, name: str, rest_error: float) -> str:
    """Spot a column that is only ever filled in, or only ever moves, for one outcome."""
    blank = view.table[name].is_null().to_numpy()[view.known]
    if not _has_classes(view):
        share = clearly_explained(blank.astype(np.int64), view.outcome[:, 0], 0.7)
        return f"Whether {name} is blank nearly gives {view.target}." if share else ""
    groups: Ints = view.bins(name)[view.known]
    for column in view.outcome.T:
        for quiet in (column == 0, column == 1):
            if min(quiet.sum(), (~quiet).sum()) < 20:
                continue
            for flag, word in ((blank, "blank"), (~blank, "filled in")):
                inside, outside = flag[quiet].mean(), flag[~quiet].mean()
                if inside - outside > 0.85 or (inside > 0.995 and outside < 0.5):
                    return (
                        f"{name} is {word} in {inside:.0%} of rows with one outcome of "
                        f"{view.target} and {outside:.0%} of the others."
                    )
            flag = groups == np.bincount(groups[quiet]).argmax()
            most = 0.5 if view.outcome.shape[1] == 1 else 0.1
            sure = quiet.sum() >= 200 and rest_error > 0.05 and flag[quiet].mean() > 0.997
            if sure and flag[~quiet].mean() < most:
                return (
                    f"{name} has one value in nearly all rows with one outcome of {view.target}, "
                    f"and another in {1 - flag[~quiet].mean():.0%} of the others."
                )
    return ""


def _sums(view: View) -> Iterator[tuple[list[str], str]]:
    """Find parts of the target: it is their sum, difference, mean, product or ratio."""
    if view.labels is None or len(names := view.leading(150, "number")) < 2:
        return
    if (
        view.labels.output in ("category", "categories")
        or not (target := view.table[view.settings.target[0]]).dtype.is_numeric()
    ):
        return
    y = numbers(target)[view.known][:5_000]
    x = np.column_stack([numbers(view.table[name])[view.known][:5_000] for name in names])
    if parts := _parts(np.nan_to_num(x), y):
        found = [names[at] for at in parts]
        yield found, f"{listed(found)} add up to {view.target}, give or take signs and scale."
    elif (y > 0).mean() > 0.5:
        usable = np.flatnonzero((x[y > 0] > 0).mean(axis=0) > 0.9)
        rows = (y > 0) & (x[:, usable] > 0).all(axis=1)
        if parts := _parts(np.log(x[rows][:, usable]), np.log(y[rows])):
            found = [names[usable[at]] for at in parts]
            yield found, f"{view.target} is a product or ratio of {listed(found)}."


def _end_dates(view: View) -> Iterator[tuple[list[str], str]]:
    """Find two dates whose distance is the target. The later one is known only at the end."""
    if _has_classes(view):
        return
    for start, end in permutations(view.inputs("date")[:12], 2):
        gap = (numbers(view.table[end]) - numbers(view.table[start]))[view.known]
        both = ~np.isnan(gap)
        if both.sum() >= 20 and np.median(gap[both]) > 0:
            y = standard(view.outcome[both, 0])
            if np.mean(standard(ranks(gap[both])) * y) ** 2 > 1 - NEARLY:
                yield [end], f"The time from {start} to {end} nearly gives {view.target}."


def _parts(x: Floats, y: Floats) -> list[int]:
    if len(y) < x.shape[1] + 15 or x.shape[1] < 2 or not y.std():
        return []
    x, y = x - x.mean(axis=0), y - y.mean()
    left, basis = y, x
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
    if left.var() > 0.02 * y.var():
        return []
    weights = np.linalg.lstsq(x[:, chosen], y, rcond=None)[0]
    effects = np.abs(weights) * x[:, chosen].std(axis=0)
    matters = effects > max(1e-6 * y.std(), 0.5 * left.std())
    sizes = np.abs(weights[matters])
    if len(sizes) < 2 or np.ptp(sizes) > 0.06 * sizes.max():
        return []
    if abs(sizes.mean() - 1) > 0.03 and left.var() > 1e-3 * y.var():
        return []
    return sorted(np.array(chosen)[matters].tolist())
