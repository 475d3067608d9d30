"""Single columns that nearly give the target, where the ordinary ones do not."""

from collections.abc import Iterator

import numpy as np

from advisor_runtime.data_checks.view import (
    Floats,
    View,
    clearly_explained,
    group_means,
    is_year,
    ranks,
    standard,
)

from .certainty import suspects
from .scoring import (
    KINDS,
    Leak,
    error_alone,
    error_together,
    has_classes,
    is_text,
    main_classes,
    out_of_fold,
    ranked,
    values,
)

NEARLY = 0.05  # of 1 - AUC for classes, and of 1 - R² on ranks for numbers
EXACTLY = 0.002


def single_columns(view: View) -> Iterator[Leak]:
    """Other suspects are kept out of "the rest", where they would make a leak look ordinary."""
    names = view.leading(60, *KINDS)
    errors = {name: error_alone(view, name) for name in names if view.relevance[name] > 0.02}
    strong = [name for name, error in errors.items() if error <= NEARLY]
    apart = {*strong, *(suspects(view) if strong else [])}
    rest = [name for name in view.leading(30) if name not in apart]
    rest_error = error_together(view, rest) if strong else 0
    for name in errors:
        if telltale := _blank_for_one_outcome(view, name):
            yield Leak([name], telltale)
        elif name in strong and _stands_alone(view, name, errors[name], rest, rest_error, strong):
            measure = "AUC" if has_classes(view) else "R²"
            others = f", where the ordinary columns together reach {1 - rest_error:.2f}"
            reach = f"{measure} {1 - errors[name]:.2f}{others if rest else ''}"
            yield Leak([name], f"{name} alone nearly gives {view.target} ({reach}).")


def _stands_alone(
    view: View, name: str, error: float, rest: list[str], rest_error: float, strong: list[str]
) -> bool:
    """Tell a leak from a strong honest predictor, such as a petal's length for its species.

    An honest one has company: other columns come close, or still move with it among rows that
    share an outcome. A leak is an echo of the outcome and nothing else.
    """
    rows = len(view.outcome)
    measured = view.table[name].n_unique() > 12
    # Another strong column that is all but this one is its copy, and no company.
    peers = _ties(view, name, [other for other in strong if other != name])
    needed = 2 if has_classes(view) or error <= EXACTLY else 1
    if measured and ((peers > 0.4) & (peers < 0.98)).sum() >= needed:
        return False
    if error <= EXACTLY and rows >= 40:
        return rest_error > 0.02 or not (measured and has_classes(view))
    if view.survey.columns[name].kind == "number" and is_year(values(view, name)):
        return False  # age, or drift
    enough = (rows >= 100 and len(rest) >= 2) or (rows >= 50 and rest and error <= NEARLY / 4)
    if not enough or rest_error < 2 * error + 0.02:
        return False
    telling = [other for other in rest[:8] if view.relevance[other] > 0.02] or rest
    ties = _ties(view, name, telling)
    # One tie may be just the leak's own echo, so company means several.
    return bool((ties > max(0.15, 2.5 / np.sqrt(rows))).sum() < min(2, len(telling)))


def _ties(view: View, name: str, others: list[str]) -> Floats:
    """How closely each other column moves with this one, among rows that share an outcome."""
    y = view.outcome
    classes = has_classes(view)
    levels = y @ np.arange(1, y.shape[1] + 1) if classes else ranks(y[:, 0]) * 20 // len(y)
    outcomes = levels.astype(np.int64)

    def leftover(x: Floats) -> Floats:
        return standard(x - group_means(outcomes, x)[outcomes])

    own = leftover(out_of_fold(view, name, y)[:, 0] if is_text(view, name) else ranked(view, name))
    return np.array([abs(np.mean(own * leftover(ranked(view, other)))) for other in others])


def _blank_for_one_outcome(view: View, name: str) -> str:
    """Spot a column that is only ever filled in, or only ever blank, for one outcome."""
    blank = view.table[name].is_null().to_numpy()[view.known]
    if not has_classes(view):
        share = clearly_explained(blank.astype(np.int64), view.outcome[:, 0], 0.7)
        return f"Whether {name} is blank nearly gives {view.target}." if share else ""
    for column in main_classes(view):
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
    return ""
