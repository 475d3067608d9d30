"""The learning curve: picked rows against as many random ones, scored on the same test rows."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.metric import Score
from advisor_runtime.model_selection import splits
from advisor_runtime.reporting.result import Grid, Plot, Result, Section
from advisor_runtime.supervision.watching import Watched
from advisor_runtime.tasks.supervised.models import TrainingSet
from advisor_runtime.utils.arrays import Floats, Ints

from .query_strategy import PENALTY

POINTS = 5
SHUFFLES = 3  # of the random rows, so that their curve is not one lucky draw
ABOUT = (
    "Each point is a linear model, scored on random rows that it never saw. Once the picked curve "
    "is flat, more labels add little. The random curve learns from the rest of the test set, so "
    "it stops at that size."
)


@dataclass(frozen=True)
class Extra:
    """The labelled rows outside the test set, by file row: the file's own, then those picked."""

    y: dict[int, float]
    picked: Ints

    def among(self, t: TrainingSet) -> tuple[pl.DataFrame, Floats]:
        """Those that a fit may see."""
        table = t.unlabelled.table
        return table, table[ROW].replace_strict(self.y, return_dtype=pl.Float64).to_numpy()


def learning_curve(
    watched: Watched, result: Result, extra: Extra, quantity: bool
) -> tuple[str, Section, dict[str, Score]]:
    """A sentence, a section, and the error that picking saved at the last size that both reach."""
    fits = [watched.without(trial)[0].training for trial in result.outer_folds]
    final, most = watched.final[0].training, len(extra.picked)
    both = min(most, *(len(t.y) for t in fits))
    sizes = sorted({both, *np.linspace(0, most, POINTS + 1)[1:].round().astype(int).tolist()} - {0})
    tests = watched.tests(result)
    parts = [
        _errors(t, extra, final.data.table[rows], final.y[rows], sizes, both, quantity)
        for t, rows in zip(fits, tests, strict=True)
    ]
    errors = {key: np.concatenate([part[key] for part in parts]) for key in parts[0]}
    tested = final.data.take(np.concatenate(tests))
    resampler = Resampler(
        splits.resampling_units(tested, final.settings.split), final.settings.seed
    )
    scores = {key: resampler.mean(each, "lower") for key, each in errors.items()}
    picked, random = errors["picked", both], errors["random", both]
    gain = resampler.mean(random - picked, "higher")

    measure = "Mean absolute error" if quantity else "Error rate"
    outcome = "Neither is clearly better yet."
    if (gain.low or 0) > 0:
        outcome = "Picking is clearly better."
    elif (gain.high or 0) < 0:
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
    return sentence, section, {"gain_over_random": gain}


def _errors(
    t: TrainingSet,
    extra: Extra,
    test: pl.DataFrame,
    truth: Floats,
    sizes: list[int],
    both: int,
    quantity: bool,
) -> dict[tuple[str, int], Floats]:
    """Each test row's error in one fold. Both curves start from the file's own labels."""
    others, others_y = extra.among(t)
    table, y = pl.concat([others, t.data.table]), np.r_[others_y, t.y]
    encoder = t.data.make_encoder({n: t.data.columns[n] for n in t.data.features}, "linear")
    x, x_test = encoder.fit(table).transform(table), encoder.transform(test)
    file_rows = others[ROW].to_numpy()
    given = np.flatnonzero(~np.isin(file_rows, extra.picked))

    def error(added: Ints) -> Floats:
        rows = np.r_[given, added]
        if len(np.unique(y[rows])) < 2:
            guess = t.objective.guess(y[rows] if len(rows) else y)
            predicted = np.full((len(truth), *guess.shape), guess)
        else:
            predicted = t.objective.output(
                t.objective.linear(x[rows], y[rows], PENALTY, None), x_test
            )
        if quantity:
            return np.asarray(np.abs(truth - predicted))
        given_class = predicted.argmax(axis=1) if predicted.ndim > 1 else predicted > 0.5
        return np.asarray(truth != given_class, dtype=float)

    rng = np.random.default_rng(t.settings.seed)
    orders = [len(others) + rng.permutation(len(t.y)) for _ in range(SHUFFLES)]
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
        lows, highs = ([getattr(p, end) or p.value for p in points] for end in ("low", "high"))
        axes.fill_between(sizes, lows, highs, alpha=0.15)
    axes.set(xlabel="Labels asked for, beyond the test set", ylabel=measure)
    axes.legend()
