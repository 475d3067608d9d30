"""Recommendation: the few items that each person is likeliest to want, from who chose what."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.made_up import sample_inputs
from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.metric import Metric
from advisor_runtime.model_selection.candidate import Attempt, Candidate
from advisor_runtime.model_selection.selection import FittedCandidate, Selection
from advisor_runtime.model_selection.splits import Fold
from advisor_runtime.model_selection.task import Search, Task, by_name, shortlist
from advisor_runtime.project.approach import Approach
from advisor_runtime.settings import Column
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.blame import OwnerError
from advisor_runtime.utils.errors import InputError

from .command import add_commands
from .holdout import ItemRanks, Period, periods, validation_period
from .interactions import Index, Settings, read_choices
from .metrics import TopK, ndcg_at
from .models import MostPopular
from .recommender import Recommender
from .training_set import ItemScorer, TrainingLikes, item_scorer

CHECKS = ["split-disjoint", "beats-popular"]


class Recommendation(Task):
    """A test row is a held-out like. Its `y` is its person, and its prediction the item's rank."""

    settings: Settings
    baseline = Candidate("popular", MostPopular(), description="one list of what most people liked")

    def __init__(self, data: Data, settings: Settings, metrics: Sequence[Metric]) -> None:
        rows, settings, self.notes = read_choices(data, settings)
        people = rows.table[settings.user]
        super().__init__(rows, Index.of(people).find(people).astype(float), settings, metrics)
        self.select_by = ndcg_at(settings.top)
        self.depth = settings.top  # how far down each person's list an item is looked for
        for metric in self.metrics:
            if not isinstance(metric, TopK):
                raise OwnerError(
                    f"The metric {metric.name} does not score a list of suggestions. In "
                    "evaluation.py, make it with TopK.of, or use one such as recall_at(20)."
                )
            self.depth = max(self.depth, metric.k)

    def shortlist(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Those that the spec leaves in, and that apply: there is no trend without a time."""
        library = by_name(candidates)
        listed = shortlist(candidates, self.settings, always=[self.baseline.name])
        return [each for each in listed if item_scorer(each).applies(self.settings, library)]

    def outer_folds(self) -> list[Fold]:
        if not (found := periods(self.data, self.settings)):
            raise InputError(
                "In the test rows, nobody liked an item that was new to them, so nothing can be "
                "scored. Add history, or check `liked_from` and `repeats`."
            )
        return list(found)

    def fit(self, search: Search, fold: Fold | None) -> Selection:
        data = self.data.take(fold.train) if fold else self.data
        ndcg, tuned = self._validate(search, data)
        training = TrainingLikes(data.table, self.settings, search.library, tuned)
        known = fold.known(self.data, training.catalogue) if isinstance(fold, Period) else None
        fitted = []
        for candidate in search.candidates:
            name, model = candidate.name, training.recommender(candidate.name)
            tested = ItemRanks(model, known, self.depth) if known else model
            fitted.append(
                FittedCandidate(name, tested, ndcg[name], candidate.deployable, candidate.about)
            )
        people = np.arange(len(fitted[0].out_of_fold))
        return Selection(fitted, search.select(fitted, lambda each: 1 - each, people))

    def _validate(
        self, search: Search, data: Data
    ) -> tuple[dict[str, Floats], dict[str, ItemScorer]]:
        """Tune on the latest of some rows. Gives each person's NDCG there, and the winners."""
        if not (period := validation_period(data, self.settings)):  # so all candidates tie
            return {each.name: np.zeros(1) for each in search.candidates}, {}
        training = TrainingLikes(data.table[period.train], self.settings, search.library, {})
        known, test = period.known(data, training.catalogue), data.table[period.test]
        people = known.users.find(test[self.settings.user])

        def attempt(name: str, estimator: ItemScorer, _: str) -> Attempt:
            model = Recommender(training.catalogue, training.attempt(estimator))
            ranks = ItemRanks(model, known, self.settings.top).predict(test)
            shares = self.select_by.terms(people.astype(float), ranks)[:, 0]
            ndcg = np.asarray(np.bincount(people, shares), dtype=float)

            def finish() -> FittedCandidate:
                training.keep(name, estimator, model.scorer)
                return FittedCandidate(name, model, ndcg)

            return ndcg, finish

        found = {}
        for each in search.candidates:
            kind, seed = type(item_scorer(each)), self.settings.seed
            fitted = each.fit_as(kind, seed, partial(attempt, each.name), lambda n: -n.sum())
            found[each.name] = fitted.out_of_fold
        return found, training.tuned

    def loss(self, y: Floats, predicted: Floats) -> Floats:
        earned, possible = self.select_by.terms(y, predicted).T
        return np.asarray(possible - earned)

    def resampler(self, folds: Sequence[Fold]) -> Resampler:
        """A bootstrap over people."""
        people = self.y[np.concatenate([fold.test for fold in folds])]
        return Resampler([people.astype(np.int64)], self.settings.seed)


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up people in five circles, each of which mostly picks from items of its own."""
    people, each, items = 100, 12, 100
    named = settings.columns or {settings.user: Column(kind="category")}
    table, _ = sample_inputs(settings.model_copy(update={"columns": named}), people * each)
    rng = np.random.default_rng(settings.seed + 1)
    own = np.equal.outer(np.arange(people) % 5, np.arange(items) % 5)
    picks = np.argsort(-(4 * own + rng.gumbel(size=own.shape)), axis=1)[:, :each]
    order = rng.permutation(people * each)
    columns = {settings.user: order // each + 1, settings.item: picks.ravel()[order] + 1}
    for name in settings.target:
        words = settings.columns.get(name, Column(kind="number")).kind != "number"
        like = "yes" if words else int(max(settings.liked_from or 0, 4) + 1)
        columns[name] = np.full(len(order), like)
    return table.with_columns(pl.Series(n, cells).cast(pl.String) for n, cells in columns.items())


APPROACH = Approach("recommendation", Settings, CHECKS, sample, Recommender.outputs, add_commands)
