"""The ladder. Each model scores a row by its log hazard, relative to a shared baseline."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from scipy.optimize import minimize

from advisor_runtime.data.dataset import Data, Encoder, Style
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.selection import FittedCandidate, Model, choose
from advisor_runtime.models.boosting import boost, lightgbm, tree_parameters
from advisor_runtime.tasks.structured.protocol import Fitted
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.parallel import threads

from .outcomes import Outcomes, Settings

ABOUT = {
    "guess": "one Kaplan-Meier curve for everyone",
    "cox": "a Cox model",
    "curves": "a Cox model with smooth curves",
    "trees": "boosted trees",
    "blend": "an average of the curves and the trees",
}
PENALTIES = [300, 60, 10, 1]
LIMIT = 30  # on a log hazard, so that its exponential stays finite
GRID = 200  # points at which a curve is summed


@dataclass(frozen=True)
class Flat:
    """The same risk for everyone."""

    def predict(self, table: pl.DataFrame) -> Floats:
        return np.zeros(len(table))


@dataclass(frozen=True)
class Cox:
    """A weight for each encoded column."""

    encoder: Encoder
    weights: Floats
    centre: float

    def predict(self, table: pl.DataFrame) -> Floats:
        return np.asarray(self.encoder.transform(table) @ self.weights - self.centre)


@dataclass(frozen=True)
class Boosted:
    """Trees whose sum is the log hazard."""

    encoder: Encoder
    booster: lightgbm.Booster

    def predict(self, table: pl.DataFrame) -> Floats:
        x = self.encoder.transform(table)
        return np.asarray(self.booster.predict(x, raw_score=True, num_threads=threads(len(x))))


@dataclass(frozen=True)
class Average:
    """The mean score of some models."""

    models: list[Model]

    def predict(self, table: pl.DataFrame) -> Floats:
        return np.asarray(np.mean([model.predict(table) for model in self.models], axis=0))


@dataclass(frozen=True)
class Curves:
    """A model with its baseline, which turns a score into a chance for every time."""

    model: Model
    slope: float  # held-out rows show how far to trust the spread of the scores
    times: Floats
    baseline: Floats  # the cumulative hazard: 0, then its value after each of `times`

    def predict(self, table: pl.DataFrame) -> Floats:
        return np.clip(self.slope * self.model.predict(table), -LIMIT, LIMIT)

    def chance(self, scores: Floats, by: float) -> Floats:
        """The chance that the event has happened by a time."""
        hazard = self.baseline[np.searchsorted(self.times, by, side="right")]
        return np.asarray(-np.expm1(-hazard * np.exp(scores)))

    def mean_time(self, scores: Floats) -> Floats:
        """The expected time without the event, counted up to the longest duration seen."""
        edges = np.unique([0, *np.quantile(self.times, np.linspace(0, 1, GRID), method="lower")])
        total = np.zeros(len(scores))
        for start, width in zip(edges, np.diff(edges), strict=False):
            total += width * (1 - self.chance(scores, start + width / 2))
        return total


def expected_events(y: Outcomes, scores: Floats) -> tuple[Floats, Floats]:
    """For each row, the events to expect over its duration, and the hazard at its end."""
    ratios = np.exp(np.clip(scores, -LIMIT, LIMIT))
    hazard = y.hazard(ratios)
    return hazard.cumsum()[y.step] * ratios, hazard[y.step] * ratios


def loss(y: Outcomes, scores: Floats) -> Floats:
    """Each row's share of Cox's negative log likelihood, up to a constant."""
    expected, last = expected_events(y, scores)
    return expected - np.log(np.where(y.event > 0, last, 1))


def cox(x: Any, y: Outcomes, penalty: float, offset: Floats | float = 0) -> Floats:
    """The weights of a ridge-penalised Cox model, with Breslow's handling of ties."""

    def objective(weights: Floats) -> tuple[float, Floats]:
        scores = x @ weights + offset
        value = loss(y, scores).sum() + penalty * weights @ weights / 2
        slope = x.T @ (expected_events(y, scores)[0] - y.event) + penalty * weights
        return value / x.shape[0], slope / x.shape[0]

    start = np.zeros(x.shape[1])
    return np.asarray(minimize(objective, start, jac=True, method="L-BFGS-B", tol=1e-7).x)


class Ladder:
    """Fits rungs on some rows. Each `fit_` gives a model, and its scores for inner test rows."""

    def __init__(self, data: Data, settings: Settings) -> None:
        self.data, self.settings = data, settings
        self.y = Outcomes.of(data.table, settings)
        self.folds = splits.inner_folds(data, settings, self.y.event)
        self.held_out = np.concatenate([fold.test for fold in self.folds])
        self.inner_y = self.y[self.held_out]
        self._done: dict[str, tuple[Model, Floats]] = {}

    def fitted(self, name: str) -> tuple[Model, Floats]:
        """Fit a rung once. Without events to learn from, there is only the guess."""
        if name not in self._done:
            learnable = all(self.y.event[fold.train].any() for fold in self.folds)
            self._done[name] = getattr(self, f"fit_{name if learnable else 'guess'}")()
        return self._done[name]

    def fit_guess(self) -> tuple[Model, Floats]:
        return Flat(), np.zeros(len(self.held_out))

    def fit_cox(self, style: Style = "linear") -> tuple[Model, Floats]:
        """Lower the penalty for as long as the inner folds gain by it."""
        encoder = self.data.encoder(style)
        x = encoder.transform(self.data.table)

        def held_out(fold: splits.Fold, penalty: float) -> Floats:
            scores = x @ cox(x[fold.train], self.y[fold.train], penalty)
            return np.asarray(scores[fold.test] - scores[fold.train].mean())

        best, least, inner = PENALTIES[0], np.inf, np.zeros(0)
        for penalty in PENALTIES:
            attempt = np.concatenate([held_out(fold, penalty) for fold in self.folds])
            if (total := loss(self.inner_y, attempt).sum()) >= least:
                break
            best, least, inner = penalty, total, attempt
        weights = cox(x, self.y, best)
        return Cox(encoder, weights, float((x @ weights).mean())), inner

    def fit_curves(self) -> tuple[Model, Floats]:
        return self.fit_cox("curves")

    def fit_trees(self) -> tuple[Model, Floats]:
        """With the baseline fixed, Cox's likelihood is Poisson's, the baseline being exposure."""
        encoder = self.data.encoder("ordinal")
        x = encoder.transform(self.data.table)
        linear = np.clip(self.fitted("cox")[0].predict(self.data.table), -LIMIT, LIMIT)
        exposure = np.maximum(self.y.hazard(np.exp(linear)).cumsum()[self.y.step], 1e-9)
        params = tree_parameters(self.settings.trees, len(x), x.shape[1], self.settings.seed)
        params |= {"objective": "poisson", "poisson_max_delta_step": 0.1, "max_delta_step": 2}
        rows = lightgbm.Dataset(
            x,
            self.y.event / exposure,
            weight=exposure,
            categorical_feature=encoder.categorical,
            params=params,
        )
        booster, inner = boost(params, rows, self.folds, x)
        return Boosted(encoder, booster), np.log(inner)

    def fit_blend(self) -> tuple[Model, Floats]:
        (curves, smooth), (trees, stepped) = self.fitted("curves"), self.fitted("trees")
        return Average([curves, trees]), (smooth + stepped) / 2

    def rung(self, name: str) -> FittedCandidate:
        """Fit a model, then its slope and its baseline."""
        model, inner = self.fitted(name)
        change = cox(inner[:, None], self.inner_y, penalty=10, offset=inner)[0]
        slope = float(np.clip(1 + change, 0.2, 2))
        # Scores on rows that a model has seen are too spread out, so held-out ones are preferred.
        whole = len(self.held_out) == len(self.data)
        y, scores = (self.inner_y, inner) if whole else (self.y, model.predict(self.data.table))
        # Where many cases end at one time, this lifts Breslow's steps to Kaplan-Meier's.
        ending = y.hazard().clip(1e-12, 1 - 1e-6)
        ratios = np.exp(np.clip(slope * scores, -LIMIT, LIMIT))
        steps = y.hazard(ratios) * -np.log1p(-ending) / ending
        curves = Curves(model, slope, y.times, np.append(0, steps.cumsum()))
        ships = name == "cox" or (name != "guess" and not self.settings.explainable)
        return FittedCandidate(name, curves, slope * inner, ships, ABOUT[name])


def fit(data: Data, settings: Settings) -> Fitted:
    """Fit the ladder on some rows, and choose a rung by the likelihood of held-out ones."""
    ladder = Ladder(data, settings)
    rungs = [ladder.rung(name) for name in dict.fromkeys(["guess", "cox", *settings.models])]
    units = splits.resampling_units(data.take(ladder.held_out), settings.split)[0]
    return Fitted(rungs, choose(rungs, lambda scores: loss(ladder.inner_y, scores), units))
