"""The models on the ladder. To try another, write a `fit_...` function and add it to `RUNGS`."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import product
from typing import Any, Protocol

import numpy as np
import polars as pl
from sklearn.tree import ExtraTreeRegressor

from advisor_runtime.columns.reader import as_times
from advisor_runtime.data.dataset import Data, Encoder, Style
from advisor_runtime.model_selection.selection import FittedCandidate, Model
from advisor_runtime.model_selection.splits import Fold
from advisor_runtime.models.boosting import boost, lightgbm, tree_parameters
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.parallel import threads

from .settings import Settings

ABOUT = {
    "guess": "a trivial guess",
    "linear": "a linear model",
    "curves": "a linear model with smooth curves",
    "trees": "boosted trees",
    "blend": "an average of smooth curves, boosted trees and a forest",
    "recent": "a linear model that favours recent rows",
    "selected": "a linear model on the few columns that matter most",
}
PENALTIES = [300, 30, 3, 0.3]
HALF_LIVES = [0.25, 0.1, 0.04]  # as a share of the time that the rows span
SELECTIONS = [5, 20, 80]  # how many columns to keep
FOREST, TRIAL_FOREST = 40, 12  # trees in the forest that ships, and in each inner fold's
SHARES = [0, 0.15, 0.3, 0.5, 0.7]  # the weights that a blend tries
Adjust = Callable[[Floats], Floats]


class Objective(Protocol):
    """What depends on the kind of target."""

    @property
    def boosting(self) -> dict[str, Any]:
        """LightGBM's objective."""

    def guess(self, y: Floats) -> Floats:
        """The best constant prediction."""

    def linear(self, x: Any, y: Floats, penalty: float, weights: Floats | None) -> Any:
        """Fit a scikit-learn linear model."""

    def output(self, estimator: Any, x: Any) -> Floats:
        """Predict with it."""

    def loss(self, y: Floats, predicted: Floats) -> Floats:
        """How wrong each prediction is."""

    def calibration(self, y: Floats, predicted: Floats) -> Adjust:
        """Learn a correction from held-out predictions."""


@dataclass
class TrainingSet:
    """Rows to learn from, with the inner folds that every choice is made on."""

    data: Data
    y: Floats
    folds: list[Fold]
    objective: Objective
    settings: Settings
    unlabelled: Data  # rows with no label, from no group, site or period of the outer test rows
    method: "Method"
    _done: dict[str, FittedCandidate] = field(default_factory=dict, init=False)

    @property
    def inner_y(self) -> Floats:
        """The truth for the inner test rows, fold after fold."""
        return np.concatenate([self.y[fold.test] for fold in self.folds])

    @property
    def signal(self) -> Floats:
        """The target as columns to average: itself, or a 0 or 1 for each of several classes."""
        classes = self.objective.guess(self.y).size
        return np.eye(classes)[self.y.astype(int)] if classes > 1 else self.y[:, None]

    def loss(self, inner: Floats) -> float:
        """The mean loss of predictions for the inner test rows."""
        return float(self.objective.loss(self.inner_y, inner).mean())

    def rung(self, name: str) -> FittedCandidate:
        """Fit a rung once. A target that never varies here leaves only the guess."""
        if name not in self._done:
            varied = all(np.ptp(self.y[fold.train]) for fold in self.folds)
            self._done[name] = FittedCandidate(name, *RUNGS[name if varied else "guess"](self))
        return self._done[name]


# Fits the rungs, the trivial guess first. A method for imperfect labels supplies its own.
Method = Callable[[TrainingSet], list[FittedCandidate]]


def fit_rungs(training: TrainingSet) -> list[FittedCandidate]:
    """Fit and calibrate the trivial guess and each model that the settings list."""
    settings, guess = training.settings, training.rung("guess")
    rungs = [FittedCandidate("guess", guess.model, guess.inner, ships=False, about=ABOUT["guess"])]
    names = [name for name in settings.models if name != "recent" or settings.split.time]
    for name in dict.fromkeys(["linear"] * (settings.explainable or not names) + names):
        rung = training.rung(name)
        adjust = training.objective.calibration(training.inner_y, rung.inner)
        ships = name == "linear" or not settings.explainable
        model = Calibrated(rung.model, adjust)
        rungs.append(FittedCandidate(name, model, adjust(rung.inner), ships, ABOUT.get(name, name)))
    return rungs


@dataclass(frozen=True)
class Guess:
    """The same prediction for every row."""

    value: Floats

    def predict(self, table: pl.DataFrame) -> Floats:
        return np.full((len(table), *np.shape(self.value)), self.value)


@dataclass(frozen=True)
class Linear:
    """A scikit-learn linear model behind its encoder."""

    encoder: Encoder
    estimator: Any
    objective: Objective
    columns: Ints | None = None  # those of the encoder's that it uses, if not all

    def predict(self, table: pl.DataFrame) -> Floats:
        x = self.encoder.transform(table)
        return self.objective.output(
            self.estimator, x if self.columns is None else x[:, self.columns]
        )


@dataclass(frozen=True)
class Trees:
    """LightGBM behind its encoder."""

    encoder: Encoder
    booster: lightgbm.Booster

    def predict(self, table: pl.DataFrame) -> Floats:
        x = self.encoder.transform(table)
        return np.asarray(self.booster.predict(x, num_threads=threads(len(table))))


@dataclass(frozen=True)
class Forest:
    """Deep, randomly split trees. A plain list, as scikit-learn's forests are slow on one row."""

    encoder: Encoder
    trees: list[ExtraTreeRegressor]

    def predict(self, table: pl.DataFrame) -> Floats:
        return self.output(_single(self.encoder.transform(table)))

    def output(self, x: Any) -> Floats:
        mean: Floats = np.asarray(
            sum(tree.tree_.predict(x) for tree in self.trees) / len(self.trees)
        )
        return mean.reshape(len(x), -1) if self.trees[0].n_outputs_ > 1 else mean.ravel()


def _single(x: Floats) -> Any:
    """scikit-learn's trees take single precision, and refuse a value that overflows it."""
    return x.clip(-1e30, 1e30).astype(np.float32)


@dataclass(frozen=True)
class Blend:
    """A weighted average of two models."""

    first: Model
    second: Model
    weight: float

    def predict(self, table: pl.DataFrame) -> Floats:
        first, second = self.first.predict(table), self.second.predict(table)
        return self.weight * first + (1 - self.weight) * second


@dataclass(frozen=True)
class Calibrated:
    """A model with its correction."""

    model: Model
    adjust: Adjust

    def predict(self, table: pl.DataFrame) -> Floats:
        return self.adjust(self.model.predict(table))


# Each returns the model refit on all the rows, and its predictions for the inner test rows.


def fit_guess(t: TrainingSet) -> tuple[Model, Floats]:
    """Ignore the inputs."""
    model = Guess(t.objective.guess(t.y))
    return model, model.predict(t.data.table.clear(len(t.inner_y)))


def fit_linear(
    t: TrainingSet, style: Style = "linear", recent: bool = False
) -> tuple[Model, Floats]:
    """A penalised linear model. The penalty, and any half-life, are chosen on the inner folds."""
    encoder = t.data.encoder(style)
    x = encoder.transform(t.data.table)
    times = as_times(t.data.table[t.settings.split.time or ""]).to_numpy() if recent else None

    def fit(rows: Any, penalty: float, half_life: float) -> Any:
        weights = None
        if times is not None:
            age = (np.nanmax(times[rows]) - times[rows]) / (np.nanmax(times) - np.nanmin(times))
            weights = 0.5 ** (np.nan_to_num(age, nan=1) / half_life)
        return t.objective.linear(x[rows], t.y[rows], penalty, weights)

    def held_out(choice: tuple[float, float]) -> Floats:
        parts = [t.objective.output(fit(f.train, *choice), x[f.test]) for f in t.folds]
        return np.concatenate(parts)

    choices = [(3.0, life) for life in HALF_LIVES] if recent else [(p, 1.0) for p in PENALTIES]
    best, inner = choices[0], held_out(choices[0])
    for choice in choices[1:]:
        if t.loss(attempt := held_out(choice)) >= t.loss(inner):
            break
        best, inner = choice, attempt
    return Linear(encoder, fit(slice(None), *best), t.objective), inner


def fit_selected(t: TrainingSet) -> tuple[Model, Floats]:
    """For more columns than the rows can bear. Each fold picks its own, from its training rows."""
    encoder = t.data.encoder("onehot")
    x, signal = encoder.transform(t.data.table), t.signal

    def fit(rows: Any, count: int) -> tuple[Any, Ints]:
        pull = np.abs(x[rows].T @ (signal[rows] - signal[rows].mean(axis=0))).max(axis=1)
        columns = np.sort(np.argsort(-pull)[:count])
        return t.objective.linear(x[rows][:, columns], t.y[rows], 3.0, None), columns

    def held_out(count: int) -> Floats:
        fits = [(*fit(fold.train, count), fold.test) for fold in t.folds]
        return np.concatenate([t.objective.output(e, x[test][:, at]) for e, at, test in fits])

    attempts = {count: held_out(count) for count in SELECTIONS}
    best = min(attempts, key=lambda count: t.loss(attempts[count]))
    estimator, columns = fit(slice(None), best)
    return Linear(encoder, estimator, t.objective, columns), attempts[best]


def fit_trees(t: TrainingSet) -> tuple[Model, Floats]:
    """Boosted trees, stopped where the inner folds stop improving."""
    encoder = t.data.encoder("ordinal")
    x = encoder.transform(t.data.table)
    params = t.objective.boosting | tree_parameters(
        t.settings.trees, x.shape[0], x.shape[1], t.settings.seed
    )
    params["max_bin"] = min(params["max_bin"], max(63, len(x) // 20))  # finer only costs time
    rows = lightgbm.Dataset(x, t.y, categorical_feature=encoder.categorical, params=params)
    booster, inner = boost(params, rows, t.folds, x, patience=round(1.5 / params["learning_rate"]))
    return Trees(encoder, booster), inner


def fit_forest(t: TrainingSet) -> tuple[Model, Floats]:
    """Seldom the best alone, but it remembers close neighbours, which boosting smooths over."""
    encoder = t.data.encoder("ordinal")
    x, signal = _single(encoder.transform(t.data.table)), t.signal
    options = {
        "max_features": min(math.ceil(0.4 * x.shape[1]), 30),
        "min_samples_split": max(4, len(x) // 1_000),  # bounds the size of the saved model
        "random_state": np.random.RandomState(t.settings.seed),
    }

    def fit(rows: Any, count: int) -> Forest:
        inputs, wanted = x[rows], signal[rows]
        blanks = np.isnan(inputs).any()  # the slow check of the input is what finds them
        trees = (ExtraTreeRegressor(**options) for _ in range(count))
        return Forest(encoder, [tree.fit(inputs, wanted, check_input=blanks) for tree in trees])

    inner = [fit(fold.train, TRIAL_FOREST).output(x[fold.test]) for fold in t.folds]
    return fit(slice(None), FOREST), np.concatenate(inner)


def fit_blend(t: TrainingSet) -> tuple[Model, Floats]:
    """Curves, boosted trees and a forest make different mistakes, so their average often wins."""
    curves, trees, forest = t.rung("curves"), t.rung("trees"), t.rung("forest")

    def mix(smooth: float, deep: float) -> Floats:
        steps = deep * forest.inner + (1 - deep) * trees.inner
        return smooth * curves.inner + (1 - smooth) * steps

    smooth, deep = min(product(SHARES, SHARES), key=lambda shares: t.loss(mix(*shares)))
    steps = Blend(forest.model, trees.model, deep) if deep else trees.model
    return Blend(curves.model, steps, smooth), mix(smooth, deep)


RUNGS: dict[str, Callable[[TrainingSet], tuple[Model, Floats]]] = {
    "guess": fit_guess,
    "linear": fit_linear,
    "curves": lambda t: fit_linear(t, "curves"),
    "trees": fit_trees,
    "forest": fit_forest,
    "blend": fit_blend,
    "recent": lambda t: fit_linear(t, recent=True),
    "selected": fit_selected,
}
