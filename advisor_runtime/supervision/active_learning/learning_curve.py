"""The learning curve: picked rows against as many random ones, scored on the same test rows."""

from typing import Any

import numpy as np

from advisor_runtime.columns.cells import ROW
from advisor_runtime.metrics.metric import Score
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.comparison import Comparison
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.splits import Fold
from advisor_runtime.reporting.result import Evidence, Grid, Plot, Section
from advisor_runtime.supervision.classes import most_likely
from advisor_runtime.supervision.refit import joined
from advisor_runtime.tasks.supervised.task import SupervisedTask
from advisor_runtime.utils.arrays import Floats, Ints

from .validation import TrainOnly

POINTS = 5
SHUFFLES = 3  # of the random rows, so that their curve is not one lucky draw
ABOUT = (
    "Each point is a linear model, scored on random rows that it never saw. Once the picked curve "
    "is flat, more labels add little. The random curve learns from the rest of the test set, so "
    "it stops at that size."
)


def learning_curve(
    cv: CrossValidation[SupervisedTask], train_only: TrainOnly, alpha: float = 3
) -> Evidence:
    """The error of a linear model with the penalty `alpha`, at each number of labels."""
    if not (most := len(train_only.picked)):
        return Evidence()
    both = min(most, *(len(fold.train) for fold in cv.folds))
    sizes = sorted({both, *np.linspace(0, most, POINTS + 1)[1:].round().astype(int).tolist()} - {0})
    parts = [_errors(cv.task, fold, train_only, sizes, both, alpha) for fold in cv.folds]
    errors = {key: np.concatenate([part[key] for part in parts]) for key in parts[0]}
    scores = {key: cv.resampler.mean(each, "lower") for key, each in errors.items()}
    measure = "Error rate" if cv.task.classes else "Mean absolute error"
    gain = cv.resampler.mean(errors["random", both] - errors["picked", both], "higher")
    comparison = Comparison(gain, "as many random rows", measure)

    outcome = "Neither is clearly better yet."
    if comparison.better:
        outcome = "Picking is clearly better."
    elif comparison.worse:
        outcome = "Picking is clearly worse, so set strategy: random in spec.yaml."
    sentence = (
        f"{measure} after {both:,} labels is {scores['picked', both]} if picked, and "
        f"{scores['random', both]} if drawn at random. {outcome}"
    )
    rows = [[f"{n:,}", scores["picked", n], scores.get(("random", n), "")] for n in sizes]
    plot = Plot(
        "Lower is better. Bands are 95% intervals.", lambda axes: _draw(axes, scores, measure)
    )
    section = Section(
        "Does picking pay?", [ABOUT, plot, Grid(["Labels", "Picked", "Random"], rows)]
    )
    return Evidence(verdict=[sentence], metrics={"gain_over_random": gain}, sections=[section])


def _errors(
    task: SupervisedTask, fold: Fold, extra: TrainOnly, sizes: list[int], both: int, alpha: float
) -> dict[tuple[str, int], Floats]:
    """Each test row's error in one fold. Both curves start from the file's own labels."""
    (random, random_y), test = task.rows_for(fold), task.data.take(fold.test)
    others = splits.apart_from(task.unlabelled, test, task.settings.split)
    data, y = joined(others, random), np.r_[extra.labels_of(others), random_y]
    encoder, objective, truth = data.encoder("onehot"), task.objective, task.y[fold.test]
    x, x_test = encoder.transform(data.table), encoder.transform(test.table)
    file_rows = others.table[ROW].to_numpy()
    given = np.flatnonzero(~np.isin(file_rows, extra.picked))

    def error(added: Ints) -> Floats:
        rows = np.r_[given, added]
        if len(np.unique(y[rows])) < 2:
            guess = objective.guess(y[rows] if len(rows) else y)
            predicted = np.full((len(truth), *guess.shape), guess)
        else:
            model = objective.fit(objective.linear(alpha), x[rows], y[rows])
            predicted = objective.output(model, x_test)
        if task.classes:
            return np.asarray(truth != most_likely(predicted), dtype=float)
        return np.asarray(np.abs(truth - predicted))

    rng = np.random.default_rng(task.settings.seed)
    orders = [len(others) + rng.permutation(len(random)) for _ in range(SHUFFLES)]
    found = {}
    for size in sizes:
        found["picked", size] = error(np.flatnonzero(np.isin(file_rows, extra.picked[:size])))
        if size <= both:
            found["random", size] = np.mean([error(order[:size]) for order in orders], axis=0)
    return found


def _draw(axes: Any, scores: dict[tuple[str, int], Score], measure: str) -> None:
    for name in ("picked", "random"):
        sizes, points = zip(
            *((n, s) for (kind, n), s in scores.items() if kind == name), strict=True
        )
        axes.plot(sizes, [point.value for point in points], "o-", label=name.capitalize())
        lows = [p.value if p.low is None else p.low for p in points]
        highs = [p.value if p.high is None else p.high for p in points]
        axes.fill_between(sizes, lows, highs, alpha=0.15)
    axes.set(xlabel="Labels asked for, beyond the test set", ylabel=measure)
    axes.legend()
