"""Exponential time decay: an estimator in which recent rows count for more."""

from typing import Any

import numpy as np
from sklearn.base import clone

from advisor_runtime.columns.reader import times_in
from advisor_runtime.data.dataset import Style
from advisor_runtime.model_selection.candidate import CVEstimator
from advisor_runtime.model_selection.objective import EncodedModel
from advisor_runtime.model_selection.selection import FittedCandidate
from advisor_runtime.model_selection.training_set import TrainingSet


class RecencyWeighted(CVEstimator):
    """`half_life` is a share of the time that the rows span. With no `time`, all count alike."""

    def __init__(self, estimator: Any, half_life: float = 0.25) -> None:
        self.estimator, self.half_life = estimator, half_life

    def fit_cv(self, training: TrainingSet, style: Style) -> FittedCandidate:
        (encoder, x), objective = training.encoded(style), training.objective
        time = training.settings.split.time
        times = times_in(training.data.table, time).to_numpy() if time else np.zeros(x.shape[0])
        span = (np.nanmax(times) - np.nanmin(times)) or 1

        def fit(rows: Any) -> Any:
            age = np.nan_to_num((np.nanmax(times[rows]) - times[rows]) / span, nan=1)
            weights = 0.5 ** (age / self.half_life)
            if (sampling := training.weights(rows)) is not None:
                weights *= sampling
            return objective.fit(clone(self.estimator), x[rows], training.y[rows], weights)

        parts = [objective.output(fit(fold.train), x[fold.test]) for fold in training.folds]
        model = EncodedModel(encoder, fit(slice(None)), objective, style)
        return training.calibrated(model, np.concatenate(parts))
