"""The protocol: held-out training sentences choose a rung, test sentences score it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import mode

import numpy as np
import polars as pl

from ...core import splits
from ...core.dataset import Data, Ints
from ...core.errors import InputError, listed, notice
from ...core.header import ROW
from ...core.ladder import Rung, choose
from ...core.result import Trial
from ...core.scores import Resampler
from ...inputs.tokens import words_of
from .base import Settings, Tagger, at_most
from .measures import Marked, shortfall
from .spans import marks_spans, spans_of

CHOSEN = "as chosen"
MIN_SENTENCES = 20
MAX_TAGS = 500
# More words than these would cost time, and no longer change the choice or narrow the interval.
CHOOSING_WORDS, TESTING_WORDS = 10_000, 60_000


@dataclass(frozen=True)
class Round:
    """One outer fold: every rung and the chosen one by name, with the sentences of each side."""

    taggers: dict[str, Tagger]
    train: Data
    taught: Data  # the part of `train` that was not held out for the choice
    test: Data


@dataclass
class Evidence:
    """What each rung made of sentences that it never saw."""

    rounds: list[Round]
    settings: Settings
    tags: pl.Series  # of all words
    by_span: bool

    @cached_property
    def tested(self) -> Data:
        """The test sentences, fold after fold."""
        tests = [each.test for each in self.rounds]
        return replace(tests[0], table=pl.concat(test.table for test in tests))

    @cached_property
    def resampler(self) -> Resampler:
        """A bootstrap over the units of the split."""
        axes = splits.resampling_units(self.tested, self.settings.split)
        return Resampler(axes, self.settings.seed)

    @cached_property
    def marked(self) -> dict[str, Marked]:
        """The test words as each rung tagged them."""
        tag = self.settings.target[0]
        given = []
        for each in self.rounds:
            words = words_of(each.test.table, tag)
            own = {name: t.tag(words) for name, t in each.taggers.items() if name != CHOSEN}
            given.append(own | {CHOSEN: own[each.taggers[CHOSEN].NAME]})
        words = words_of(self.tested.table, tag)
        return {
            name: Marked(words.hstack(pl.concat(fold[name] for fold in given)), self.by_span)
            for name in given[0]
        }

    @cached_property
    def seen(self) -> pl.Expr:
        """Whether an item's text was an item in the sentences that its fold learned from."""
        ends = np.cumsum([len(each.test) for each in self.rounds]).tolist()
        tests = []
        for each, end in zip(self.rounds, ends, strict=True):
            words = words_of(each.taught.table, self.settings.target[0])
            texts = spans_of(words, "tag")["text"] if self.by_span else words["word"]
            known = pl.col("text").str.to_lowercase().is_in(texts.str.to_lowercase().implode())
            tests.append(known & pl.col("sentence").is_between(end - len(each.test), end - 1))
        return pl.any_horizontal(tests)

    @property
    def winner(self) -> Tagger:
        """The rung that most folds chose, as the first of them fitted it."""
        chosen = [each.taggers[CHOSEN] for each in self.rounds]
        return next(t for t in chosen if mode(t.NAME for t in chosen) == t.NAME)

    @property
    def trials(self) -> list[Trial]:
        """The outer folds, for the checks that watch from outside."""
        return [
            Trial(_rows(each.train), _rows(each.test), each.taggers[CHOSEN].predict)
            for each in self.rounds
        ]


def _rows(data: Data) -> Ints:
    return data.table[ROW].to_numpy()


def evaluate(data: Data, settings: Settings, ladder: Sequence[type[Tagger]]) -> Evidence:
    """Run the ladder, simplest rung first, without each outer fold."""
    tags = words_of(data.table, settings.target[0])["tag"]
    _refuse_the_hopeless(data, tags, settings.target[0])
    by_span, rounds = marks_spans(tags), []
    share = 0.1 if data.hasty else 1
    folds = splits.outer_folds(data, settings)
    for number, fold in enumerate(folds, start=1):
        notice(f"Fitting {listed(kind.NAME for kind in ladder)}: {number} of {len(folds)}")
        train = data.take(fold.train)
        inner = splits.inner_folds(train, settings)[0]
        taught = train.take(inner.train)
        held_out = at_most(train.take(inner.test), share * CHOOSING_WORDS, settings.seed)
        taggers = {kind.NAME: kind.fit(taught, held_out, settings) for kind in ladder}
        chosen = taggers[_best(taggers, held_out, settings, by_span)]
        test = at_most(data.take(fold.test), share * TESTING_WORDS, settings.seed)
        rounds.append(Round(taggers | {CHOSEN: chosen}, train, taught, test))
    return Evidence(rounds, settings, tags, by_span)


def _best(taggers: dict[str, Tagger], held_out: Data, settings: Settings, by_span: bool) -> str:
    words, rungs = words_of(held_out.table, settings.target[0]), []
    for name, tagger in taggers.items():
        marked = Marked(words.hstack(tagger.tag(words)), by_span)
        rungs.append(Rung(name, tagger, marked.terms(marked.headline)))
    return choose(rungs, shortfall, splits.units(held_out, settings.split)).name


def _refuse_the_hopeless(data: Data, tags: pl.Series, target: str) -> None:
    if len(data) < MIN_SENTENCES:
        raise InputError(
            f"The data has {len(data)} tagged sentence{'s' * (len(data) > 1)}, and at least "
            f"{MIN_SENTENCES} are needed. Tag more, or check that the file shows where each one "
            "ends: by an empty line, or by the column named as `sentence`."
        )
    if (count := tags.n_unique()) == 1:
        raise InputError(f"{target} is {tags[0]} for every word. Name another `target`.")
    if count > MAX_TAGS:
        raise InputError(
            f"{target} has {count:,} different tags, over the limit of {MAX_TAGS}. "
            "Merge the rare ones, or name another `target`."
        )
