"""Regression: predict a number, with an interval."""

from typing import Any

import numpy as np
import polars as pl
from pydantic import Field

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.made_up import sample_inputs
from advisor_runtime.explanation import explainers
from advisor_runtime.metrics.metric import Score, figure
from advisor_runtime.metrics.regression import mae
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.objective import Objective
from advisor_runtime.model_selection.selection import Selection
from advisor_runtime.model_selection.settings import SupervisedSettings
from advisor_runtime.model_selection.task import Metrics
from advisor_runtime.project.approach import Approach
from advisor_runtime.reporting.result import Check, Evidence, Plot, Section
from advisor_runtime.tasks.supervised.task import CHECKS, SupervisedTask, narrowed

from .conformal import ConformalRegressor
from .objectives import SquaredError


class Settings(SupervisedSettings):
    """`coverage` is the share of true values that the prediction intervals should hold."""

    coverage: float = Field(0.9, gt=0, lt=1)


class Regression(SupervisedTask):
    """Candidates are tuned and selected by squared error."""

    settings: Settings
    objective: Objective = SquaredError()
    unit = "the prediction"
    adopted: ConformalRegressor | None = None

    def __init__(self, data: Data, settings: SupervisedSettings, metrics: Metrics) -> None:
        super().__init__(data, narrowed(settings, Settings), metrics)

    def with_intervals(self, fit: Selection) -> ConformalRegressor:
        """The chosen model, with split-conformal intervals that hold `coverage` of true values."""
        return self.adopted or ConformalRegressor.around(fit, self.settings.coverage)

    def adopt(self, model: object) -> None:
        assert isinstance(model, ConformalRegressor)
        self.adopted = model


def interval_coverage(cv: CrossValidation[Regression]) -> Evidence:
    """How wide the intervals are, and how many of the test rows' true values they held."""
    settings, folds = cv.task.settings, zip(cv.fits, cv.by_fold(cv.predictions()), strict=True)
    ends = [cv.task.with_intervals(fit).bounds(predicted) for fit, predicted in folds]
    low, high = np.concatenate(ends, axis=1)
    covered = cv.resampler.mean(((low <= cv.y) & (cv.y <= high)).astype(float))
    width, named = cv.mean(high - low), f"{settings.coverage:.0%} intervals"
    sentence = (
        f"Predictions of {settings.target[0]} are off by {figure(cv.score(mae).value)} on "
        f"average. The {named} are about {figure(width)} wide, and held {covered.value:.0%} of "
        "true values."
    )
    least = settings.coverage - settings.limits.calibration_error
    enough = (covered.high or covered.value) >= least
    return Evidence(
        verdict=[sentence],
        metrics={"interval_coverage": covered, "interval_width": Score(width)},
        checks=[Check.of("calibration", enough, f"The {named} held {covered} of true values.")],
    )


def residuals(cv: CrossValidation[Regression]) -> Evidence:
    """The residual plot of the test rows."""
    shown = np.random.default_rng(0).permutation(len(cv.y))[:1_000]
    predicted, y = cv.predictions()[shown], cv.y[shown]

    def draw(axes: Any) -> None:
        axes.axhline(0, linestyle=":", color="grey")
        axes.plot(predicted, y - predicted, ".", alpha=0.4, markeredgewidth=0)
        axes.set(xlabel=f"Predicted {cv.task.settings.target[0]}", ylabel="Actual minus predicted")

    caption = "Held-out errors. A slope is a bias; a fan means that some predictions are less sure."
    return Evidence(sections=[Section("Where it goes wrong", [Plot(caption, draw)])])


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows in which the inputs explain about two thirds of the target."""
    table, signal = sample_inputs(settings)
    noise = np.random.default_rng(settings.seed + 1).normal(0, 0.7, len(table))
    return table.with_columns(pl.Series(settings.target[0], (100 + 15 * (signal + noise)).round(1)))


APPROACH = Approach(
    "regression",
    Settings,
    CHECKS,
    sample,
    ConformalRegressor.outputs,
    weighted=True,
    explain=explainers.regression,
)
