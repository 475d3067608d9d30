"""Restating a cross-validation on the marks as one on the unknown truth, by soft labels."""

from copy import copy
from dataclasses import dataclass

import numpy as np

from advisor_runtime.metrics.classification import roc_auc
from advisor_runtime.metrics.metric import Metric
from advisor_runtime.metrics.scorers import ScorerMetric
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.selection import CHOSEN
from advisor_runtime.utils.arrays import Floats

from .class_prior import Basis
from .estimators import RiskAndPropensity
from .metrics import corrected, uncorrected
from .task import PositiveUnlabeled


@dataclass(frozen=True)
class CorrectedCV(CrossValidation[PositiveUnlabeled]):
    """The same folds and fits, with soft labels as `y`, so that any analysis is about yeses."""

    on_marks: CrossValidation[PositiveUnlabeled]
    basis: Basis
    weighted_marks: Floats  # of the test rows, by their inverse propensity if that is modelled

    @classmethod
    def of(cls, cv: CrossValidation[PositiveUnlabeled]) -> "CorrectedCV":
        """Judge by the verified sample, or else by the prevalence, or else by the marks alone."""
        task, prior, propensity = copy(cv.task), cv.task.prior, None
        if isinstance(cv.model, RiskAndPropensity):
            propensity = cv.model.propensity.predict(cv.tested.table)
        basis, marks = prior.basis(cv.rows), prior.weighted_marks(cv.rows, propensity)
        task.y = prior.soft_labels(cv.rows, cv.predictions(), marks)
        task.metrics = _restated(task.metrics, basis) or _restated([roc_auc], basis)
        return cls(task, cv.search, cv.folds, cv.fits, cv.final, cv, basis, marks)

    def predictions(self, name: str = CHOSEN) -> Floats:
        predicted = self.on_marks.predictions(name)
        if self.basis != "marks" or name != CHOSEN:
            return predicted
        # A rank has no level, so give it that of the marks, or each subgroup would seem overrated.
        return np.asarray(predicted * (self.y.mean() / predicted.mean()))


def _restated(metrics: list[Metric], basis: Basis) -> list[Metric]:
    """scikit-learn's scorers take no soft label, and the marks alone support only a ranking."""
    own = [metric for metric in metrics if not isinstance(metric, ScorerMetric)]
    if basis == "marks":
        return [uncorrected(metric) for metric in own if metric.ranks]
    return [corrected(metric) for metric in own]
