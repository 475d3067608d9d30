"""Gradient-boosted rankers: pointwise regression, and LambdaRank (LambdaMART)."""

from abc import abstractmethod
from typing import Any

import numpy as np

from advisor_runtime.data.dataset import Style
from advisor_runtime.model_selection.candidate import CVEstimator
from advisor_runtime.model_selection.objective import EncodedModel
from advisor_runtime.model_selection.selection import FittedCandidate
from advisor_runtime.model_selection.settings import Depth
from advisor_runtime.model_selection.training_set import TrainingSet
from advisor_runtime.models.boosting import Booster, boost, lightgbm, tree_parameters

from .lists import GAIN, RELEVANCE
from .objective import NDCGLoss, list_sizes

LEVELS = 30  # LambdaRank needs relevance in steps


class _RankingTrees(CVEstimator):
    """`depth` is shallow, medium or deep, or else `trees` in the spec. `params` are LightGBM's."""

    default_style = "ordinal"

    def __init__(self, depth: Depth | None = None, params: dict[str, Any] | None = None) -> None:
        self.depth, self.params = depth, params

    @abstractmethod
    def problem(self, training: TrainingSet) -> tuple[dict[str, Any], dict[str, Any]]:
        """LightGBM's parameters for the objective, and its dataset's arguments for the truth."""

    def fit_cv(self, training: TrainingSet, style: Style) -> FittedCandidate:
        (encoder, x), settings = training.encoded(style), training.settings
        objective, truth = self.problem(training)
        sized = tree_parameters(self.depth or settings.trees, x.shape[0], x.shape[1], settings.seed)
        params = sized | objective | (self.params or {})
        rows = lightgbm.Dataset(x, categorical_feature=encoder.categorical, params=params, **truth)
        booster, out_of_fold = boost(params, rows, training.folds, x)
        estimator = Booster.holding(booster, encoder.categorical)
        model = EncodedModel(encoder, estimator, training.objective)
        return training.calibrated(model, out_of_fold)


class PointwiseTrees(_RankingTrees):
    """Trees that predict the relevance, blind to the lists."""

    def problem(self, training: TrainingSet) -> tuple[dict[str, Any], dict[str, Any]]:
        return {"objective": "regression"}, {"label": training.y[:, RELEVANCE].copy()}


class LambdaRank(_RankingTrees):
    """Trees that swap the pairs which cost the most NDCG."""

    def problem(self, training: TrainingSet) -> tuple[dict[str, Any], dict[str, Any]]:
        assert isinstance(training.objective, NDCGLoss), "LambdaRank needs lists"
        gain, top = training.y[:, GAIN], training.objective.top
        worth = np.unique(gain)
        if len(worth) > LEVELS:
            worth = np.unique([0, *np.quantile(gain[gain > 0], np.arange(LEVELS) / LEVELS)])
        objective = {
            "objective": "lambdarank",
            "label_gain": [*worth.tolist(), float(worth[-1]) + 1],
            "eval_at": [top],
            "lambdarank_truncation_level": max(30, top + 3),
        }
        levels = np.searchsorted(worth, gain, side="right") - 1
        return objective, {"label": levels, "group": list_sizes(training.y)}
