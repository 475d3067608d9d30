"""`--reasons` and `--contributions`: the columns that say why a row got its prediction."""

import argparse
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import polars as pl

from advisor_runtime.explanation.background import Background
from advisor_runtime.explanation.reasons import Explainer
from advisor_runtime.utils.errors import InputError

from .approach import Approach, Explain
from .store import Saved

FLAGS = {
    "reasons": "add the three columns that moved each prediction most",
    "contributions": "add what every column contributed, and the base that they add to",
}
CELLS = 4_000_000  # rows times columns times outputs, at once


@dataclass(frozen=True)
class Asked:
    """Which explanations are wanted."""

    reasons: bool = False
    contributions: bool = False

    @classmethod
    def of(cls, options: argparse.Namespace) -> Self:
        """What a command's flags say, if it has them."""
        return cls(**{flag: getattr(options, flag, False) for flag in FLAGS})

    def __bool__(self) -> bool:
        return self.reasons or self.contributions

    def __str__(self) -> str:
        return " and ".join(f"--{flag}" for flag in FLAGS if getattr(self, flag))

    def require(self, approach: Approach) -> None:
        """Refuse an approach whose output is no sum over columns."""
        if self and not approach.explain:
            raise InputError(
                f"The approach {approach.name} gives no reasons: they are for classification, "
                f"regression, counts, survival and ranking. Ask again without {self}."
            )


NOTHING = Asked()


def add_explaining(command: argparse.ArgumentParser) -> None:
    """Add the flags."""
    for flag, about in FLAGS.items():
        command.add_argument(f"--{flag}", action="store_true", help=about)


@dataclass(frozen=True)
class Explaining:
    """Explains a saved model. What all rows share is worked out on first use, and only once."""

    explain: Explain
    model: object
    background: Background
    asked: Asked

    @classmethod
    def of(cls, approach: Approach, saved: Saved, asked: Asked) -> Self | None:
        """None if nothing is asked for."""
        asked.require(approach)
        if not (asked and approach.explain):
            return None
        if not saved.background:
            raise InputError(
                "This model gives no reasons, since each names a column and its value. It reads "
                f"pictures, recordings, a graph, or no inputs yet. Ask again without {asked}."
            )
        return cls(approach.explain, saved.model, saved.background, asked)

    @cached_property
    def _explainer(self) -> Explainer:
        return self.explain(self.model, self.background)

    def columns(self, examples: pl.DataFrame, outputs: int) -> pl.DataFrame:
        """The columns for examples that hold the owner's features already."""
        names, parts = self.background.columns, []
        for rows in examples.select(names).iter_slices(max(1, CELLS // (len(names) * outputs))):
            found = self._explainer(rows)
            columns = [] if found.label is None else [found.label]
            columns += found.reasons(rows) if self.asked.reasons else []
            columns += found.in_full(names) if self.asked.contributions else []
            parts.append(pl.DataFrame(columns))
        return pl.concat(parts)
