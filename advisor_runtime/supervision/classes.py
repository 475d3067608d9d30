"""One reading of the classes, wherever their names come from."""

from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import as_keys
from advisor_runtime.columns.privacy import ALIAS, alias, withheld
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.labels import read_labels
from advisor_runtime.model_selection.objective import Objective
from advisor_runtime.settings import Settings
from advisor_runtime.tasks.classification import binary as binary_task
from advisor_runtime.tasks.classification.objectives import BinaryLogLoss, MulticlassLogLoss
from advisor_runtime.tasks.supervised.task import MIN_ROWS
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import InputError, listed

S = TypeVar("S", bound=Settings)


@dataclass(frozen=True)
class Classes:
    """The classes, and the one that each word stands for."""

    names: list[str]
    places: dict[str, int]
    binary: bool  # the task wants the probability of a yes, and not one for each class
    cased: bool = False

    @classmethod
    def read(cls, words: pl.Series, settings: Settings) -> "Classes":
        """Read votes and labels as the task would read a target that held them all."""
        binary = is_binary(settings)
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

    def shaped(self, probabilities: Floats) -> Floats:
        """A probability for each class, in the form that the task takes."""
        return probabilities[:, 1] if self.binary else probabilities

    @property
    def objective(self) -> Objective:
        """The log loss for this many classes."""
        return BinaryLogLoss() if self.binary else MulticlassLogLoss(len(self.names))

    @property
    def meaning(self) -> list[str]:
        """Which class a `score` is for, since that may have been guessed."""
        if not self.binary:
            return []
        return [f"`score` is for the class {self.names[-1]}; `positive` changes that."]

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


def most_likely(predicted: Floats) -> Floats:
    """The position of each row's likeliest class, whatever the costs of mistakes."""
    places = predicted.argmax(axis=1) if predicted.ndim > 1 else predicted > 0.5
    return np.asarray(places, dtype=float)


def is_binary(settings: Settings) -> bool:
    """Whether the task inside a label method is a yes or a no."""
    return isinstance(settings, binary_task.Settings)


def revealed(classes: pl.Series, words: pl.Series) -> pl.Series:
    """The classes, with each alias of a personal value replaced by the word that it stands for.

    An alias that no word matches stays. Stand-ins that only count the classes match none, and go.

    >>> classes = pl.Series(["nobody", alias("Ann Lee"), "withheld-1"])
    >>> revealed(classes, pl.Series(["ann lee", "Bo"])).to_list()
    ['nobody', 'ann lee']
    """
    if not classes.str.starts_with(ALIAS).any():
        return classes
    seen = pl.concat([words, classes]).drop_nulls().unique(maintain_order=True)
    real = {alias(word): word for word in seen if not word.startswith(ALIAS)}
    counting = set(withheld(classes.to_list()))
    names = (real.get(name, name) for name in classes if name not in counting)
    return pl.Series(list(dict.fromkeys(names)), dtype=pl.String)


def can_judge(truth: Floats) -> bool:
    """Whether enough rows have a true label, with two classes among them."""
    counts = np.bincount(truth[~np.isnan(truth)].astype(int))
    return bool(counts.sum() >= MIN_ROWS and (counts >= 3).sum() >= 2)
