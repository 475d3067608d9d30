"""Survival candidates that use the inner folds: Kaplan-Meier, and gradient-boosted Cox."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from advisor_runtime.data.dataset import Style
from advisor_runtime.model_selection.candidate import CVEstimator
from advisor_runtime.model_selection.objective import EncodedModel
from advisor_runtime.model_selection.selection import FittedCandidate
from advisor_runtime.model_selection.settings import Depth
from advisor_runtime.model_selection.training_set import TrainingSet
from advisor_runtime.models.boosting import boost, lightgbm, tree_parameters
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.parallel import threads

from .cox import hazard_ratio
from .outcomes import Outcomes

POISSON = {"objective": "poisson", "poisson_max_delta_step": 0.1, "max_delta_step": 2}


class KaplanMeier(CVEstimator):
    """The trivial baseline: one survival curve for everyone."""

    def fit_cv(self, training: TrainingSet, style: Style) -> FittedCandidate:
        return training.guess()


@dataclass(frozen=True)
class LogHazardTrees:
    """Trees whose sum is the log hazard."""

    booster: lightgbm.Booster

    def predict(self, x: Any) -> Floats:
        return np.asarray(self.booster.predict(x, raw_score=True, num_threads=threads(x.shape[0])))


class BoostedCox(CVEstimator):
    """LightGBM on Cox's likelihood, which is Poisson's once the baseline is fixed as exposure.

    That baseline is the one of the candidate `baseline_from`. `depth` is shallow, medium or deep,
    or else `trees` in the spec. `params` are LightGBM's.
    """

    default_style = "ordinal"

    def __init__(
        self,
        baseline_from: str = "cox",
        depth: Depth | None = None,
        params: dict[str, Any] | None = None,
    ) -> None:
        self.baseline_from, self.depth, self.params = baseline_from, depth, params

    def fit_cv(self, training: TrainingSet, style: Style) -> FittedCandidate:
        y, settings = Outcomes.from_matrix(training.y), training.settings
        log_hazard = training.fitted(self.baseline_from).raw.model.predict(training.data.table)
        exposure = np.maximum(y.hazard(hazard_ratio(log_hazard)).cumsum()[y.step], 1e-9)
        encoder, x = training.encoded(style)
        sized = tree_parameters(self.depth or settings.trees, x.shape[0], x.shape[1], settings.seed)
        params = sized | POISSON | (self.params or {})
        rows = lightgbm.Dataset(
            x,
            y.event / exposure,
            weight=exposure,
            categorical_feature=encoder.categorical,
            params=params,
        )
        booster, rates = boost(params, rows, training.folds, x)
        model = EncodedModel(encoder, LogHazardTrees(booster), training.objective)
        return training.calibrated(model, np.log(rates))
