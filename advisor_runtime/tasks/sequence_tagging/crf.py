"""A conditional random field on the spelling of each word and its neighbours."""

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import polars as pl
from pycrfsuite import Tagger as Decoder  # type: ignore[import-untyped]
from pycrfsuite import Trainer

from advisor_runtime.data.dataset import Data
from advisor_runtime.features.tokens import words_of
from advisor_runtime.utils.files import writing

from .base import Tagger, at_most

PENALTIES = {"c1": 0.05, "c2": 0.02}
ITERATIONS = 60
MOST_WORDS = 300_000  # with up to 15 tags; each further tag makes every word dearer


def describe(words: pl.DataFrame) -> Iterator[list[list[str]]]:
    """The traits of each word, a sentence at a time. Add your own, such as a list of names."""
    word = pl.col("word")
    lower, shape = word.str.to_lowercase(), word
    for letters, mark in ((r"\p{Lu}+", "A"), (r"[\p{Ll}\p{Lo}]+", "a"), (r"\d+", "9")):
        shape = shape.str.replace_all(letters, mark)
    words = words.with_columns(lower=lower, shape=shape.str.head(6), ending=lower.str.tail(3))

    def near(name: str, step: int) -> pl.Expr:
        same = pl.col("sentence").shift(-step) == pl.col("sentence")
        return pl.when(same).then(pl.col(name).shift(-step)).otherwise(pl.lit("(edge)"))

    traits = {
        "bias": pl.lit(""),
        **{f"word{step:+}": near("lower", step) for step in (-2, -1, 0, 1, 2)},
        **{f"shape{step:+}": near("shape", step) for step in (-1, 0, 1)},
        **{f"ending{step:+}": near("ending", step) for step in (-1, 1)},
        **{f"first{size}": pl.col("lower").str.head(size) for size in (1, 2, 3)},
        **{f"last{size}": pl.col("lower").str.tail(size) for size in (1, 2, 3, 4)},
    }
    named = pl.concat_list(f"{name}=" + value for name, value in traits.items())
    lists = words.select("sentence", traits=named).group_by("sentence", maintain_order=True).all()
    return (sentence for (sentence,) in lists.select("traits").iter_rows())


@dataclass(frozen=True)
class Field(Tagger):
    """Weights for traits and for pairs of tags, kept as the bytes of a CRFsuite model."""

    NAME = "crf"
    ABOUT = "a conditional random field (CRF) on spelling and neighbouring words"

    weights: bytes
    tags: list[str]
    skipped: int = 0

    @classmethod
    def fit(cls, train: Data, held_out: Data, settings: Any) -> Self:
        count = words_of(train.table, settings.target[0])["tag"].n_unique()
        used = at_most(train, MOST_WORDS * min(1, 15 / count), settings.seed)
        words = words_of(used.table, settings.target[0])
        # CRFsuite takes only tags in ASCII, so it is given their numbers.
        tags = words["tag"].unique().sort().to_list()
        codes = pl.col("tag").cast(pl.Enum(tags)).to_physical().cast(pl.String)
        answers = words.group_by("sentence", maintain_order=True).agg(codes)["tag"].to_list()
        trainer = Trainer(verbose=False)
        trainer.set_params(
            PENALTIES | {"max_iterations": ITERATIONS, "feature.possible_transitions": True}
        )
        for traits, answer in zip(describe(words), answers, strict=True):
            trainer.append(traits, answer)
        with tempfile.TemporaryDirectory() as folder, writing(Path(folder)):
            trainer.train(str(path := Path(folder) / "crf"))
            weights = path.read_bytes()
            # On a full disk CRFsuite cuts its file short in silence, so see that more would fit.
            path.write_bytes(weights + bytes(2**16))
        return cls(weights, tags, len(train) - len(used))

    def tag(self, words: pl.DataFrame) -> pl.DataFrame:
        field, rows = Decoder(), []
        with field.open_inmemory(self.weights):
            for traits in describe(words):
                codes = enumerate(field.tag(traits))
                rows += [(self.tags[int(code)], field.marginal(code, at)) for at, code in codes]
        tagged = pl.DataFrame(rows, {"prediction": pl.String, "score": pl.Float64}, orient="row")
        return tagged.with_columns(pl.col("score").clip(0, 1))
