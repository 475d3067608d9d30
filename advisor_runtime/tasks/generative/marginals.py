"""One column's values, kept only as coarsely as hides any one person."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import ndtr, ndtri

from advisor_runtime.columns.names import names_codes
from advisor_runtime.utils.arrays import Floats, Ints

OTHER = "(other)"
MAX_LEVELS = 100
FEW_VALUES = 15  # numbers with no more are drawn as categories are
MAX_KNOTS = 1_000
DAY = 86_400
CODE_DECIMALS = 3
ROUND = (10_000, 5_000, 1_000, 500, 100, 50, 10, 5, 2)


@dataclass(frozen=True)
class Levels:
    """A column of few values. Rare words are pooled, and rare numbers move to a common one."""

    values: pl.Series  # the last is the blank
    shares: Floats
    hidden: int  # how many rare values never come out

    @classmethod
    def of(cls, cells: pl.Series, people: Ints, least: int) -> "Levels":
        """Keep the values that at least `least` people share."""
        held = pl.DataFrame({"value": cells, "person": people}).drop_nulls().unique()
        counts = held.group_by("value").len().sort("len", "value", descending=True)
        common = counts.filter(pl.col("len") >= least)["value"].head(MAX_LEVELS).sort()
        hidden = len(counts) - len(common)
        if cells.dtype == pl.String and hidden and OTHER not in common:
            common = common.extend_constant(OTHER, 1)
        values = common.extend_constant(None, 1).alias(cells.name)
        codes = cls(values, np.empty(0), hidden).codes(cells)
        return cls(values, np.bincount(codes, minlength=len(values)) / len(cells), hidden)

    def codes(self, cells: pl.Series) -> Ints:
        """The position of each cell's value."""
        known, blank = self.values.head(-1), len(self.values) - 1
        if not blank:
            return np.zeros(len(cells), dtype=np.int64)
        if cells.dtype == pl.String:
            other = known.index_of(OTHER) if OTHER in known else blank
            codes = cells.replace_strict(known, range(blank), default=other).to_numpy()
        else:
            steps = as_floats(known)
            codes = np.searchsorted((steps[1:] + steps[:-1]) / 2, as_floats(cells))
        return np.where(cells.is_null(), blank, codes).astype(np.int64)

    def multiples_of(self, unit: int) -> bool:
        """Whether every value is a whole number of units."""
        values = as_floats(self.values.drop_nulls())
        return not np.any(values % unit) and bool(np.all(np.abs(values) < 2**53))

    def points(self, cells: pl.Series) -> Floats:
        """Two different values lie 1 apart."""
        return np.asarray(np.eye(len(self.values))[self.codes(cells)] / np.sqrt(2))

    def answers(self, rows: pl.DataFrame) -> Floats:
        """What there is to predict: a 0 or 1 for each value. Blanks are NaN."""
        marks = np.eye(len(self.values))[:, :-1]
        marks[-1] = np.nan
        return np.asarray(marks[self.codes(rows[self.values.name])])

    def bins(self, cells: pl.Series, count: int) -> Ints:
        """The most common values each have a bin, and the rest share one."""
        rank = np.argsort(np.argsort(-self.shares, kind="stable"))
        return np.asarray(rank[self.codes(cells)].clip(max=count))


@dataclass(frozen=True)
class Amounts:
    """A column of numbers or dates, as a curve through averages of several people's values."""

    name: str
    knots: Floats
    shares: Floats  # of filled cells, and of blanks
    decimals: int | None  # None if the numbers were never rounded
    grid: tuple[float, float]  # values are a whole number of steps (first) from an origin
    dated: bool
    monthly: bool

    @classmethod
    def of(cls, cells: pl.Series, people: Ints, least: int) -> "Amounts":
        """Cut off both ends at the `least`-th most extreme person, then average neighbours."""
        filled = cells.is_not_null().to_numpy()
        values, who = as_floats(cells)[filled], people[filled]
        values, who = values[order := np.argsort(values, kind="stable")], who[order]
        low, high = (
            v[np.sort(np.unique(p, return_index=True)[1])[least - 1]]
            for v, p in ((values, who), (values[::-1], who[::-1]))
        )
        count = int(np.clip(len(np.unique(who)) // (least + 1), 1, MAX_KNOTS))
        knots = np.array([part.mean() for part in np.array_split(values.clip(low, high), count)])
        dated = cells.dtype == pl.Datetime
        monthly = dated and (cells.dt.truncate("1mo") == cells).all()
        shares = np.array([filled.mean(), 1 - filled.mean()])
        return cls(cells.name, knots, shares, *rounding(values), dated, monthly)

    def codes(self, cells: pl.Series) -> Ints:
        """1 for a blank."""
        return cells.is_null().to_numpy().astype(np.int64)

    def scores(self, cells: pl.Series, rng: np.random.Generator) -> Floats:
        """Ranks on a bell curve, with ties broken at random. Blanks are NaN."""
        values = as_floats(cells)
        rank = np.argsort(np.lexsort((rng.random(len(values)), values)))
        return np.where(np.isnan(values), np.nan, ndtri((rank + 0.5) / max(cells.count(), 1)))

    def cells(self, codes: Ints, scores: Floats) -> pl.Series:
        """Turn scores back into values that are as round as the real ones."""
        places = (np.arange(len(self.knots)) + 0.5) / len(self.knots)
        values = np.interp(ndtr(scores), places, self.knots)
        if self.decimals is not None:
            step, origin = self.grid
            values = np.round(np.round((values - origin) / step) * step + origin, self.decimals)
        cells = pl.Series(self.name, np.where(codes == 1, np.nan, values), nan_to_null=True)
        if not self.dated:
            return cells
        dates = (cells.round() * 1e6).cast(pl.Int64).cast(pl.Datetime("us"))
        return dates.dt.round("1mo") if self.monthly else dates

    def multiples_of(self, unit: int) -> bool:
        """Whether every value is a whole number of units."""
        return self.decimals == 0 and not np.any(np.array(self.grid) % unit)

    def scaled(self, cells: pl.Series) -> Floats:
        """In standard deviations, and cut off as made-up values are. Blanks are NaN."""
        ends = as_floats(self.cells(np.zeros(2, dtype=np.int64), np.array([-9.0, 9.0])))
        centred = as_floats(cells).clip(*ends) - self.knots.mean()
        return np.asarray(centred / (self.knots.std() or 1))

    def points(self, cells: pl.Series) -> Floats:
        """The value, and a mark for a blank."""
        return np.column_stack([np.nan_to_num(self.scaled(cells)), self.codes(cells)])

    def answers(self, rows: pl.DataFrame) -> Floats:
        """What there is to predict."""
        return self.scaled(rows[self.name])[:, None]

    def bins(self, cells: pl.Series, count: int) -> Ints:
        """Bins of about equal size, and a last one for blanks."""
        edges = np.quantile(self.knots, np.arange(1, count) / count)
        return np.where(cells.is_null(), count, np.searchsorted(edges, as_floats(cells)))


@dataclass(frozen=True)
class Codes(Amounts):
    """Numbers with nothing between them. They keep their order, in case they are amounts too."""

    values: Floats  # those that enough people share
    ends: Floats  # the share of filled cells up to each

    @classmethod
    def among(cls, cells: pl.Series, values: Floats) -> "Codes":
        """Move each cell to the nearest of some values."""
        filled = np.sort(as_floats(cells.drop_nulls()))
        nearest = np.searchsorted((values[1:] + values[:-1]) / 2, filled)
        knots = values[nearest[:: len(filled) // MAX_KNOTS + 1]]
        shares = np.array([len(filled), cells.null_count()]) / len(cells)
        ends = np.bincount(nearest).cumsum() / len(filled)
        return cls(cells.name, knots, shares, None, (1.0, 0.0), False, False, values, ends)

    def cells(self, codes: Ints, scores: Floats) -> pl.Series:
        """Turn scores back into real codes."""
        values = self.values[np.searchsorted(self.ends[:-1], ndtr(scores))]
        return pl.Series(self.name, np.where(codes == 1, np.nan, values), nan_to_null=True)

    def multiples_of(self, unit: int) -> bool:
        """Whether every value is a whole number of units."""
        return not np.any(self.values % unit) and bool(np.all(np.abs(self.values) < 2**53))


def summarise(cells: pl.Series, people: Ints, least: int, amount: bool) -> Levels | Amounts:
    """Choose how a column is kept. One that too few people filled in comes out blank."""
    if cells.dtype == pl.String or len(np.unique(people[cells.is_not_null()])) < 2 * least:
        return Levels.of(cells, people, least)
    if cells.drop_nulls().n_unique() <= FEW_VALUES:
        levels = Levels.of(cells, people, least)
        if cells.is_in(levels.values.drop_nulls().implode()).sum() >= 0.9 * cells.count():
            return levels
    if cells.dtype != pl.Datetime and not amount:
        held = pl.DataFrame({"value": cells, "person": people}).drop_nulls().unique()
        values, counts = np.unique(as_floats(held["value"]), return_counts=True)
        if names_codes(cells.name) or _are_codes(values, counts):
            common = values[counts >= least]
            return Codes.among(cells, common) if len(common) else Levels.of(cells, people, least)
    return Amounts.of(cells, people, least)


def _are_codes(values: Floats, counts: Ints) -> bool:
    """Whether values recur while the next ones up and down are unused, as amounts do not."""
    decimals, (step, _) = rounding(values)
    single = counts[counts == 1].sum() / counts.sum()
    if decimals is None or decimals > CODE_DECIMALS or single > 0.5:
        return False
    steps = np.round(values / step - values[0] / step % 1)
    # People round amounts, which heaps most on round values. Judge by the gaps among those.
    for unit in ROUND if single > 0.01 else ():
        if np.sum(counts[heaped := steps % unit == 0] - 1) > 0.7 * np.sum(counts - 1):
            steps, counts = steps[heaped] / unit, counts[heaped]
            break
    touching = np.diff(steps) == 1
    # A ratio of rounded amounts, such as BMI, recurs too, but thinly and at close values.
    if touching.sum() > len(touching) / 4 and counts[counts < 5].sum() > 0.2 * counts.sum():
        return False
    beside_gap = np.r_[counts[:-1][~touching], counts[1:][~touching]]
    pairs = np.r_[beside_gap, (counts[:-1] + counts[1:])[touching]]
    # The probability that all those at two neighbouring amounts have the same one.
    same = 0.5 ** (pairs - 1.0)
    excess = len(beside_gap) - same.sum() - 4 * np.sqrt(np.sum(same * (1 - same)))
    return bool(excess > (3 if single > 0.05 else 1.5))  # a heap at 0 or at a cap is no sign


def as_floats(cells: pl.Series) -> Floats:
    """Numbers as they are, and dates in seconds. Blanks are NaN."""
    numbers = cells.dt.epoch("s") if cells.dtype == pl.Datetime else cells
    return numbers.cast(pl.Float64).to_numpy()


def rounding(values: Floats) -> tuple[int | None, tuple[float, float]]:
    """The decimals that nearly all values keep to, and their step and origin.

    >>> rounding(np.array([1.5, 2.0, 4.5])), rounding(np.array([10.0, 30.0, 90.0]))
    ((1, (0.5, 0.0)), (0, (20.0, 10.0)))
    """
    for decimals in range(9):
        fits = np.isclose(values.round(decimals), values, rtol=1e-13, atol=0)
        if fits.mean() >= 0.99 and np.abs(values).max() * 10**decimals < 2**53:
            whole = np.round(values[fits] * 10**decimals).astype(np.int64)
            step = int(np.gcd.reduce(whole - whole[0])) or 1
            return decimals, (step / 10**decimals, int(whole[0]) % step / 10**decimals)
    return None, (1.0, 0.0)
