"""One reading of the classes, wherever their names come from."""

from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import as_keys
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.labels import read_labels
from advisor_runtime.settings import Settings
from advisor_runtime.tasks.supervised.evaluation import MIN_ROWS
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import InputError, listed

S = TypeVar("S", bound=Settings)


@dataclass(frozen=True)
class Classes:
    """The classes, and the one that each word stands for."""

    names: list[str]
    places: dict[str, int]
    binary: bool  # the task wants the chance of a yes, not a chance for each class
    cased: bool = False

    @classmethod
    def read(cls, words: pl.Series, settings: Settings) -> "Classes":
        """Read votes and labels as the task would read a target that held them all."""
        binary = hasattr(settings, "threshold")
        if not binary:
            settings = settings.model_copy(update={"positive": []})
        words = words.drop_nulls().alias(settings.target[0])
        labels = read_labels(words.to_frame(), settings)
        if binary and not labels.is_binary:
            raise InputError(
                f"The labels name {listed(labels.classes)}, but this project is for a "
                "yes or a no. Correct a misspelt class, list those that count as yes in "
                "`positive`, or run `advisor update --set outcomes=several`."
            )
        cased = any(c.cased for name, c in settings.columns.items() if name == words.name)
        pairs = pl.DataFrame({"key": as_keys(words, cased), "place": labels.values}).unique()
        return cls(labels.classes, {key: int(at) for key, at in pairs.iter_rows()}, binary, cased)

    def of(self, words: pl.Series) -> Floats:
        """The position of each word's class, or NaN."""
        places = as_keys(words, self.cased).replace_strict(
            self.places, default=None, return_dtype=pl.Float64
        )
        return places.to_numpy()

    def shaped(self, chances: Floats) -> Floats:
        """A chance for each class, in the form that the task takes."""
        return chances[:, 1] if self.binary else chances

    @property
    def meaning(self) -> list[str]:
        """Which class a `score` is for, since that may have been guessed."""
        return [
            f"`score` is for the class {self.names[-1]}; `positive` changes that."
        ] * self.binary

    def fix(self, data: Data, settings: S) -> tuple[Data, S]:
        """Spell the target and the settings so that the task finds the same classes."""
        cells = data.table[settings.target[0]]
        places = pl.Series(self.of(cells), nan_to_null=True).cast(pl.Int64)
        table = data.table.with_columns(pl.Series(cells.name, self.names).gather(places))
        fixed = {
            "classes": self.names,
            "positive": self.names[1:] if self.binary else [],
            "blank_means": "never_checked",
        }
        return replace(data, table=table), settings.model_copy(update=fixed)


def can_judge(truth: Floats) -> bool:
    """Whether enough rows have a true label, with two classes among them."""
    counts = np.bincount(truth[~np.isnan(truth)].astype(int))
    return bool(counts.sum() >= MIN_ROWS and (counts >= 3).sum() >= 2)
