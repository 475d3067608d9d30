"""Testing on later choices, with the whole catalogue to pick from."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data
from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.selection import CHOSEN, FittedCandidate, choose
from advisor_runtime.reporting.result import OuterFold
from advisor_runtime.settings import Split
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import InputError
from advisor_runtime.utils.parallel import run_all

from .interactions import Choices, Index, Settings, liked
from .models import Catalogue, Recommender

PERIODS = 3
MAX_PEOPLE = 5_000  # tested in each period
MEASURES = ["ndcg", "recall", "hit_rate"]


@dataclass(frozen=True)
class Exam:
    """Some people, what is known of them, and the likes that a model should find."""

    people: pl.Series
    known: Choices
    hidden: Choices
    wanted: Ints  # each one's hidden likes, those of items that the model never saw included

    @classmethod
    def set(cls, train: pl.DataFrame, test: pl.DataFrame, catalogue: Catalogue) -> "Exam":
        """Hide the later half of each person's test rows.

        The earlier half says what that person likes, as it would in use. No model is fitted on it.
        """
        settings = catalogue.settings
        shown = train
        if time := settings.split.time:
            when = pl.col(time).to_physical()
            later = when >= when.quantile(0.5, "higher").over(settings.user)
            shown, test = pl.concat([train, test.filter(~later)]), test.filter(later)
        test = test.filter(liked(test, settings)).unique(settings.keys, maintain_order=True)
        if not settings.repeats:
            test = test.join(shown, settings.keys, "anti", maintain_order="left")
        people = test[settings.user].unique().sort()
        users = Index.of(people.sample(min(len(people), MAX_PEOPLE), seed=settings.seed))
        known, hidden = (Choices.of(t, users, catalogue.items, settings) for t in (shown, test))
        wanted = np.bincount(users.find(test[settings.user]) + 1, minlength=len(users) + 1)[1:]
        return cls(users.keys, known, hidden, wanted)

    def picks(self, model: Recommender) -> Ints:
        """Each person's top items."""
        top = min(model.catalogue.settings.top, len(model.catalogue.items))
        blocks = (best for _, _, best in model.blocks(self.known))
        return np.concatenate([np.empty((0, top), dtype=np.int64), *blocks])

    def marks(self, picks: Ints) -> Floats:
        """For each person, the `MEASURES` of some picks."""
        person, item = self.hidden.likes.nonzero()
        count = self.hidden.likes.shape[1] + 1
        hits = np.isin(
            np.arange(len(picks))[:, None] * count + picks, person * np.int64(count) + item
        )
        worth = 1 / np.log2(np.arange(picks.shape[1]) + 2)
        ideal = worth.cumsum()[np.minimum(self.wanted, len(worth)) - 1]
        return np.column_stack([hits @ worth / ideal, hits.sum(1) / self.wanted, hits.any(1)])


@dataclass(frozen=True)
class Period:
    """One outer fold: what each rung picked for its people, and how that went."""

    exam: Exam
    marks: dict[str, Floats]
    reach: float  # the share of the catalogue that was suggested to anyone
    trial: OuterFold


@dataclass(frozen=True)
class Evidence:
    """The test periods, and the model that ships."""

    periods: list[Period]
    name: str
    model: Recommender
    resampler: Resampler

    def marks(self, measure: str, name: str = CHOSEN) -> Floats:
        """A rung's mark for each person tested, beside a 1 to count them by."""
        marks = np.concatenate([p.marks[name][:, MEASURES.index(measure)] for p in self.periods])
        return np.column_stack([marks, np.ones(len(marks))])


def _folds(data: Data, settings: Settings, single: bool = False) -> list[splits.Fold]:
    """Split by time alone, since the people will be the same ones in use."""
    kind = "holdout" if single or settings.split.validation == "holdout" else "cross_validation"
    split = Split(time=settings.split.time, folds=PERIODS, validation=kind)
    return splits.outer_folds(data, settings.model_copy(update={"split": split}))


def select(data: Data, settings: Settings) -> str:
    """Choose a rung on the latest of some rows."""
    try:
        (fold,) = _folds(replace(data, fixed_split=None), settings, single=True)
    except InputError:  # too few distinct times are left to compare models on
        return "popular"
    train = data.table[fold.train]
    catalogue = Catalogue.of(train, settings)
    exam = Exam.set(train, data.table[fold.test], catalogue)
    if exam.people.is_empty():
        return "popular"
    models = catalogue.ladder()
    rungs = [
        FittedCandidate(name, m, exam.marks(exam.picks(m))[:, 0]) for name, m in models.items()
    ]
    return choose(rungs, np.negative, np.arange(len(exam.people))).name


def _test(data: Data, fold: splits.Fold, settings: Settings) -> Period:
    train, test = data.table[fold.train], data.table[fold.test]
    chosen, catalogue = select(data.take(fold.train), settings), Catalogue.of(train, settings)
    exam = Exam.set(train, test, catalogue)
    models = catalogue.ladder()
    picks = {name: exam.picks(model) for name, model in models.items()}
    marks = {name: exam.marks(found) for name, found in picks.items()}
    reach = (np.unique(picks[chosen]) >= 0).sum() / len(catalogue.items)
    trial = OuterFold(train[ROW].to_numpy(), test[ROW].to_numpy(), models[chosen].predict)
    return Period(exam, marks | {CHOSEN: marks[chosen]}, float(reach), trial)


def evaluate(data: Data, settings: Settings) -> Evidence:
    """Test on each period, then choose and fit on all rows."""
    folds = _folds(data, settings)
    periods = run_all([partial(_test, data, fold, settings) for fold in folds], len(data))
    people = pl.concat(period.exam.people for period in periods)
    if people.is_empty():
        raise InputError(
            "In the test rows, nobody liked an item that was new to them, so nothing can be "
            "scored. Add history, or check `liked_from` and `repeats`."
        )
    name = select(data, settings)
    resampler = Resampler([people.rank("dense").to_numpy()], settings.seed)
    return Evidence(periods, name, Catalogue.of(data.table, settings).ladder()[name], resampler)
