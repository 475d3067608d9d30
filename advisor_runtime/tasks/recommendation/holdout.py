"""The temporal holdout: testing on later likes, with the whole catalogue to pick from."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.columns.offsets import instants
from advisor_runtime.data.dataset import Data
from advisor_runtime.model_selection import splits
from advisor_runtime.settings import Split
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import InputError

from .interactions import Catalogue, Choices, Index, Settings, liked
from .recommender import Recommender

PERIODS = 3
MAX_PEOPLE = 5_000  # tested in each period


@dataclass(frozen=True)
class Period(splits.Fold):
    """`test` holds the likes that a model should find, in the later half of each person's rows.

    The earlier half says what that person likes, as it would in use. No model is fitted on it.
    """

    shown: Ints  # that earlier half
    held_out: Ints  # all the period's rows

    @classmethod
    def of(cls, table: pl.DataFrame, fold: splits.Fold, settings: Settings) -> "Period":
        """Pick the test rows from those that a fold holds out."""
        table = table.with_columns(pl.int_range(pl.len()).alias(ROW))
        test, shown = table[fold.test], table.clear()
        if time := settings.split.time:
            test, when = test.with_columns(instants(test, time)), pl.col(time).to_physical()
            later = when >= when.quantile(0.5, "higher").over(settings.user)
            shown, test = test.filter(~later), test.filter(later)
        test = test.filter(liked(test, settings)).unique(settings.keys, maintain_order=True)
        if not settings.repeats:
            had = pl.concat([table[fold.train], shown])
            test = test.join(had, settings.keys, "anti", maintain_order="left")
        people = test[settings.user].unique().sort()
        people = people.sample(min(len(people), MAX_PEOPLE), seed=settings.seed)
        test = test.filter(pl.col(settings.user).is_in(people.implode()))
        return cls(fold.train, test[ROW].to_numpy(), shown[ROW].to_numpy(), fold.test)

    def known(self, data: Data, fitted_on: Catalogue) -> Catalogue:
        """The tested people, and what is known of them when they are tested."""
        settings = fitted_on.settings
        users = Index.of(data.table[settings.user].gather(self.test))
        history = data.table[np.concatenate([self.train, self.shown])]
        choices = Choices.of(history, users, fitted_on.items, settings)
        return replace(fitted_on, users=users, choices=choices)


def periods(data: Data, settings: Settings, single: bool = False) -> list[Period]:
    """Those with a like to find. The split is by time alone, as the people are the same in use."""
    kind = "holdout" if single or settings.split.validation == "holdout" else "cross_validation"
    split = Split(time=settings.split.time, folds=PERIODS, validation=kind)
    folds = splits.outer_folds(data, settings.model_copy(update={"split": split}))
    found = (Period.of(data.table, fold, settings) for fold in folds)
    return [period for period in found if len(period.test)]


def validation_period(data: Data, settings: Settings) -> Period | None:
    """The latest of some training rows, if there is anything in them to compare models on."""
    try:
        found = periods(replace(data, fixed_split=None), settings, single=True)
    except InputError:  # too few distinct times are left
        return None
    return found[0] if found else None


@dataclass(frozen=True)
class ItemRanks:
    """A model as it is tested: where each row's item stands among its person's suggestions."""

    recommender: Recommender
    known: Catalogue
    depth: int

    def picks(self, top: int) -> Ints:
        """Each tested person's top items."""
        blocks = self.recommender.blocks(self.known.choices, top)
        return np.concatenate([best for _, _, best in blocks])

    def predict(self, table: pl.DataFrame) -> Floats:
        """From 1 up; infinite beyond `depth`, and for an item that the model never saw."""
        settings = self.known.settings
        person = self.known.users.find(table[settings.user])
        item = self.known.items.find(table[settings.item])
        ranks, seen = np.full(len(table), np.inf), (person >= 0) & (item >= 0)
        for place, picked in enumerate(self.picks(self.depth).T, start=1):
            ranks[seen & (picked[person] == item)] = place
        return ranks
