"""Sequence tagging: a label for each word, from its spelling and from the words around it."""

from dataclasses import replace
from functools import cached_property
from statistics import mode

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.made_up import sample_inputs
from advisor_runtime.features.tokens import PLACE, SENTENCE, words_of
from advisor_runtime.metrics.scorers import ScorerMetric
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.candidate import Attempt, Candidate
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.selection import BASELINE, FittedCandidate, Model, Selection
from advisor_runtime.model_selection.splits import Fold
from advisor_runtime.model_selection.task import Metrics, Search, Task, as_metrics
from advisor_runtime.project.approach import Approach
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import InputError, notice

from .calibration import Confidence
from .metrics import counts, f1_loss, over_words
from .spans import OUTSIDE, marks_spans
from .tagger import MostFrequentTag, Settings, Tagger, TrainingSentences, by_sentence, drawn

CHECKS = ["split-disjoint", "beats-baseline", "tags-well-formed", "subgroup-gaps"]
MIN_SENTENCES = 20
MAX_TAGS = 500
# More words than these would cost time, and no longer change the choice or narrow the interval.
VALIDATION_WORDS, TEST_WORDS = 10_000, 60_000


class SequenceTagging(Task):
    """Rows are sentences. Candidates are selected by F1 on spans or, with none, by accuracy."""

    settings: Settings
    baseline = Candidate(BASELINE, MostFrequentTag(), description="each word's most frequent tag")
    side_by_side = False

    def __init__(
        self, data: Data, settings: Settings, for_spans: Metrics, for_words: Metrics
    ) -> None:
        """The tags decide which of the two lists of metrics applies."""
        words = words_of(data.table, settings.target[0])
        _refuse_the_hopeless(data, words["tag"], settings.target[0])
        self.tags, self.by_span = words["tag"], marks_spans(words["tag"])
        given = as_metrics(for_spans if self.by_span else for_words)
        metrics = [over_words(m) if isinstance(m, ScorerMetric) else m for m in given]
        super().__init__(data, by_sentence(words, "tag"), settings, metrics)

    @property
    def tested_on(self) -> str:
        """Which sentences the score comes from, in plain words."""
        split = self.settings.split
        if split.given or split.group == self.settings.inputs.series:
            split = split.model_copy(update={"group": []})
        return splits.describe(split).replace("rows", "sentences", 1)

    def outer_folds(self) -> list[Fold]:
        folds = [Fold(f.train, self.some(f.test, TEST_WORDS)) for f in super().outer_folds()]
        tested = self.data.table[np.concatenate([fold.test for fold in folds])]
        if (words_of(tested, self.settings.target[0])["tag"] == OUTSIDE).all() and self.by_span:
            raise InputError(
                f"The test {self.tested_on} hold no span, so nothing can be scored. Tag more."
            )
        return folds

    def inner_fold(self, rows: Ints) -> Fold:
        """One split stops and judges each candidate, since a fit for every fold takes too long."""
        inner = splits.inner_folds(self.data.take(rows), self.settings)[0]
        return Fold(rows[inner.train], self.some(rows[inner.test], VALIDATION_WORDS))

    def training(self, fold: Fold, name: str) -> TrainingSentences:
        """What a tagger is shown of a fold."""
        sides = self._visible.take(fold.train), self._visible.take(fold.test)
        return TrainingSentences(*sides, self.settings, name)

    def fit(self, search: Search, fold: Fold | None) -> Selection:
        inner = self.inner_fold(fold.train if fold else np.arange(len(self.data)))

        def attempt(tagger: Tagger, name: str) -> Attempt:
            tagger.fit(self.training(inner, name))
            predicted = self.predict(tagger, self.data.table[inner.test])
            return predicted, lambda: FittedCandidate(name, tagger, predicted)

        def losses(predicted: Floats) -> Floats:
            return self.loss(self.y[inner.test], predicted)

        fitted = [
            each.fit_as(Tagger, self.settings.seed, attempt, lambda p: float(losses(p).mean()))
            for each in search.candidates
        ]
        units = splits.units(self.data.take(inner.test), self.settings.split)
        return Selection(fitted, search.select(fitted, losses, units))

    def loss(self, y: Floats, predicted: Floats) -> Floats:
        return f1_loss(counts(self.by_span, y, predicted))

    def probe(self, model: Model, rows: pl.DataFrame) -> Floats:
        assert isinstance(model, Tagger)
        return model.tag(words_of(rows))["score"].to_numpy()

    @cached_property
    def _visible(self) -> Data:
        return replace(self.data, table=self.data.table[[ROW, SENTENCE, *self.settings.target]])

    def some(self, rows: Ints, words: int) -> Ints:
        """A random choice of some sentences, with up to about so many words."""
        most = words / 10 if self.data.smoke_test else words
        return rows[drawn(self.data.take(rows), most, self.settings.seed)]


def most_often_selected(cv: CrossValidation[SequenceTagging]) -> CrossValidation[SequenceTagging]:
    """Ship what most folds chose, which spares one more fit of every candidate."""
    choices = [fit.chosen.name for fit in cv.fits]
    return replace(cv, final=cv.fits[choices.index(mode(choices))])


def refit(cv: CrossValidation[SequenceTagging]) -> Tagger:
    """The selected tagger, once it has learned from every sentence."""
    assert isinstance(cv.model, Tagger)
    notice(f"Fitting {cv.selected} on all sentences")
    everything = Fold(np.arange(len(cv.task.data)), np.arange(0))
    with cv.search.library[cv.selected].blamed():
        calibration = _confidence(cv)
        tagger = cv.model.refit(cv.task.training(everything, f"{cv.selected}, all sentences"))
    tagger.calibration_ = calibration
    return tagger


def _confidence(cv: CrossValidation[SequenceTagging]) -> Confidence | None:
    """How often the selected tagger was right at each score, on words that it had not seen."""
    parts, task = [], cv.task
    for fit, fold in zip(cv.fits, cv.folds, strict=True):
        tagger = fit[cv.selected].model
        assert isinstance(tagger, Tagger)
        some = task.data.table[task.some(fold.test, VALIDATION_WORDS // len(cv.folds))]
        words = words_of(some, task.settings.target[0])
        parts.append(tagger.tag(words.drop("tag")).with_columns(words["tag"]))
    tagged = pl.concat(parts)
    right = (tagged["prediction"] == tagged["tag"]).to_numpy()
    return Confidence.of(tagged["score"].to_numpy(), right)


def _refuse_the_hopeless(data: Data, tags: pl.Series, target: str) -> None:
    if len(data) < MIN_SENTENCES:
        raise InputError(
            f"The data has {len(data)} tagged sentence{'s' if len(data) > 1 else ''}, and at least "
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


def predict(tagger: Tagger, table: pl.DataFrame) -> pl.DataFrame:
    """Tag one word for each row. Neighbouring rows share a sentence, which is read once."""
    opens = pl.col(PLACE).diff().fill_null(0) != 1
    words = words_of(table.filter(opens))
    firsts = np.flatnonzero(words["sentence"].is_first_distinct())
    sentence, place = table.select((opens.cum_sum() - 1).alias(SENTENCE), PLACE)
    tagged: pl.DataFrame = tagger.tag(words)[firsts[sentence.to_numpy()] + place.to_numpy()]
    if tagger.calibration_:
        return tagged.with_columns(score=tagger.calibration_(tagged["score"].to_numpy()))
    return tagged


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up sentences, where only the word before a new name tells a person from a place."""
    table, _ = sample_inputs(settings, 150)
    rng = np.random.default_rng(settings.seed)
    sentences = [_sentence(rng) for _ in range(len(table))]
    word, tag = settings.text[0], settings.target[0]
    return table.with_columns(
        *(pl.int_range(1, len(table) + 1).cast(pl.String).alias(n) for n in settings.inputs.series),
        pl.Series(word, [words for words, _ in sentences]),
        pl.Series(tag, [tags for _, tags in sentences]),
    ).explode(word, tag)


def _sentence(rng: np.random.Generator) -> tuple[list[str], list[str]]:
    cue, kind = [("call", "person"), ("visit", "place")][rng.integers(2)]
    syllables = rng.choice(["ka", "lo", "mi", "ra", "tu", "ve"], (rng.integers(1, 3), 3))
    name = ["".join(parts).title() for parts in syllables]
    words = ["please", cue, *name, str(rng.choice(["again", "today"]))]
    return words, ["O", "O", f"B-{kind}", *[f"I-{kind}"] * (len(name) - 1), "O"]


APPROACH = Approach("tagging", Settings, CHECKS, sample, predict)
