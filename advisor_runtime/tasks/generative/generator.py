"""What a generator is given, and what it must give back."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, Protocol, TypeVar

import numpy as np
import polars as pl
from pydantic import Field

from advisor_runtime import settings as core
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


class Generator(Protocol):
    """Anything fitted that makes up examples. It is saved, so it must hold no real ones."""

    def draw(self, count: int, rng: np.random.Generator) -> pl.DataFrame: ...


@dataclass(frozen=True)
class Task:
    """One column to predict from the rest. Both functions take examples, real or made up."""

    name: str
    inputs: Callable[[pl.DataFrame], Floats]
    answers: Callable[[pl.DataFrame], Floats]  # a number, or a 0 or 1 for each class; NaN if blank


class Form(Protocol):
    """The shape of one kind of example: how it is compared, and how it is written."""

    @property
    def noun(self) -> str: ...

    def points(self, examples: pl.DataFrame) -> Floats:
        """A place for each example, such that like ones lie close."""

    def traits(self, examples: pl.DataFrame) -> Floats:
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
class Lesson(Generic[F]):
    """All that a generator may see."""

    form: F
    examples: pl.DataFrame
    held_out: pl.DataFrame  # the inner rows, for stopping early
    data: Data  # the rows behind `examples`
    settings: Settings


@dataclass(frozen=True)
class Method(Generic[F]):
    """A rung of the ladder."""

    name: str
    about: str
    fit: Callable[[Lesson[F]], Generator]
