"""Split-conformal prediction intervals, with the out-of-fold errors as the calibration set."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from advisor_runtime.model_selection.selection import Model, Selection
from advisor_runtime.utils.arrays import Floats

ROWS_PER_BIN, MAX_BINS = 20, 10


@dataclass(frozen=True)
class Spread:
    """How the size of an error grows with the prediction: as a power of it, above `least`."""

    power: float = 0
    least: float = 1

    @classmethod
    def of(cls, predicted: Floats, errors: Floats) -> "Spread":
        """Fit a line to the logarithms of the mean error in bins of the prediction."""
        least = max(np.quantile(predicted, 0.02), predicted.mean() / 100)
        count = int(np.clip(len(errors) // ROWS_PER_BIN, 3, MAX_BINS))
        if least <= 0 or len(errors) < count or not errors.any():
            return cls()
        bins = np.array_split(np.argsort(predicted, kind="stable"), count)
        sizes = np.log([np.maximum(predicted[rows], least).mean() for rows in bins])
        spreads = np.log([max(errors[rows].mean(), errors.mean() / 100) for rows in bins])
        sizes -= sizes.mean()
        # The penalty keeps the power near 0 where the predictions hardly differ.
        power = sizes @ spreads / (sizes @ sizes + count / len(errors) * 4)
        return cls(float(np.clip(power, 0, 1.2)), float(least))

    def at(self, predicted: Floats) -> Floats:
        """The relative size of the error at each prediction."""
        return np.asarray((np.maximum(predicted, self.least) / self.least) ** self.power)


@dataclass(frozen=True)
class ConformalRegressor:
    """A model, and the interval around each of its predictions."""

    model: Model
    margin: float
    spread: Spread
    floor: float

    @classmethod
    def around(cls, fit: Selection, coverage: float) -> "ConformalRegressor":
        """Size the intervals from the inner folds. Those of an amount widen as its errors do."""
        rows = (training := fit.training_sets[0]).representative
        y, predicted = training.inner_y[rows], fit.chosen.out_of_fold[rows]
        errors, amount = np.abs(y - predicted), y.min() >= 0
        spread = Spread.of(predicted, errors) if amount else Spread()
        rank = min(int(np.ceil((len(y) + 1) * coverage)), len(y))
        margin = np.sort(errors / spread.at(predicted))[rank - 1]
        return cls(fit.chosen.model, margin, spread, 0 if amount else -np.inf)

    def bounds(self, predicted: Floats) -> tuple[Floats, Floats]:
        """The low and high ends of each interval."""
        reach = self.margin * self.spread.at(predicted)
        return np.minimum(predicted, np.maximum(predicted - reach, self.floor)), predicted + reach

    def outputs(self, table: pl.DataFrame) -> pl.DataFrame:
        """Give each row a prediction and the interval around it."""
        predicted = self.model.predict(table)
        low, high = self.bounds(predicted)
        return pl.DataFrame(
            {"prediction": predicted, "prediction_low": low, "prediction_high": high}
        )
