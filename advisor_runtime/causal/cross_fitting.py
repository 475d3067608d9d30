"""Cross-fitting: each row is predicted by a model that never saw it, and the best kind is kept."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import polars as pl
from scipy.special import expit

from advisor_runtime.data.dataset import Encoder
from advisor_runtime.model_selection.selection import FittedCandidate, Model, choose
from advisor_runtime.model_selection.splits import Fold, outer_folds
from advisor_runtime.models.boosting import boost, lightgbm, tree_parameters
from advisor_runtime.models.linear import penalised
from advisor_runtime.settings import Split
from advisor_runtime.utils.arrays import Floats, Ints, Mask

from .study import Study, encode

FOLDS = 5
# Simplest first: a later one must be clearly better on held-out rows to be chosen.
LINEAR: list[tuple[str, str, float]] = [
    ("a linear model", "linear", 0.1),
    ("a shrunken linear model", "linear", 30),
    ("a model with squares and products", "pairs", 3),
    ("smooth curves", "curves", 1),
    ("shrunken smooth curves", "curves", 30),
]
MAX_PAIRED = 15  # columns
TREES_FROM = 200  # rows


@dataclass(frozen=True)
class Line:
    """A fitted linear model, of a number or of a chance."""

    intercept: float
    slopes: Floats
    chance: bool

    def predict(self, x: Floats) -> Floats:
        values = self.intercept + x @ self.slopes
        return np.asarray(expit(values) if self.chance else values)


@dataclass(frozen=True)
class Encoded:
    """A model behind its encoder."""

    encode: Callable[[pl.DataFrame], Floats]
    model: Line | lightgbm.Booster

    def predict(self, table: pl.DataFrame) -> Floats:
        return np.asarray(self.model.predict(self.encode(table)))


@dataclass(frozen=True)
class Mix:
    """A weighted sum of models."""

    parts: Sequence[tuple[float, Model]]

    def predict(self, table: pl.DataFrame) -> Floats:
        return np.asarray(sum(weight * model.predict(table) for weight, model in self.parts))


class CrossFitter:
    """Fits models of `adjust_for` on one set of folds, which keep each cluster whole."""

    def __init__(self, study: Study) -> None:
        self.study = study
        split = Split(group=study.settings.split.group, folds=FOLDS)
        settings = study.settings.model_copy(update={"split": split})
        self.folds = outer_folds(replace(study.data, fixed_split=None), settings, study.t)
        linear, trees = study.data.encoder("onehot"), study.data.encoder("ordinal")
        self.categorical = trees.categorical
        self.encoders = {
            "linear": partial(encode, linear),
            "curves": partial(encode, study.data.encoder("splines")),
            "trees": partial(encode, trees),
            **({"pairs": partial(_pairs, linear)} if len(linear.names) <= MAX_PAIRED else {}),
        }
        self.x = {style: encoder(study.data.table) for style, encoder in self.encoders.items()}

    def best(
        self, y: Floats, rows: Mask, chance: bool, first: Sequence[FittedCandidate] = ()
    ) -> FittedCandidate:
        """Learn `y` from some rows. The rung's `inner` is a held-out prediction for every row."""
        folds = [Fold(f.train[rows[f.train]], f.test[rows[f.test]]) for f in self.folds]
        if not all(len(fold.train) and np.ptp(y[fold.train]) for fold in folds):
            return self.constant(y, rows)
        rungs, tested = list(first), np.concatenate([fold.test for fold in folds])
        for name, style, penalty in (entry for entry in LINEAR if entry[1] in self.x):
            x = self.x[style]
            *lines, whole = _lines(x, y, [*(fold.train for fold in folds), rows], penalty, chance)
            rungs.append(self._rung(name, style, whole))
            for line, fold in zip(lines, folds, strict=True):
                rungs[-1].inner[fold.test] = line.predict(x[fold.test])
        pick = partial(choose, loss=_loss(y, rows, chance), units=self.study.clusters[rows])
        smooth = pick(rungs)
        if rows.sum() < TREES_FROM:
            return smooth
        booster, held_out = self._trees(y, rows, folds, chance)
        trees = self._rung("boosted trees", "trees", booster)
        trees.inner[tested] = held_out
        # Trees alone give spiky chances, and so a few huge weights. An average is steadier.
        both = Mix(((0.5, smooth.model), (0.5, trees.model)))
        name = f"{smooth.name} averaged with trees"
        return pick([smooth, FittedCandidate(name, both, (smooth.inner + trees.inner) / 2), trees])

    def constant(self, y: Floats, rows: Mask) -> FittedCandidate:
        """The same prediction for every row."""
        line = Line(float(y[rows].mean()), np.zeros(self.x["linear"].shape[1]), chance=False)
        return self._rung("a constant", "linear", line)

    def _rung(self, name: str, style: str, model: Line | lightgbm.Booster) -> FittedCandidate:
        predicted = np.asarray(model.predict(self.x[style]))
        return FittedCandidate(name, Encoded(self.encoders[style], model), predicted)

    def _trees(
        self, y: Floats, rows: Mask, folds: list[Fold], chance: bool
    ) -> tuple[lightgbm.Booster, Floats]:
        """Stopped where held-out rows stop improving: overfitted trees make the weights explode."""
        x, place = self.x["trees"][rows], np.cumsum(rows) - 1
        params = tree_parameters("shallow", len(x), x.shape[1], self.study.settings.seed)
        params |= {"objective": "binary" if chance else "l2", "learning_rate": 0.1}
        params["feature_fraction"] = 1  # of a handful of columns, any two may act together
        dataset = lightgbm.Dataset(x, y[rows], categorical_feature=self.categorical, params=params)
        inside = [Fold(place[fold.train], place[fold.test]) for fold in folds if len(fold.test)]
        return boost(params, dataset, inside, x)


def _pairs(encoder: Encoder, table: pl.DataFrame) -> Floats:
    x = encode(encoder, table)
    first, second = np.triu_indices(x.shape[1])
    return np.column_stack([x, x.clip(-5, 5)[:, first] * x.clip(-5, 5)[:, second]])


def _lines(
    x: Floats, y: Floats, samples: list[Mask | Ints], penalty: float, chance: bool
) -> Iterator[Line]:
    """Fit each set of rows. A fit has one optimum, so starting from the last only saves steps."""
    logistic = penalised(penalty, solver="newton-cholesky", warm_start=True)
    for inputs, known in ((x[rows], y[rows]) for rows in samples):
        if chance:
            logistic.fit(inputs, known)
            yield Line(float(logistic.intercept_[0]), logistic.coef_[0].copy(), chance)
        else:
            centred = inputs - (middle := inputs.mean(axis=0))
            gram = centred.T @ centred + penalty * np.eye(x.shape[1])
            slopes = np.linalg.solve(gram, centred.T @ known)
            yield Line(float(known.mean() - middle @ slopes), slopes, chance)


def _loss(y: Floats, rows: Mask, chance: bool) -> Callable[[Floats], Floats]:
    if chance:
        return lambda p: -np.log(np.where(y == 1, p, 1 - p).clip(1e-6))[rows]
    return lambda predicted: (y - predicted)[rows] ** 2
