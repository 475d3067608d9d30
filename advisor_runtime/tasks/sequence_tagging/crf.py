"""A linear-chain conditional random field (CRF), fitted by CRFsuite."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Self

import polars as pl
from pycrfsuite import Tagger as Decoder  # type: ignore[import-untyped]
from pycrfsuite import Trainer

from advisor_runtime.utils.files import writing

from .tagger import Tagger, TrainingSentences, WordFeatures, at_most, indicators


class CRF(Tagger):
    """Weights for features and for pairs of tags, under an L1 (`c1`) and an L2 (`c2`) penalty.

    `max_words` holds for up to 15 tags. Further tags make each word dearer, so fewer are used.
    """

    def __init__(
        self,
        features: WordFeatures,
        c1: float = 0.05,
        c2: float = 0.02,
        max_iterations: int = 60,
        max_words: int = 300_000,
    ) -> None:
        self.features, self.c1, self.c2 = features, c1, c2
        self.max_iterations, self.max_words = max_iterations, max_words

    def fit(self, training: TrainingSentences) -> Self:
        most = self.max_words * min(1, 15 / training.words()["tag"].n_unique())
        used = at_most(training.train, most, training.settings.seed)
        words, self.skipped_ = training.words(used), len(training.train) - len(used)
        # CRFsuite takes only tags in ASCII, so it is given their numbers.
        self.tags_: list[str] = words["tag"].unique().sort().to_list()
        codes = pl.col("tag").cast(pl.Enum(self.tags_)).to_physical().cast(pl.String)
        answers = words.group_by("sentence", maintain_order=True).agg(codes)["tag"].to_list()
        trainer = Trainer(verbose=False)
        trainer.set_params({"c1": self.c1, "c2": self.c2, "max_iterations": self.max_iterations})
        trainer.set("feature.possible_transitions", True)
        for features, answer in zip(self._sentences(words), answers, strict=True):
            trainer.append(features, answer)
        with tempfile.TemporaryDirectory() as folder, writing(Path(folder)):
            trainer.train(str(path := Path(folder) / "crf"))
            self.weights_ = path.read_bytes()
            # On a full disk CRFsuite cuts its file short in silence, so see that more would fit.
            path.write_bytes(self.weights_ + bytes(2**16))
        return self

    def tag(self, words: pl.DataFrame) -> pl.DataFrame:
        field, rows = Decoder(), []
        with field.open_inmemory(self.weights_):
            for features in self._sentences(words):
                codes = enumerate(field.tag(features))
                rows += [(self.tags_[int(code)], field.marginal(code, at)) for at, code in codes]
        tagged = pl.DataFrame(rows, {"prediction": pl.String, "score": pl.Float64}, orient="row")
        return tagged.with_columns(pl.col("score").clip(0, 1))

    def _sentences(self, words: pl.DataFrame) -> Iterator[list[list[str]]]:
        lists = indicators(words, self.features).group_by("sentence", maintain_order=True).all()
        return (sentence for (sentence,) in lists.select("features").iter_rows())
