"""Split-conformal prediction intervals, with the out-of-fold errors as the calibration set."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import chdtrc

from advisor_runtime.model_selection.selection import Model, Selection
from advisor_runtime.utils.arrays import Floats

ROWS_PER_BIN, MAX_BINS = 20, 10
MISSES_PER_BAND = 3  # a band has rows enough to expect so many outside their intervals
UNEVEN = 0.3  # a lenient p-value, since needless bands cost only a little width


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


def _quantile(scores: Floats, coverage: float) -> float:
    return float(np.sort(scores)[min(int(np.ceil((len(scores) + 1) * coverage)), len(scores)) - 1])


@dataclass(frozen=True)
class Margins:
    """A conformal quantile for each band of the prediction (Mondrian), joined by straight lines.

    One quantile holds on average. But a model of the wrong shape errs most at its ends, as a
    straight line through skewed prices does, and no power of the prediction can follow that.
    """

    middles: Floats
    sizes: Floats

    @classmethod
    def of(cls, predicted: Floats, scores: Floats, coverage: float) -> "Margins":
        """There is a single band if one quantile misses about as often in each."""
        overall, expected = _quantile(scores, coverage), 1 - coverage
        count = int(np.clip(round(len(scores) * expected) // MISSES_PER_BAND, 1, MAX_BINS))
        edges = np.quantile(predicted, np.arange(1, count) / count)
        band = np.unique(np.searchsorted(edges, predicted), return_inverse=True)[1]
        rows, misses = np.bincount(band), np.bincount(band, scores > overall)
        unevenness = ((misses - expected * rows) ** 2 / (expected * coverage * rows)).sum()
        if len(rows) == 1 or chdtrc(len(rows) - 1, unevenness) > UNEVEN:
            return cls(np.zeros(1), np.array([overall]))
        bands = [band == at for at in range(len(rows))]
        middles = np.array([np.median(predicted[each]) for each in bands])
        sizes = np.array([_quantile(scores[each], coverage) for each in bands])
        # The lines cut corners, so they are raised until they hold over all rows.
        reach = np.maximum(np.interp(predicted, middles, sizes), sizes.max() / 1e6 or 1)
        return cls(middles, sizes * max(1, _quantile(scores / reach, coverage)))

    def at(self, predicted: Floats) -> Floats:
        """The margin at each prediction."""
        return np.asarray(np.interp(predicted, self.middles, self.sizes))


@dataclass(frozen=True)
class ConformalRegressor:
    """A model, and the interval around each of its predictions."""

    model: Model
    margins: Margins
    spread: Spread
    floor: float

    @classmethod
    def around(cls, fit: Selection, coverage: float) -> "ConformalRegressor":
        """Size the intervals from the inner folds. Those of an amount widen as its errors do."""
        rows = (training := fit.training_sets[0]).representative
        y, predicted = training.inner_y[rows], fit.chosen.out_of_fold[rows]
        errors, amount = np.abs(y - predicted), y.min() >= 0
        spread = Spread.of(predicted, errors) if amount else Spread()
        margins = Margins.of(predicted, errors / spread.at(predicted), coverage)
        return cls(fit.chosen.model, margins, spread, 0 if amount else -np.inf)

    def bounds(self, predicted: Floats) -> tuple[Floats, Floats]:
        """The low and high ends of each interval."""
        reach = self.margins.at(predicted) * self.spread.at(predicted)
        return np.minimum(predicted, np.maximum(predicted - reach, self.floor)), predicted + reach

    def outputs(self, table: pl.DataFrame) -> pl.DataFrame:
        """Give each row a prediction and the interval around it."""
        predicted = self.model.predict(table)
        low, high = self.bounds(predicted)
        return pl.DataFrame(
            {"prediction": predicted, "prediction_low": low, "prediction_high": high}
        )
