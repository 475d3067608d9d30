"""Learning to rank: put the rows of each list in order, best first."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from sklearn.isotonic import IsotonicRegression

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.made_up import sample_inputs
from advisor_runtime.explanation import explainers
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.selection import Model, Selection
from advisor_runtime.model_selection.splits import Fold
from advisor_runtime.model_selection.task import EstimatorTask, Metrics, Search
from advisor_runtime.model_selection.training_set import TrainingSet
from advisor_runtime.project.approach import Approach
from advisor_runtime.utils.arrays import Floats

from .lists import (
    LIST,
    RELEVANCE,
    Settings,
    as_matrix,
    lists_of,
    read_lists,
    split_by_owner,
    without_position,
)
from .objective import NDCGLoss

CHECKS = ["split-disjoint", "beats-baseline", "subgroup-gaps"]


class _TrainingLists(TrainingSet):
    @cached_property
    def inner_y(self) -> Floats:
        """A list that spans two test periods is two lists, since two models score it."""
        y = self.y[self.inner_rows]
        fold = np.repeat(np.arange(len(self.folds)), [len(each.test) for each in self.folds])
        y[:, LIST] += fold * (y[:, LIST].max() + 1)
        return y


class Ranking(EstimatorTask):
    """Rows are sorted by list, and `y` holds each one's relevance, gain and list."""

    settings: Settings

    def __init__(self, data: Data, settings: Settings, metrics: Metrics) -> None:
        rows, notes = read_lists(data, settings)
        settings, split_notes = split_by_owner(rows, settings)
        y = as_matrix(rows.table[settings.target[0]].to_numpy(), lists_of(rows.table, settings))
        super().__init__(rows, y, settings, metrics)
        self.objective = NDCGLoss(settings.top)
        self.rows_read, self.notes = len(data), [*notes, *split_notes]

    def training_set(self, search: Search, fold: Fold | None) -> TrainingSet:
        data, y = self.rows_for(fold)
        folds, nothing = splits.inner_folds(data, self.settings), data.take(np.arange(0))
        return _TrainingLists(
            data, y, folds, self.objective, self.settings, nothing, search.library
        )

    def labels(self, y: Floats) -> Floats:
        return y[:, RELEVANCE]


@dataclass(frozen=True)
class Ranker:
    """The shipped model, and the relevance that went with its scores on held-out lists."""

    model: Model
    relevance: IsotonicRegression

    @classmethod
    def of(cls, selection: Selection) -> "Ranker":
        """Fit an isotonic regression to the chosen candidate's out-of-fold scores."""
        chosen, truth = selection.chosen, selection.training_sets[0].inner_y[:, RELEVANCE]
        relevance = IsotonicRegression(out_of_bounds="clip").fit(chosen.out_of_fold, truth)
        return cls(chosen.model, relevance)

    def outputs(self, table: pl.DataFrame) -> pl.DataFrame:
        """Give each row its expected relevance, and the score to sort its list by."""
        scores = self.model.predict(table)
        return pl.DataFrame({"prediction": self.relevance.predict(scores), "score": scores})


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up lists of twelve rows, whose grades follow the inputs."""
    table, signal = sample_inputs(settings, 480)
    noise = np.random.default_rng(settings.seed + 1).normal(0, 0.6, len(table))
    lists = np.arange(len(table)) // 12
    shared = dict.fromkeys(filter(None, [settings.split.time, settings.split.site]))
    table = table.with_columns(pl.col(name).gather(12 * lists) for name in shared)
    keys = dict.fromkeys([settings.query, *settings.owners])
    return table.with_columns(
        *(pl.Series(name, lists + 1).cast(pl.String) for name in keys),
        pl.Series(settings.target[0], np.digitize(signal + noise, [0, 0.8, 1.6])),
    )


APPROACH = Approach(
    "ranking",
    Settings,
    CHECKS,
    sample,
    Ranker.outputs,
    screen=without_position,
    explain=explainers.ranking,
)
