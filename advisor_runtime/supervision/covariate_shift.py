"""Covariate shift: how two sets of rows differ in their inputs, by a classifier two-sample test."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import as_keys
from advisor_runtime.columns.lists import as_items, values_of
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.random_subsets import sampled
from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.classification import roc_auc
from advisor_runtime.metrics.metric import Score
from advisor_runtime.model_selection import splits
from advisor_runtime.models.linear import LogisticRidge
from advisor_runtime.reporting import plots
from advisor_runtime.reporting.result import Plot
from advisor_runtime.settings import Settings, Split
from advisor_runtime.utils.errors import listed

from .refit import joined

MIN_ROWS, MAX_ROWS = 10, 2_000  # on each side
UNLIKE = 0.6  # the AUC above which two sets count as different
NOTABLE = 0.2  # a gap in one column, in standard deviations
PENALTY = 10


@dataclass(frozen=True)
class Differences:
    """`auc` is how well a model tells the sets apart, and `gaps` how far each column differs."""

    auc: Score
    gaps: dict[str, float]

    @property
    def unlike(self) -> bool:
        """Whether the sets differ beyond doubt, and by enough to matter."""
        return (self.auc.low or 0) > UNLIKE

    def sentence(self, first: str, second: str) -> str:
        """The finding in plain words."""
        test = f"a model tells them apart with AUC {self.auc}, where 0.5 means that it cannot"
        if not self.unlike:
            return f"The {first} look much like the {second}: {test}."
        most = [name for name, gap in self.gaps.items() if gap >= NOTABLE][:3]
        columns = f", most in {listed(most)}" if most else ""
        return f"The {first} differ from the {second}{columns}: {test}."

    def plot(self) -> Plot:
        """The columns that differ most."""
        caption = (
            "Gaps short of the dotted line are small. A number's is in its mean or its share of "
            "blanks, a category's in its most uneven value, and a text's in its length."
        )
        bars = plots.bars(caption, dict([*self.gaps.items()][:12]), "Gap, in standard deviations")

        def draw(axes: Any) -> None:
            bars.draw(axes)
            axes.axvline(NOTABLE, linestyle=":", color="grey")
            axes.set_xlim(right=max(1, axes.get_xlim()[1]))

        return replace(bars, draw=draw)


def compare(first: Data, second: Data, settings: Settings) -> Differences | None:
    """Compare two sets of rows, if both have enough."""
    first, second = (sampled(data, MAX_ROWS, settings.seed) for data in (first, second))
    if min(len(first), len(second)) < MIN_ROWS:
        return None
    both = joined(first, second)
    side = np.repeat([0.0, 1.0], [len(first), len(second)])
    split = Split(group=settings.split.group)
    folds = splits.inner_folds(both, settings.model_copy(update={"split": split}), side)
    if not all(np.ptp(side[fold.train]) for fold in folds):
        return None
    x = both.encoder("onehot").transform(both.table)
    rows = np.concatenate([fold.test for fold in folds])
    told = [
        LogisticRidge(PENALTY).fit(x[f.train], side[f.train]).decision_function(x[f.test])
        for f in folds
    ]
    resampler = Resampler(splits.resampling_units(both.take(rows), split), settings.seed)
    auc = resampler.score(replace(roc_auc, direction="none"), side[rows], np.concatenate(told))
    gaps = {
        name: _gap(both, name, len(first))
        for name in both.of_kind("number", "date", "category", "text", "vector")
    }
    return Differences(auc, dict(sorted(gaps.items(), key=lambda item: -item[1])))


def _gap(both: Data, name: str, cut: int) -> float:
    cells, column = both.table[name], both.columns[name]
    if column.separator:
        lists, items = as_items(cells, column.separator), values_of(cells, column).alias("key")
        common = items.value_counts(name="rows").sort("rows", "key", descending=True)["key"]
        parts = [cells.is_null(), *(lists.list.contains(item) for item in common.head(20))]
    elif column.kind == "vector":
        parts = [cells.is_null(), *(cells.arr.get(at) for at in range(column.size or 1))]
    elif column.kind == "category":
        keys = as_keys(cells, column.cased).fill_null("").alias("key")
        common = keys.value_counts(name="rows").sort("rows", "key", descending=True)["key"]
        parts = [keys == key for key in common.head(20)]
    else:
        size = cells.str.len_chars() if column.kind == "text" else cells.to_physical()
        parts = [size, cells.is_null()]
    x = np.ma.masked_invalid([part.cast(pl.Float64).to_numpy() for part in parts])
    gaps = abs(x[:, :cut].mean(axis=1) - x[:, cut:].mean(axis=1)) / x.std(axis=1)
    return float(gaps.filled(0).max())
