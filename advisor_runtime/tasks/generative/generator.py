"""The interface of a generative model, and what it is given."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Generic, Protocol, Self, TypeVar

import numpy as np
import polars as pl
from pydantic import Field
from sklearn.base import BaseEstimator

from advisor_runtime import settings as core
from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.random_subsets import sampled
from advisor_runtime.model_selection.splits import inner_folds, outer_folds, units
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import InputError

MIN_PEOPLE = 50  # with fewer, too few are held out for copying to show


class Settings(core.Settings):
    """What fewer than `min_people` share never comes out. A person is a `group`, or a row."""

    min_people: int = Field(5, ge=2, le=1_000)
    amounts: core.Names = []  # numbers that are no codes, though they look like them
    fit_rows: int = Field(40_000, ge=100)  # a larger file is sampled

    @property
    def rows_wanted(self) -> int:
        return self.fit_rows


@dataclass(frozen=True)
class DownstreamTask:
    """One column to predict from the rest. Both functions take examples, real or made up."""

    name: str
    inputs: Callable[[pl.DataFrame], Floats]
    answers: Callable[[pl.DataFrame], Floats]  # a number, or a 0 or 1 for each class; NaN if blank


class Form(Protocol):
    """The shape of one kind of example: how it is compared, and how it is written."""

    @property
    def noun(self) -> str: ...

    def examples(self, table: pl.DataFrame) -> pl.DataFrame:
        """The examples that some rows of the data hold or name."""

    def points(self, examples: pl.DataFrame) -> Floats:
        """A place for each example, such that like ones lie close."""

    def features(self, examples: pl.DataFrame) -> Floats:
        """What a classifier sees of each example."""

    def contents(self, examples: pl.DataFrame) -> Iterator[bytes]:
        """The same bytes for exact copies, and for no others."""

    def write(self, batches: Iterator[pl.DataFrame], out: Path) -> None: ...


F = TypeVar("F", bound=Form)


@dataclass(frozen=True)
class Sides:
    """Rows to learn from, inner rows to choose on, and outer rows that only give the score."""

    learn: Data
    inner: Data
    outer: Data
    people: tuple[Ints, Ints, Ints]  # who each of those rows is about

    @classmethod
    def of(cls, data: Data, settings: Settings) -> "Sides":
        """Split once. The generator that is tested is the one that ships, so none is refitted."""
        rows = sampled(data, settings.fit_rows, settings.seed)
        people = units(rows, settings.split)
        if (count := len(np.unique(people))) < MIN_PEOPLE:
            what = "groups" if settings.split.group else "different examples"
            raise InputError(
                f"{count} {what} are too few to learn from without giving them away. "
                f"Give at least {MIN_PEOPLE}."
            )
        outer = outer_folds(rows, settings)[0]
        inner = inner_folds(rows.take(outer.train), settings)[0]
        a, b, c = outer.train[inner.train], outer.train[inner.test], outer.test
        return cls(rows.take(a), rows.take(b), rows.take(c), (people[a], people[b], people[c]))


@dataclass(frozen=True)
class TrainingExamples(Generic[F]):
    """All that a generator may see."""

    form: F
    examples: pl.DataFrame
    validation: pl.DataFrame  # the inner rows, for stopping early
    data: Data  # a row for each example, with nothing but its number
    settings: Settings
    name: str = "generator"  # of this fit, for progress and checkpoints


class Generator(BaseEstimator, ABC, Generic[F]):  # type: ignore[misc]
    """An estimator that makes up examples. It is saved, so it must keep no real ones."""

    @abstractmethod
    def fit(self, training: TrainingExamples[F]) -> Self:
        """Learn from the examples, which `training.form` can encode as numbers."""

    @abstractmethod
    def sample(self, count: int, rng: np.random.Generator) -> pl.DataFrame:
        """New examples, as the form decodes them."""


@dataclass(frozen=True)
class Synthesis(Generic[F]):
    """The task: examples of one form, split once, and what a generator is judged by."""

    data: Data
    sides: Sides
    training: TrainingExamples[F]
    outer: pl.DataFrame
    downstream: list[DownstreamTask]
    draws: int  # the most made-up examples that a judge learns from

    @classmethod
    def of(
        cls,
        data: Data,
        settings: Settings,
        sides: Sides,
        form: F,
        downstream: list[DownstreamTask],
        draws: int,
    ) -> "Synthesis[F]":
        """Read the examples of each side."""
        learn, inner, outer = (
            form.examples(side.table) for side in (sides.learn, sides.inner, sides.outer)
        )
        numbers = replace(sides.learn, table=sides.learn.table.select(ROW))
        training = TrainingExamples(form, learn, inner, numbers, settings)
        return cls(data, sides, training, outer, downstream, draws)
