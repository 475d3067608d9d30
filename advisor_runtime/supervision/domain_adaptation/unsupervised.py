"""Adapting to a place of which only the inputs are known."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.random_subsets import sampled
from advisor_runtime.model_selection.selection import Model
from advisor_runtime.supervision.contest import Entry
from advisor_runtime.supervision.refit import Learner, joined
from advisor_runtime.tasks.supervised.models import TrainingSet
from advisor_runtime.tasks.supervised.probabilities import logistic
from advisor_runtime.utils.arrays import Floats, Ints

MAX_WEIGHT = 10  # times the mean, so that a few rows cannot decide the model
MAX_ROWS = 20_000  # of the new place, when learning what is typical of it
PENALTY = 10
MEASURED_FROM = 10  # distinct values; a number with fewer is likely a code, and is not aligned
# Learns from some of the training rows, for use on rows like the given ones.
Adapter = Callable[[Entry, Ints, Data], Model]


def likeness(here: Data, there: Data, seed: int) -> Floats:
    """How much more common each row's kind is there than here, scaled to a mean of 1."""
    both = joined(here, sampled(there, MAX_ROWS, seed))
    x = both.encoder("onehot").transform(both.table)
    side = (np.arange(len(both)) >= len(here)).astype(float)
    odds = logistic(x, side, PENALTY, None).decision_function(x[: len(here)])
    weights = np.exp(odds - odds.max())
    for _ in range(5):  # capping lowers the mean, and with it the cap
        weights = np.minimum(weights / weights.mean(), MAX_WEIGHT)
    return np.asarray(weights / weights.mean())


def reweighted(entry: Entry, rows: Ints, there: Data) -> Model:
    """Count most the rows that resemble the new place. This mends a different mix of cases."""
    t = entry.training
    weights = likeness(t.data.take(rows), there, t.settings.seed)
    return Learner.of(entry, t.data).fit(rows, t.y[rows], weights)


@dataclass(frozen=True)
class Aligned:
    """A model of standard scores, with the new place's mean and spread for each measurement."""

    model: Model
    scales: dict[str, tuple[float, float]]

    def predict(self, table: pl.DataFrame) -> Floats:
        scores = ((pl.col(name) - mean) / spread for name, (mean, spread) in self.scales.items())
        return self.model.predict(table.with_columns(scores))


def measurements(data: Data) -> list[str]:
    """The inputs that another place might record in other units."""
    numbers = (name for name in data.features if data.columns[name].kind == "number")
    return [name for name in numbers if data.table[name].n_unique() >= MEASURED_FROM]


def aligned(entry: Entry, rows: Ints, there: Data) -> Model:
    """Judge each value by what is usual at its own site. This mends other units and devices."""
    t = entry.training
    here, site = t.data.take(rows), t.settings.split.site
    names = measurements(here)
    cells = pl.col(names).cast(pl.Float64)
    scores = (cells - cells.mean()) / cells.std().fill_null(1).replace(0, 1)
    table = here.table.with_columns(scores.over(site) if site else scores)
    model = Learner.of(entry, replace(here, table=table)).fit(slice(None), t.y[rows])
    return Aligned(model, {name: _scale(there.table[name], here.table[name]) for name in names})


def _scale(there: pl.Series, here: pl.Series) -> tuple[float, float]:
    values = (there if there.drop_nulls().n_unique() > 2 else here).drop_nulls().to_numpy()
    return float(values.mean()), float(values.std(ddof=1))


def everyone(t: TrainingSet) -> Ints:
    """The positions of all the training rows."""
    return np.arange(len(t.y))


ADAPTERS: dict[str, Adapter] = {"reweighted": reweighted, "aligned": aligned}
ABOUT = {
    "reweighted": "a model that counts most the rows that resemble the new place",
    "aligned": "a model that rescales each measurement by what is usual at its site",
}
