"""The ladder: a random order, models that score each row alone, and LambdaRank."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import Ridge

from advisor_runtime.data.dataset import Data, Encoder
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.selection import FittedCandidate, choose
from advisor_runtime.models.boosting import boost, lightgbm, tree_parameters
from advisor_runtime.tasks.structured.protocol import Fitted
from advisor_runtime.utils.arrays import Floats

from .metrics import Settings, gains, lists_of, ndcg

ABOUT = {
    "guess": "a random order",
    "linear": "a linear model that scores each row alone",
    "pointwise": "boosted trees that score each row alone",
    "lambdarank": "LambdaRank, boosted trees that learn from pairs within each list",
}
PENALTIES = [3_000, 100, 3]
LEVELS = 30  # LambdaRank needs relevance in steps


@dataclass(frozen=True)
class Scorer:
    """An estimator behind its encoder. With none, every row gets the same score."""

    encoder: Encoder | None = None
    estimator: Any = None

    def predict(self, table: pl.DataFrame) -> Floats:
        if self.encoder is None:
            return np.zeros(len(table))
        return np.asarray(self.estimator.predict(self.encoder.transform(table)))


class Ladder:
    """Fits rungs on rows that are sorted by list. Each comes with its inner test scores."""

    def __init__(self, data: Data, settings: Settings, graded: bool) -> None:
        self.data, self.settings = data, settings
        self.y = data.table[settings.target[0]].to_numpy()
        self.gain, self.lists = gains(self.y, graded), lists_of(data.table, settings)
        self.folds = splits.inner_folds(data, settings)
        self.held_out = np.concatenate([fold.test for fold in self.folds])
        # A list that spans two test periods is two lists, since two models score it.
        parts = [self.lists[fold.test] + at * len(data) for at, fold in enumerate(self.folds)]
        self.inner_lists = np.concatenate(parts)

    def loss(self, inner: Floats) -> Floats:
        """Minus each inner test row's share of NDCG."""
        return -ndcg(self.inner_lists, self.gain[self.held_out], inner, self.settings.top)[:, 0]

    def linear(self) -> tuple[Scorer, Floats]:
        """Ridge regression, with the penalty that orders the inner lists best."""
        encoder = self.data.encoder("onehot")
        x = encoder.transform(self.data.table)
        inner = {
            penalty: np.concatenate(
                [
                    Ridge(penalty).fit(x[fold.train], self.y[fold.train]).predict(x[fold.test])
                    for fold in self.folds
                ]
            )
            for penalty in PENALTIES
        }
        best = min(inner, key=lambda penalty: self.loss(inner[penalty]).sum())
        return Scorer(encoder, Ridge(best).fit(x, self.y)), inner[best]

    def pointwise(self) -> tuple[Scorer, Floats]:
        """Trees that predict the relevance, blind to the lists."""
        return self._trees({"objective": "regression"}, label=self.y)

    def lambdarank(self) -> tuple[Scorer, Floats]:
        """Trees that swap the pairs which cost the most NDCG."""
        worth = np.unique(self.gain)
        if len(worth) > LEVELS:
            worth = np.unique(
                [0, *np.quantile(self.gain[self.gain > 0], np.arange(LEVELS) / LEVELS)]
            )
        objective = {
            "objective": "lambdarank",
            "label_gain": [*worth.tolist(), float(worth[-1]) + 1],
            "eval_at": [self.settings.top],
            "lambdarank_truncation_level": max(30, self.settings.top + 3),
        }
        levels = np.searchsorted(worth, self.gain, side="right") - 1
        return self._trees(objective, label=levels, group=np.bincount(self.lists))

    def _trees(self, objective: dict[str, Any], **truth: Any) -> tuple[Scorer, Floats]:
        encoder = self.data.encoder("ordinal")
        x = encoder.transform(self.data.table)
        params = (
            tree_parameters(self.settings.trees, len(x), x.shape[1], self.settings.seed) | objective
        )
        rows = lightgbm.Dataset(x, categorical_feature=encoder.categorical, params=params, **truth)
        booster, inner = boost(params, rows, self.folds, x)
        return Scorer(encoder, booster), inner


@dataclass(frozen=True)
class Ranking(Fitted):
    """The ladder, and the relevance that went with each of the chosen rung's scores."""

    relevance: IsotonicRegression


def fit(data: Data, settings: Settings, graded: bool) -> Ranking:
    """Fit the ladder on some lists, and choose a rung by the NDCG of held-out ones."""
    ladder = Ladder(data, settings, graded)
    rungs = [
        FittedCandidate("guess", Scorer(), np.zeros(len(ladder.held_out)), False, ABOUT["guess"])
    ]
    for method in (ladder.linear, ladder.pointwise, ladder.lambdarank):
        name = method.__name__
        ships = name == "linear" or not settings.explainable
        rungs.append(FittedCandidate(name, *method(), ships, ABOUT[name]))
    units = splits.resampling_units(data.take(ladder.held_out), settings.split)[0]
    chosen = choose(rungs, ladder.loss, units)
    relevance = IsotonicRegression(out_of_bounds="clip")
    return Ranking(rungs, chosen, relevance.fit(chosen.inner, ladder.y[ladder.held_out]))
