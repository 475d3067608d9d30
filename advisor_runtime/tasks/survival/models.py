"""Survival candidates that use the inner folds: Kaplan-Meier, boosted Cox and piecewise Cox."""

from dataclasses import dataclass
from typing import Any, cast

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Encoder, Style
from advisor_runtime.explanation.attribution import Attribution, Attributor
from advisor_runtime.explanation.estimators import linear_parts
from advisor_runtime.explanation.models import Against
from advisor_runtime.model_selection.candidate import CVEstimator
from advisor_runtime.model_selection.objective import EncodedModel
from advisor_runtime.model_selection.selection import FittedCandidate
from advisor_runtime.model_selection.settings import Depth
from advisor_runtime.model_selection.training_set import TrainingSet
from advisor_runtime.models.boosting import boost, lightgbm, tree_parameters
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.parallel import threads

from .cox import cox_coefficients, hazard_ratio
from .objective import PiecewiseCurves, by_period, period_edges, tie_correction
from .outcomes import Outcomes
from .settings import Settings

POISSON = {"objective": "poisson", "poisson_max_delta_step": 0.1, "max_delta_step": 2}


class KaplanMeier(CVEstimator):
    """The trivial baseline: one survival curve for everyone."""

    def fit_cv(self, training: TrainingSet, style: Style) -> FittedCandidate:
        return training.guess()


@dataclass(frozen=True)
class LogHazardTrees:
    """Trees whose sum is the log hazard."""

    booster_: lightgbm.Booster

    def predict(self, x: Any) -> Floats:
        return np.asarray(self.booster_.predict(x, raw_score=True, num_threads=threads(x.shape[0])))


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
        exposure = np.maximum(y.exposure(y.hazard(hazard_ratio(log_hazard))), 1e-9)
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


@dataclass(frozen=True)
class LogHazardByPeriod:
    """A linear log hazard for each period."""

    encoder: Encoder
    coefficients: Floats  # a column for each period
    centre: Floats

    def predict(self, table: pl.DataFrame) -> Floats:
        return np.asarray(self.encoder.transform(table) @ self.coefficients - self.centre)

    def attributor(self, against: Against) -> Attributor:
        names, usual = against.background.columns, self.encoder.transform(against.background.rows)
        sources = np.array([names.index(name) for name in self.encoder.sources])
        parts = linear_parts(self.coefficients, sources, len(names), usual)
        base = self.predict(against.background.rows).mean(axis=0)
        return lambda rows: Attribution(parts(self.encoder.transform(rows)), base)


class PiecewiseCox(CVEstimator):
    """Cox regression that does not assume proportional hazards: each period has its own ratios.

    The periods have about as many events each. The ridge penalty `alpha` draws their coefficients
    towards shared ones, and those towards zero.
    """

    def __init__(self, periods: int = 4, alpha: float = 10.0) -> None:
        self.periods, self.alpha = periods, alpha

    def fit_cv(self, training: TrainingSet, style: Style) -> FittedCandidate:
        (encoder, x), y = training.encoded(style), Outcomes.from_matrix(training.y)
        edges = period_edges(Outcomes.from_matrix(training.inner_y), self.periods)

        def fit(rows: Ints) -> tuple[Floats, Floats]:
            part, outcomes = x[rows], y[rows]
            shared = cox_coefficients(part, outcomes, self.alpha)
            changes = [
                cox_coefficients(part, period, self.alpha, offset=part @ shared)
                for period in by_period(outcomes, edges)
            ]
            coefficients = shared[:, None] + np.column_stack(changes)
            return coefficients, (part @ coefficients).mean(axis=0)

        held_out = []
        for fold in training.folds:
            coefficients, centre = fit(fold.train)
            held_out.append(x[fold.test] @ coefficients - centre)
        model = LogHazardByPeriod(encoder, *fit(np.arange(len(y.time))))
        ratios = hazard_ratio(x @ model.coefficients - model.centre)
        steps = sum(map(Outcomes.hazard, by_period(y, edges), ratios.T)) * tie_correction(y)
        horizon = cast(Settings, training.settings).horizon or float(np.median(y.time))
        curves = PiecewiseCurves(model, 1, y.times, np.append(0, steps.cumsum()), edges, horizon)
        return FittedCandidate("", curves, np.concatenate(held_out))
