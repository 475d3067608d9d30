"""Split-conformal prediction intervals, with the out-of-fold errors as the calibration set."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from advisor_runtime.model_selection.selection import Model, Selection
from advisor_runtime.utils.arrays import Floats


@dataclass(frozen=True)
class ConformalRegressor:
    """A model, and the interval around each of its predictions."""

    model: Model
    margin: float
    growth: float  # intervals widen as the prediction to this power
    floor: float

    @classmethod
    def around(cls, fit: Selection, coverage: float, growth: float) -> "ConformalRegressor":
        """Size the intervals from the inner folds."""
        y, predicted = fit.training_sets[0].inner_y, fit.chosen.out_of_fold
        errors = np.sort(np.abs(y - predicted) / (np.abs(predicted) + 1) ** growth)
        rank = min(int(np.ceil((len(y) + 1) * coverage)), len(y))
        return cls(fit.chosen.model, errors[rank - 1], growth, 0 if y.min() >= 0 else -np.inf)

    def bounds(self, predicted: Floats) -> tuple[Floats, Floats]:
        """The low and high ends of each interval."""
        reach = self.margin * (np.abs(predicted) + 1) ** self.growth
        return np.minimum(predicted, np.maximum(predicted - reach, self.floor)), predicted + reach

    def outputs(self, table: pl.DataFrame) -> pl.DataFrame:
        """Give each row a prediction and the interval around it."""
        predicted = self.model.predict(table)
        low, high = self.bounds(predicted)
        return pl.DataFrame(
            {"prediction": predicted, "prediction_low": low, "prediction_high": high}
        )
