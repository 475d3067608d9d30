"""Cross-fitting: each row is predicted by a model that never saw it, and the best kind is kept."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import lightgbm
import numpy as np
import polars as pl
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from ...core.dataset import Encoder, Floats, Style
from ...core.ladder import Rung, choose, threads
from ...core.settings import Split
from ...core.splits import Fold, Mask, outer_folds
from .study import Study, encode

FOLDS = 5
# Simplest first: a later one must be clearly better on held-out rows to be chosen.
LINEAR: list[tuple[str, Style, float]] = [
    ("a linear model", "linear", 1),
    ("a shrunken linear model", "linear", 30),
    ("smooth curves", "curves", 1),
    ("shrunken smooth curves", "curves", 30),
]
TREES = {"num_leaves": 8, "min_data_in_leaf": 15, "lambda_l2": 5, "learning_rate": 0.1}
MAX_TREES = 500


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
class Average:
    """The mean of the models of all folds, for rows that none of them saw."""

    encoder: Encoder
    models: Sequence[Any]

    def predict(self, table: pl.DataFrame) -> Floats:
        x = encode(self.encoder, table)
        return np.asarray(np.mean([model.predict(x) for model in self.models], axis=0))


class CrossFitter:
    """Fits models of `adjust_for` on one set of folds, which keep each cluster whole."""

    def __init__(self, study: Study) -> None:
        self.study = study
        split = Split(group=study.settings.split.group, folds=FOLDS)
        settings = study.settings.model_copy(update={"split": split})
        self.folds = outer_folds(replace(study.data, pinned=None), settings, study.t)
        styles: list[Style] = ["linear", "curves", "trees"]
        self.encoders = {style: study.data.encoder(style) for style in styles}
        self.x = {style: encode(e, study.data.table) for style, e in self.encoders.items()}

    def best(self, y: Floats, rows: Mask, chance: bool, first: Sequence[Rung] = ()) -> Rung:
        """Learn `y` from some rows. The rung's `inner` is a held-out prediction for every row."""
        folds = [Fold(f.train[rows[f.train]], f.test[rows[f.test]]) for f in self.folds]
        if not all(len(fold.train) and np.ptp(y[fold.train]) for fold in folds):
            return self.constant(y, rows)
        rungs = list(first)
        for name, style, penalty in LINEAR:
            lines = [_line(self.x[style][f.train], y[f.train], penalty, chance) for f in folds]
            rungs.append(self._rung(name, style, lines))
        if all(
            len(fold.test) and len(fold.train) > 2 * TREES["min_data_in_leaf"] for fold in folds
        ):
            rungs.append(self._rung("boosted trees", "trees", self._trees(y, folds, chance)))
        return choose(rungs, _loss(y, rows, chance), self.study.clusters[rows])

    def constant(self, y: Floats, rows: Mask) -> Rung:
        """The same prediction for every row."""
        line = Line(float(y[rows].mean()), np.zeros(self.x["linear"].shape[1]), chance=False)
        return self._rung("a constant", "linear", [line] * len(self.folds))

    def _rung(self, name: str, style: Style, models: Sequence[Any]) -> Rung:
        held_out = np.empty(len(self.study.data))
        for model, fold in zip(models, self.folds, strict=True):
            held_out[fold.test] = model.predict(self.x[style][fold.test])
        return Rung(name, Average(self.encoders[style], models), held_out)

    def _trees(self, y: Floats, folds: list[Fold], chance: bool) -> list[lightgbm.Booster]:
        """Stopped where held-out rows stop improving: overfitted trees make the weights explode."""
        params = TREES | {
            "objective": "binary" if chance else "l2",
            "seed": self.study.settings.seed,
            "deterministic": True,
            "force_col_wise": True,
            "num_threads": threads(len(y)),
            "verbosity": -1,
        }
        categorical = self.encoders["trees"].categorical
        rows = lightgbm.Dataset(self.x["trees"], y, categorical_feature=categorical, params=params)
        stop = lightgbm.early_stopping(8, verbose=False)
        pairs = [(fold.train, fold.test) for fold in folds]
        fit: Any = lightgbm.cv(
            params, rows, MAX_TREES, pairs, callbacks=[stop], return_cvbooster=True
        )
        return list(fit["cvbooster"].boosters)


def _line(x: Floats, y: Floats, penalty: float, chance: bool) -> Line:
    if chance:
        fit = LogisticRegression(C=1 / penalty, solver="newton-cholesky").fit(x, y)
        return Line(float(fit.intercept_[0]), fit.coef_[0], chance)
    centred = x - x.mean(axis=0)
    slopes = np.linalg.solve(centred.T @ centred + penalty * np.eye(x.shape[1]), centred.T @ y)
    return Line(float(y.mean() - x.mean(axis=0) @ slopes), slopes, chance)


def _loss(y: Floats, rows: Mask, chance: bool) -> Callable[[Floats], Floats]:
    if chance:
        return lambda p: -np.log(np.where(y == 1, p, 1 - p).clip(1e-6))[rows]
    return lambda predicted: (y - predicted)[rows] ** 2
