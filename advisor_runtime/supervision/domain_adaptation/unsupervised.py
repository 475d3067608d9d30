"""Unsupervised domain adaptation: importance weighting, and standardisation within each site."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl
from sklearn.base import BaseEstimator

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.random_subsets import sampled
from advisor_runtime.explanation.attribution import Attributor
from advisor_runtime.explanation.background import Background
from advisor_runtime.explanation.models import Against
from advisor_runtime.model_selection.selection import Model
from advisor_runtime.model_selection.training_set import TrainingSet
from advisor_runtime.models.linear import LogisticRidge
from advisor_runtime.supervision.plain import PLAIN
from advisor_runtime.supervision.refit import Refitter, joined
from advisor_runtime.utils.arrays import Floats, Ints

MAX_ROWS = 20_000  # of the new place, when learning what is typical of it


@dataclass(frozen=True)
class Source:
    """Labelled rows from home, and the name of the candidate that is to be refitted."""

    training: TrainingSet
    base: str

    @property
    def rows(self) -> Ints:
        """The positions of all of them."""
        return np.arange(len(self.training.y))

    def refitter_for(self, data: Data) -> Refitter:
        """The tuned candidate, ready to learn from other rows."""
        return Refitter.of(self.training, self.training.fitted(self.base), data)

    @cached_property
    def refitter(self) -> Refitter:
        """The same, for these rows as they are."""
        return self.refitter_for(self.training.data)


class Adapter(BaseEstimator, ABC):  # type: ignore[misc]
    """A way to adapt the candidate named `base` to a new place."""

    base: str = PLAIN

    def suits(self, source: Data) -> bool:
        """False if the data has nothing for it to work on."""
        return True


class UnsupervisedAdapter(Adapter):
    """It sees only the inputs of the new place."""

    @abstractmethod
    def adapt(self, source: Source, rows: Ints, destination: Data) -> Model:
        """Learn from some of the source's rows, for use on rows like the destination's."""


class ImportanceWeighting(UnsupervisedAdapter):
    """For covariate shift: each row counts by a density ratio, from a logistic domain classifier.

    `max_weight` is in multiples of the mean, so that a few rows cannot decide the model. `alpha`
    is the ridge penalty of the classifier.
    """

    def __init__(self, base: str = PLAIN, max_weight: float = 10, alpha: float = 10) -> None:
        self.base, self.max_weight, self.alpha = base, max_weight, alpha

    def density_ratio(self, source: Data, destination: Data, seed: int) -> Floats:
        """How much more common each source row's kind is there, scaled to a mean of 1."""
        both = joined(source, sampled(destination, MAX_ROWS, seed))
        x = both.encoder("onehot").transform(both.table)
        side = (np.arange(len(both)) >= len(source)).astype(float)
        odds = LogisticRidge(self.alpha).fit(x, side).decision_function(x[: len(source)])
        weights = np.exp(odds - odds.max())
        for _ in range(5):  # capping lowers the mean, and with it the cap
            weights = np.minimum(weights / weights.mean(), self.max_weight)
        return np.asarray(weights / weights.mean())

    def adapt(self, source: Source, rows: Ints, destination: Data) -> Model:
        training = source.training
        weights = self.density_ratio(training.data.take(rows), destination, training.settings.seed)
        return source.refitter.fit(rows, training.y[rows], weights)


class SiteStandardisation(UnsupervisedAdapter):
    """Feature alignment, for other units and devices: each number becomes a z-score at its site.

    A number with under `min_distinct` values is likely a code, and is left alone.
    """

    def __init__(self, base: str = PLAIN, min_distinct: int = 10) -> None:
        self.base, self.min_distinct = base, min_distinct

    def measurements(self, data: Data) -> list[str]:
        """The inputs that another place might record in other units."""
        return [n for n in data.of_kind("number") if data.table[n].n_unique() >= self.min_distinct]

    def suits(self, source: Data) -> bool:
        return bool(self.measurements(source))

    def adapt(self, source: Source, rows: Ints, destination: Data) -> Model:
        training = source.training
        here, site = training.data.take(rows), training.settings.split.site
        names = self.measurements(here)
        cells = pl.col(names).cast(pl.Float64)
        scores = (cells - cells.mean()) / cells.std().fill_null(1).replace(0, 1)
        table = here.table.with_columns(scores.over(site) if site else scores)
        model = source.refitter_for(replace(here, table=table)).fit(slice(None), training.y[rows])
        return Standardised(model, {n: _scale(destination.table[n], here.table[n]) for n in names})


@dataclass(frozen=True)
class Standardised:
    """A model of z-scores, with the new place's mean and spread for each measurement."""

    model: Model
    scales: dict[str, tuple[float, float]]

    def predict(self, table: pl.DataFrame) -> Floats:
        return self.model.predict(self._scaled(table))

    def attributor(self, against: Against) -> Attributor:
        usual = against.background
        scaled = Background(self._scaled(usual.rows), self._scaled(usual.typical))
        inner = Against(scaled, against.link).attributor(self.model)
        return lambda rows: inner(self._scaled(rows))

    def _scaled(self, table: pl.DataFrame) -> pl.DataFrame:
        scores = ((pl.col(name) - mean) / spread for name, (mean, spread) in self.scales.items())
        return table.with_columns(scores)


def _scale(there: pl.Series, here: pl.Series) -> tuple[float, float]:
    values = (there if there.drop_nulls().n_unique() > 2 else here).drop_nulls().to_numpy()
    return float(values.mean()), float(values.std(ddof=1))
