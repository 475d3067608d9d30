"""Single columns that nearly give the target, where the ordinary ones do not."""

from collections.abc import Iterator

import numpy as np

from advisor_runtime.data_checks.view import (
    Floats,
    Ints,
    View,
    clearly_explained,
    group_means,
    ranks,
)

from .certainty import suspects
from .scoring import (
    KINDS,
    Leak,
    error_alone,
    error_together,
    has_classes,
    is_text,
    out_of_fold,
    ranked,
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
        if telltale := _one_sided(view, name, rest_error if strong else 1):
            yield Leak([name], telltale)
        elif name in strong and _stands_alone(view, name, errors[name], rest, rest_error):
            measure = "AUC" if has_classes(view) else "R²"
            others = f", where the ordinary columns together reach {1 - rest_error:.2f}"
            reach = f"{measure} {1 - errors[name]:.2f}{others if rest else ''}"
            yield Leak([name], f"{name} alone nearly gives {view.target} ({reach}).")


def _stands_alone(view: View, name: str, error: float, rest: list[str], rest_error: float) -> bool:
    """Tell a leak from a strong honest predictor, such as a petal's length for its species.

    An honest one has company: other columns come close, or still move with it among rows that
    share an outcome. A leak is an echo of the outcome and nothing else.
    """
    rows = len(view.outcome)
    if error <= EXACTLY and rows >= 40:
        measured = view.table[name].n_unique() > 12 and has_classes(view)
        return rest_error > 0.02 or not measured
    enough = (rows >= 100 and len(rest) >= 2) or (rows >= 50 and rest and error <= NEARLY / 4)
    if not enough or rest_error < 2 * error + 0.02:
        return False
    y = view.outcome
    levels = y @ np.arange(1, y.shape[1] + 1) if has_classes(view) else ranks(y[:, 0]) * 20 // rows
    outcomes = levels.astype(np.int64)

    def leftover(values: Floats) -> Floats:
        return values - group_means(outcomes, values)[outcomes]

    own = leftover(out_of_fold(view, name, y)[:, 0] if is_text(view, name) else ranked(view, name))
    telling = [other for other in rest[:8] if view.relevance[other] > 0.02] or rest
    design = np.column_stack([leftover(ranked(view, other)) for other in telling])
    ties = np.abs(own @ design) / (np.linalg.norm(own) * np.linalg.norm(design, axis=0) + 1e-12)
    # One tie may be just the leak's own echo, so company means several.
    return bool((ties > max(0.15, 2.5 / np.sqrt(rows))).sum() < min(2, len(telling)))


def _one_sided(view: View, name: str, rest_error: float) -> str:
    """Spot a column that is only ever filled in, or only ever moves, for one outcome."""
    blank = view.table[name].is_null().to_numpy()[view.known]
    if not has_classes(view):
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
