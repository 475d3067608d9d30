"""The settings of offline reinforcement learning, with the owner's safety bounds."""

import operator
import re
from dataclasses import dataclass

import polars as pl
from pydantic import Field

from advisor_runtime.rl.off_policy.settings import Episodic, Rewarded
from advisor_runtime.settings import Names
from advisor_runtime.utils.arrays import Mask
from advisor_runtime.utils.errors import InputError

BOUND = re.compile(r"\s*([^<>]+?)\s*(<=|>=|<|>)\s*(-?\d+(?:\.\d+)?)\s*")
BETWEEN = re.compile(r"(?<=\d)\s*(?:[,;]| and )(?=.*[<>])")
SIGNS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@dataclass(frozen=True)
class Bound:
    """A limit on a column, or on the action itself."""

    column: str
    sign: str
    limit: float

    @classmethod
    def parse(cls, text: str) -> "Bound":
        """Read a bound as the owner writes it.

        >>> Bound.parse("blood pressure>=60")
        Bound(column='blood pressure', sign='>=', limit=60.0)
        """
        if not (match := BOUND.fullmatch(text)):
            raise InputError(
                f'`safety_bounds` holds "{text}". Write a column, one of < <= > >=, and a '
                "number, as in: pressure >= 60"
            )
        return cls(match[1], match[2], float(match[3]))

    def holds(self, values: pl.Series) -> Mask:
        """A blank is not known to be safe, so it is outside."""
        inside: Mask = SIGNS[self.sign](values, self.limit).fill_null(False).to_numpy()
        return inside


class Settings(Rewarded, Episodic):
    """Outside `safety_bounds`, or where the logs support no action, a person decides."""

    episode: str = "episode"
    safety_bounds: Names = []
    discount: float = Field(1, gt=0, le=1)  # what a reward is worth if it comes a step later
    caution: float = Field(1, ge=0)  # standard errors taken off each action's value in planning

    @property
    def bounds(self) -> list[Bound]:
        """Each entry may hold several, as in `dose <= 3, pressure >= 60`."""
        return [Bound.parse(part) for text in self.safety_bounds for part in BETWEEN.split(text)]
