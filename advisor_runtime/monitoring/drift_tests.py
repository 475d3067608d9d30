"""Summing a column up as a few shares, and testing whether they have moved.

Every feature of a column is a mean of marks from 0 to 1: the share that is blank, that is above
the old median, that is in some category. So one test serves them all, and no row is stored.
"""

from dataclasses import dataclass, field

import numpy as np
import polars as pl
from scipy.special import chdtrc, rel_entr

from advisor_runtime.project.input_validation import checksums
from advisor_runtime.utils.arrays import Floats, Ints

# A change must pass both of these to matter, however sure it is.
LEAST_SIZE = 0.2  # in standard deviations (Cohen's h): about 50% to 60%, or 10% to 17%
LEAST_GAP = 0.03
MAX_CATEGORIES = 30
MIN_UNITS = 5  # a category is followed, and may be named, only if this many units have it
BLANK, NEW, RARE, LEVEL, SPREAD = "blank", "new categories", "rarer categories", "level", "spread"


@dataclass(frozen=True)
class Marker:
    """How to mark one column's cells. With neither cuts nor categories, only blanks are marked."""

    cuts: list[float] = field(default_factory=list)  # every 5% of the training values, rounded
    common: list[int] = field(default_factory=list)  # checksums of categories
    cased: bool = False

    @classmethod
    def fit(cls, values: pl.Series, units: Ints, cased: bool = False) -> "Marker":
        """Choose the cuts of numbers, or the categories of words."""
        if values.dtype.is_numeric():
            x = values.cast(pl.Float64).drop_nulls().drop_nans().to_numpy()
            cuts = np.quantile(x, np.linspace(0.05, 0.95, 19)) if len(x) else x
            reach = (cuts[-1] - cuts[0] or np.ptp(x) or 1) if len(x) else 1
            typical = np.median(np.diff(np.unique(cuts))) if len(set(cuts)) > 1 else reach / 10
            return cls(np.unique(cuts.round(int(np.ceil(-np.log10(typical / 2))))).tolist())
        counts = units_by_category(values, units, cased).filter(pl.col("units") >= MIN_UNITS)
        return cls(common=counts["key"].head(MAX_CATEGORIES).to_list(), cased=cased)

    def marks(self, values: pl.Series) -> dict[str, Floats]:
        """A mark for each cell under each heading; NaN where the heading does not apply."""
        blank = (values.fill_nan(None) if values.dtype.is_float() else values).is_null().to_numpy()
        marks = {}
        if self.cuts:
            x, last = values.cast(pl.Float64).to_numpy(), len(self.cuts) - 1
            rank = np.searchsorted(self.cuts, x) + np.searchsorted(self.cuts, x, "right")
            marks = {LEVEL: rank / (2 * last + 2), SPREAD: np.abs(rank / (last + 1) - 1)}
            for cut in (self.cuts[round(at * last)] for at in (0, 0.22)):
                marks[f"below {cut:,.10g}"] = x < cut
            for cut in (self.cuts[round(at * last)] for at in (0.5, 0.78, 1)):
                marks[f"above {cut:,.10g}"] = x > cut
        elif self.common:
            keys = keys_of(values, self.cased).to_numpy()
            marks = {str(key): keys == key for key in self.common}
            marks[RARE] = ~np.isin(keys, self.common)
        return {BLANK: 1.0 * blank} | {k: np.where(blank, np.nan, v) for k, v in marks.items()}


def keys_of(words: pl.Series, cased: bool) -> pl.Series:
    """Each cell's checksum."""
    distinct = words.drop_nulls().unique()
    sums = pl.Series(checksums(distinct, cased), dtype=pl.Int64)
    return words.replace_strict(distinct, sums, default=None, return_dtype=pl.Int64)


def units_by_category(words: pl.Series, units: Ints, cased: bool) -> pl.DataFrame:
    """Each category's `key`, `rows` and `units`, commonest first."""
    cells = pl.DataFrame({"key": keys_of(words, cased), "unit": units}).drop_nulls()
    counts = cells.group_by("key").agg(rows=pl.len(), units=pl.col("unit").n_unique())
    return counts.sort("rows", "key", descending=True)


@dataclass(frozen=True)
class Share:
    """A mean of marks."""

    value: float
    rows: int
    gain: float = 1  # marks between 0 and 1 vary less than yeses and noes, so each row tells more

    @classmethod
    def of(cls, marks: Floats) -> "Share":
        """Average the marks that apply."""
        marks = marks[~np.isnan(marks)]
        if not len(marks):
            return cls(0, 0)
        mean, variance = float(marks.mean()), float(marks.var())
        # 3 is the gain of evenly spread marks. More than that would come from skew.
        return cls(mean, len(marks), min(3, mean * (1 - mean) / variance) if variance else 1)


def crowding(units: Ints) -> float:
    """How many rows the average row's unit has."""
    return float(np.bincount(units)[units].mean())


def likeness(marks: Floats, units: Ints) -> float:
    """How alike two rows of one unit are, from 0 to 1. It is 1 if the rows cannot tell."""
    known = ~np.isnan(marks)
    marks, units = marks[known], units[known]
    if not len(marks) or not np.ptp(marks):
        return 0
    off, sizes = marks - marks.mean(), np.bincount(units)
    if (pairs := int(sizes @ (sizes - 1))) < 100:
        return 1
    shared = (np.bincount(units, off) ** 2).sum() - off @ off
    return float(np.clip(shared / pairs / off.var(), 0, 1))


@dataclass(frozen=True)
class Change:
    """One share, in training and now."""

    what: str
    before: float
    now: float
    size: float
    chance: float  # of a gap this wide, had nothing changed

    @classmethod
    def between(
        cls, what: str, old: Share, new: Share, repeats: tuple[float, float], slack: float
    ) -> "Change":
        """A G-test. `repeats` says how many rows count as one, and `slack` is a gap to overlook."""
        gap = new.value - old.value
        gap = np.sign(gap) * max(0, abs(gap) - slack)
        if abs(gap) < LEAST_GAP or not (old.rows and new.rows) or (what == NEW and gap < 0):
            return cls(what, old.value, new.value, 0, 1)
        shares = np.array([old.value, old.value + gap]).clip(0, 1)
        size = 2 * np.ptp(np.arcsin(np.sqrt(shares))) * np.sqrt(old.gain)
        rows = old.gain * np.array([old.rows, new.rows]) / repeats
        pooled = rows @ shares / rows.sum()
        shares += np.clip(pooled - shares, -0.5 / rows, 0.5 / rows)  # Yates's correction
        g = 2 * rows @ (rel_entr(shares, pooled) + rel_entr(1 - shares, 1 - pooled))
        return cls(what, old.value, new.value, float(size), float(chdtrc(1, max(g, 0))))

    def is_drift(self, allowed: float) -> bool:
        """Whether it is both too large to ignore and too sure to be chance."""
        return self.size >= LEAST_SIZE and self.chance < allowed

    def __str__(self) -> str:
        up = self.now > self.before
        if self.what == LEVEL:
            return f"values are {'higher' if up else 'lower'}"
        if self.what == SPREAD:
            return f"values lie {'further from' if up else 'nearer to'} the old middle"
        where = "in " * (self.what in (NEW, RARE)) + self.what
        return f"{self.now:.0%} of rows are {where}, against {self.before:.0%} in training"
