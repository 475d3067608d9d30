"""The protocol: held-out training sentences choose a rung, test sentences score it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import mode

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.features.tokens import words_of
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.selection import FittedCandidate, choose
from advisor_runtime.tasks.structured import protocol
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import InputError, listed, notice

from .base import Settings, Tagger, at_most, drawn
from .metrics import Marked, shortfall
from .spans import marks_spans, spans_of

MIN_SENTENCES = 20
MAX_TAGS = 500
# More words than these would cost time, and no longer change the choice or narrow the interval.
CHOOSING_WORDS, TESTING_WORDS = 10_000, 60_000


@dataclass(frozen=True)
class Fitted(protocol.Fitted):
    """The ladder of one fold."""

    taught: Data  # the training sentences that were not held out for the choice


@dataclass
class Evidence(protocol.Evidence):
    """What each rung made of sentences that it never saw. `final` is a fold's, not yet refit."""

    fits: Sequence[Fitted]
    tags: pl.Series  # of all words
    by_span: bool

    @cached_property
    def marked(self) -> dict[str, Marked]:
        """The test words as each rung tagged them."""
        words = words_of(self.tested.table, self.settings.target[0])
        tagged = self.by_rung(lambda tagger, test: tagger.tag(words_of(test)))
        return {n: Marked(words.hstack(pl.concat(t)), self.by_span) for n, t in tagged.items()}

    @cached_property
    def given(self) -> dict[str, list[Floats]]:
        """Each test sentence's terms of the headline."""
        return {name: self.by_fold(each.terms(each.headline)) for name, each in self.marked.items()}

    @cached_property
    def seen(self) -> pl.Expr:
        """Whether an item's text was an item in the sentences that its fold learned from."""
        tests = []
        for fit, own in zip(self.fits, self.by_fold(np.arange(len(self.tested))), strict=True):
            words = words_of(fit.taught.table, self.settings.target[0])
            texts = spans_of(words, "tag")["text"] if self.by_span else words["word"]
            known = pl.col("text").str.to_lowercase().is_in(texts.str.to_lowercase().implode())
            tests.append(known & pl.col("sentence").is_between(own[0], own[-1]))
        return pl.any_horizontal(tests)


def evaluate(data: Data, settings: Settings, ladder: Sequence[type[Tagger]]) -> Evidence:
    """Run the ladder without each outer fold. The rung that most folds choose is to ship."""
    tags = words_of(data.table, settings.target[0])["tag"]
    _refuse_the_hopeless(data, tags, settings.target[0])
    by_span, folds, fits = marks_spans(tags), [], []
    for number, fold in enumerate(outer := splits.outer_folds(data, settings), start=1):
        notice(f"Fitting {listed(kind.NAME for kind in ladder)}: fold {number} of {len(outer)}")
        fits.append(_fit(data.take(fold.train), settings, ladder, by_span))
        tested = drawn(data.take(fold.test), _share(data) * TESTING_WORDS, settings.seed)
        folds.append(splits.Fold(fold.train, fold.test[tested]))
    choices = [fit.chosen.name for fit in fits]
    return Evidence(data, settings, fits[choices.index(mode(choices))], folds, fits, tags, by_span)


def _share(data: Data) -> float:
    return 0.1 if data.smoke_test else 1


def _fit(train: Data, settings: Settings, ladder: Sequence[type[Tagger]], by_span: bool) -> Fitted:
    """One inner fold stops and judges each rung, since a fit for every fold takes too long."""
    inner = splits.inner_folds(train, settings)[0]
    taught = train.take(inner.train)
    held_out = at_most(train.take(inner.test), _share(train) * CHOOSING_WORDS, settings.seed)
    words, rungs = words_of(held_out.table, settings.target[0]), []
    for kind in ladder:
        tagger = kind.fit(taught, held_out, settings)
        marked = Marked(words.hstack(tagger.tag(words)), by_span)
        rungs.append(
            FittedCandidate(kind.NAME, tagger, marked.terms(marked.headline), about=kind.ABOUT)
        )
    return Fitted(rungs, choose(rungs, shortfall, splits.units(held_out, settings.split)), taught)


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
