"""Tagging: give each word a label, from its spelling and from the words around it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.made_up import sample_inputs
from advisor_runtime.features.tokens import PLACE, SENTENCE, words_of
from advisor_runtime.model_selection.selection import CHOSEN
from advisor_runtime.reporting.result import Result
from advisor_runtime.utils.errors import notice

from .base import Lookup, Settings, Tagger
from .crf import Field
from .protocol import evaluate
from .report import summarise

__all__ = ["CHECKS", "Settings", "predict", "sample", "train"]

CHECKS = ["split-disjoint", "beats-baseline", "tags-well-formed", "subgroup-gaps"]
LADDER = (Lookup, Field)


def train(data: Data, settings: Settings, ladder: Sequence[type[Tagger]] = LADDER) -> Result:
    """Score each rung on sentences that it never saw, then teach the chosen one all of them."""
    evidence = evaluate(data, settings, ladder)
    notice("Tagging the test sentences")
    result = summarise(evidence)
    notice(f"Fitting {evidence.final.chosen.name} on all sentences")
    tagger: Tagger = evidence.final.model(CHOSEN).refit(data, settings)
    cut = (
        f"To save time, the last fit left out {tagger.skipped:,} of the {len(data):,} sentences. "
        f"To use more, raise MOST_WORDS in approaches/taggers/{tagger.NAME}.py."
    )
    return replace(result, model=tagger, verdict=result.verdict + [cut] * bool(tagger.skipped))


def predict(tagger: Tagger, table: pl.DataFrame) -> pl.DataFrame:
    """Tag one word for each row. Neighbouring rows share a sentence, which is read once."""
    opens = pl.col(PLACE).diff().fill_null(0) != 1
    words = words_of(table.filter(opens))
    firsts = np.flatnonzero(words["sentence"].is_first_distinct())
    sentence, place = table.select((opens.cum_sum() - 1).alias(SENTENCE), PLACE)
    tagged: pl.DataFrame = tagger.tag(words)[firsts[sentence.to_numpy()] + place.to_numpy()]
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
