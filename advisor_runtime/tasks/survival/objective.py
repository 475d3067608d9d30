"""From any estimator's risk to a log hazard, and from that to a survival curve (Breslow)."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import polars as pl
from sklearn.pipeline import Pipeline

from advisor_runtime.model_selection.objective import Objective
from advisor_runtime.model_selection.selection import Model
from advisor_runtime.model_selection.training_set import TrainingSet
from advisor_runtime.utils.arrays import Floats

from .cox import LIMIT, CoxPH, cox_coefficients, hazard_ratio, partial_likelihood_loss
from .outcomes import Outcomes, product_limit_steps

GRID = 200  # points at which a curve is summed
# Bounds on the standard deviation of a log hazard that is read from an estimator's own training
# rows. The upper one leaves calibration able to shrink an estimator that has memorised them.
SPREADS = 0.05, 2.0


@dataclass(frozen=True)
class SurvivalCurves:
    """A model with its baseline, which turns a log hazard into a probability for every time."""

    model: Model
    slope: float  # held-out rows show how far to trust the spread of the log hazards
    times: Floats
    baseline: Floats  # the cumulative hazard: 0, then its value after each of `times`

    def log_hazard(self, table: pl.DataFrame) -> Floats:
        """What `probability` and `restricted_mean` take."""
        return self.calibrated(self.model.predict(table))

    def calibrated(self, predicted: Floats) -> Floats:
        """The log hazard for what the model gives."""
        return np.clip(self.slope * predicted, -LIMIT, LIMIT)

    def hazards(self, by: float) -> Floats:
        """The baseline hazard that builds up until a time, for each of a row's log hazards."""
        return self.baseline[np.searchsorted(self.times, [by], side="right")]

    def predict(self, table: pl.DataFrame) -> Floats:
        return self.log_hazard(table)

    def probability(self, log_hazard: Floats, by: float) -> Floats:
        """The probability that the event has happened by a time."""
        return np.asarray(-np.expm1(-self.hazards(by) * np.exp(log_hazard)))

    def restricted_mean(self, log_hazard: Floats) -> Floats:
        """The restricted mean survival time, counted up to the longest duration seen."""
        edges = np.unique([0, *np.quantile(self.times, np.linspace(0, 1, GRID), method="lower")])
        total = np.zeros(len(log_hazard))
        for start, width in zip(edges, np.diff(edges), strict=False):
            total += width * (1 - self.probability(log_hazard, start + width / 2))
        return total


@dataclass(frozen=True)
class PiecewiseCurves(SurvivalCurves):
    """Curves that may cross: the model gives each row a log hazard for each period."""

    edges: Floats  # of the periods
    horizon: float  # rows are ranked by their probability at this time

    def predict(self, table: pl.DataFrame) -> Floats:
        weights = self.hazards(self.horizon) + 1e-12
        return np.asarray(np.log(np.exp(self.log_hazard(table)) @ weights / weights.sum()))

    def probability(self, log_hazard: Floats, by: float) -> Floats:
        return np.asarray(-np.expm1(-np.exp(log_hazard) @ self.hazards(by)))

    def hazards(self, by: float) -> Floats:
        """The baseline hazard that builds up in each period, until a time."""
        reached = np.searchsorted(self.times, np.minimum(self.edges, by), side="right")
        return np.diff(self.baseline[reached])


def period_edges(y: Outcomes, count: int) -> Floats:
    """Cut time into periods with about as many events each."""
    times = y.time[y.event > 0] if y.event.any() else y.time
    cuts = np.quantile(times, np.arange(1, count) / count, method="lower")
    return np.array([-np.inf, *cuts, np.inf])


def by_period(y: Outcomes, edges: Floats) -> list[Outcomes]:
    """The outcomes, once for each period, with its events alone."""
    return [y.during(start, end) for start, end in pairwise(edges)]


@dataclass(frozen=True)
class RescaledRisk:
    """A fitted estimator whose risk, which may be on any scale, is read as a log hazard."""

    estimator: Any
    floor: float | None  # if given, the risk is a hazard, and its logarithm is taken from here up
    centre: float
    slope: float

    @classmethod
    def of(cls, estimator: Any, x: Any, y: Outcomes) -> "RescaledRisk":
        """Fit a Cox model to the risk and to its logarithm, and keep the likelier."""
        risk = np.asarray(estimator.predict(x), dtype=float).reshape(len(y.time))
        floors: list[float | None] = [None]
        if risk.min() >= 0 and risk.max() > 0:
            floors.append(float(risk[risk > 0].min()))
        fits = []
        for floor in floors:
            values = _logged(risk, floor)
            centre, spread = float(values.mean()), float(values.std()) or 1
            standard = (values - centre) / spread
            slope = float(np.clip(cox_coefficients(standard[:, None], y, 1)[0], *SPREADS))
            loss = partial_likelihood_loss(y, slope * standard).sum()
            fits.append((loss, cls(estimator, floor, centre, slope / spread)))
        return min(fits, key=lambda fit: fit[0])[1]

    def predict(self, x: Any) -> Floats:
        risk = np.asarray(self.estimator.predict(x), dtype=float).ravel()
        return self.slope * (_logged(risk, self.floor) - self.centre)


def _logged(risk: Floats, floor: float | None) -> Floats:
    return risk if floor is None else np.log(np.maximum(risk, floor))


def tie_correction(y: Outcomes) -> Floats:
    """Where many cases end at one time, this factor lifts Breslow's steps to Kaplan-Meier's."""
    ending = y.hazard().clip(1e-12)
    return np.asarray(-np.log1p(-product_limit_steps(ending).clip(max=1 - 1e-6)) / ending)


class PartialLikelihood(Objective):
    """An estimator is fitted as in scikit-survival: `y` is structured, and it predicts a risk."""

    kind = "cox"

    @property
    def boosting(self) -> dict[str, Any]:
        raise ValueError("LightGBM has no objective for censored times. Use BoostedCox.")

    def guess(self, y: Floats) -> Floats:
        return np.zeros(())

    def loss(self, y: Floats, predicted: Floats) -> Floats:
        """Predictions with several columns have one for each of `period_edges`' periods."""
        outcomes = Outcomes.from_matrix(y)
        if predicted.ndim == 1:
            return partial_likelihood_loss(outcomes, predicted)
        periods = by_period(outcomes, period_edges(outcomes, predicted.shape[1]))
        return np.asarray(sum(map(partial_likelihood_loss, periods, predicted.T)))

    def linear(self, alpha: float) -> CoxPH:
        return CoxPH(alpha)

    def as_columns(self, y: Floats) -> Floats:
        """The events and the Nelson-Aalen hazard, as White and Royston advise."""
        ends = Outcomes.from_matrix(y)
        return np.column_stack([ends.event, ends.competing, ends.exposure(ends.hazard())])

    def can_learn(self, y: Floats) -> bool:
        return bool(Outcomes.from_matrix(y).event.any())

    def fit(self, estimator: Any, x: Any, y: Floats, weights: Floats | None = None) -> Any:
        outcomes = Outcomes.from_matrix(y)
        super().fit(estimator, x, outcomes.structured(), weights)
        last = estimator
        while isinstance(last, Pipeline):
            last = last[-1]
        return estimator if isinstance(last, CoxPH) else RescaledRisk.of(estimator, x, outcomes)

    def calibrate(
        self, training: TrainingSet, model: Model, out_of_fold: Floats
    ) -> tuple[SurvivalCurves, Floats]:
        """Fit the calibration slope, then the baseline hazard."""
        y, scores = Outcomes.from_matrix(training.inner_y), out_of_fold
        change = cox_coefficients(scores[:, None], y, alpha=10, offset=scores)[0]
        slope = float(np.clip(1 + change, 0.2, 2))
        # Scores on rows that a model has seen are too spread out, so held-out ones are preferred.
        if len(training.inner_rows) != len(training.data):
            y, scores = Outcomes.from_matrix(training.y), model.predict(training.data.table)
        steps = y.hazard(hazard_ratio(slope * scores)) * tie_correction(y)
        curves = SurvivalCurves(model, slope, y.times, np.append(0, steps.cumsum()))
        return curves, slope * out_of_fold
