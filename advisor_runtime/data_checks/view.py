"""The sample as arrays, and the few statistics that the findings share."""

from dataclasses import replace
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from advisor_runtime.columns.periods import as_periods
from advisor_runtime.data.labels import Labels
from advisor_runtime.data.survey import Survey
from advisor_runtime.settings import Settings, name_key

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
SURE = 4.2  # a z-score that chance passes about once in 75,000 tests


class View:
    """A survey with its labels, and what earlier judges made of it."""

    def __init__(self, survey: Survey, labels: Labels | None, settings: Settings) -> None:
        # With only yeses marked, what gives the marks away is all that can be looked for.
        self.marks_only = bool(labels and labels.is_binary and labels.values[labels.known].all())
        if labels and self.marks_only:
            labels = replace(labels, values=np.nan_to_num(labels.values))
        self.survey, self.labels, self.settings = survey, labels, settings
        self.table = survey.sample
        self.target = " and ".join(settings.target)
        self.known = labels.known if labels else np.zeros(len(self.table), dtype=bool)
        self.units = np.arange(len(self.table))
        self.aside = set(
            map(
                name_key,
                [*settings.target, *(settings.weight or []), settings.existing_score or ""],
            )
        )
        self.identifiers: set[str] = set()
        self.leaks: list[str] = []
        self.private_classes = False
        self._codes: dict[str, Ints] = {}
        self._bins: dict[str, Ints] = {}
        self._ranks: dict[str, Floats] = {}

    def inputs(self, *kinds: str) -> list[str]:
        """The columns of the given kinds that are still in play."""
        columns = self.survey.columns.items()
        kinds = kinds or ("number", "category", "date")
        return [n for n, c in columns if c.kind in kinds and name_key(n) not in self.aside]

    def set_aside(self, names: list[str]) -> None:
        """Take columns out of play."""
        self.aside.update(map(name_key, names))

    def codes(self, name: str) -> Ints:
        """A column's distinct values, numbered in order from 1, with 0 for blank."""
        if name not in self._codes:
            self._codes[name] = codes(self.table[name])
        return self._codes[name]

    def bins(self, name: str) -> Ints:
        """A column cut into small groups, with 0 for blank."""
        if name not in self._bins:
            column = self.table[name]
            unasked = self.survey.columns[name].kind == "text" and name not in self.settings.text
            if unasked and self.inputs("number", "category"):
                column = column.str.extract(r"^\W*(\pL+)")  # a status note opens with the status
            self._bins[name] = bins(column)
        return self._bins[name]

    def ranks(self, name: str) -> Floats:
        """A column on a common scale: its ranks, or whether it is the most common category."""
        if name not in self._ranks:
            column = self.table[name]
            if column.dtype == pl.String:
                values = self.bins(name) == np.bincount(self.bins(name)).argmax()
                self._ranks[name] = standard(values.astype(float))
            else:
                self._ranks[name] = standard(ranks(numbers(column)))
        return self._ranks[name]

    @cached_property
    def periods(self) -> dict[str, Floats]:
        """The columns of labels such as 2024Q1, as numbers in the order of time."""
        found = {name: as_periods(self.table[name], dated=True) for name in self.inputs("category")}
        return {name: numbers(places) for name, places in found.items() if places is not None}

    @cached_property
    def outcome(self) -> Floats:
        """The labelled rows' target, a column per class or one of ranks; no columns if unusable."""
        values = self.labels.values[self.known] if self.labels else np.empty(0)
        if not self.labels or len(values) < 20 or np.ptp(values) == 0:
            return np.empty((len(values), 0))
        if values.ndim == 2:
            return values[:, values.std(axis=0) > 0][:, :10]
        if not self.labels.classes:
            return standard(ranks(values))[:, None]
        found, counts = np.unique(values, return_counts=True)
        common = found[-1:] if len(found) == 2 else found[np.argsort(-counts)[:10]]
        return np.equal.outer(values, common).astype(float)

    @cached_property
    def relevance(self) -> dict[str, float]:
        """How much of the target each column explains alone, most first."""
        shares = {
            name: max(
                (explained(self.bins(name)[self.known], y)[0] for y in self.outcome.T), default=0
            )
            for name in self.inputs("number", "category", "date", "text")
        }
        return dict(sorted(shares.items(), key=lambda item: -item[1]))

    def leading(self, count: int, *kinds: str) -> list[str]:
        """The most relevant columns still in play, which bounds the work on wide tables."""
        playing = set(self.inputs(*kinds))
        return [name for name in self.relevance if name in playing][:count]


def numbers(column: pl.Series) -> Floats:
    """A number or date column as floats, NaN for blank."""
    return (
        column if column.dtype == pl.Float64 else column.to_physical().cast(pl.Float64)
    ).to_numpy()


def ranks(values: Floats) -> Floats:
    """Ranks from 1, ties averaged, NaN kept."""
    ranked = code_ranks(np.unique(values, return_inverse=True)[1])
    return np.where(np.isnan(values), np.nan, ranked)


def code_ranks(groups: Ints) -> Floats:
    """The same for codes, which need no sorting."""
    counts = np.bincount(groups)
    return np.asarray((np.cumsum(counts) - (counts - 1) / 2)[groups])


def standard(values: Floats) -> Floats:
    """Centre and scale, with blanks at the centre."""
    present = values[~np.isnan(values)]
    if not len(present) or not present.std():
        return np.zeros(len(values))
    return np.asarray(np.nan_to_num((values - present.mean()) / present.std()))


def codes(column: pl.Series) -> Ints:
    """Number the distinct values in order from 1, with 0 for blank."""
    if column.dtype == pl.String:
        words = pl.Enum(column.drop_nulls().unique().sort())
        return (column.cast(words).to_physical().cast(pl.Int64) + 1).fill_null(0).to_numpy()
    values = numbers(column)
    return np.where(np.isnan(values), 0, np.unique(values, return_inverse=True)[1] + 1)


def bins(column: pl.Series) -> Ints:
    """Like `codes`, but numbers fall into quantiles and rare categories are pooled."""
    found = codes(column)
    most = int(np.clip(len(found) // 12, 4, 40))
    if found.max() <= most:
        return found
    counts = np.bincount(found)
    if column.dtype == pl.String:
        pooled = np.where(counts >= 5, np.arange(len(counts)) + 1, 1)
    else:
        middles = np.cumsum(counts) - counts[0] - counts / 2
        pooled = (middles * most / counts[1:].sum()).astype(np.int64) + 1
    pooled[0] = 0
    return np.asarray(pooled[found], dtype=np.int64)


def group_means(groups: Ints, values: Floats) -> Floats:
    """The mean of the values in each group; 0 for an empty one."""
    return np.asarray(np.bincount(groups, values) / np.maximum(np.bincount(groups), 1))


def explained(groups: Ints, values: Floats) -> tuple[float, float]:
    """The share of variance that groups explain beyond chance, and its z-score."""
    between = np.count_nonzero(np.bincount(groups)) - 1
    within = len(values) - between - 1
    if between < 1 or within < 5 or not (total := values.var()):
        return 0.0, 0.0
    share = min(float(group_means(groups, values)[groups].var() / total), 1 - 1e-9)
    ratio = (share / between) / ((1 - share) / within)
    a, b = 2 / (9 * between), 2 / (9 * within)  # Paulson's normal approximation to F
    z = ((1 - b) * ratio ** (1 / 3) - (1 - a)) / (b * ratio ** (2 / 3) + a) ** 0.5
    return 1 - (1 - share) * (len(values) - 1) / within, float(z)


def clearly_explained(groups: Ints, values: Floats, floor: float) -> float:
    """The share explained, if it is both beyond doubt and at least `floor`; otherwise 0."""
    share, z = explained(groups, values)
    return share if z > SURE and share >= floor else 0.0


def is_whole(values: Floats) -> bool:
    """Whether all values that are present are whole numbers."""
    return not np.nansum(values % 1)


def is_year(values: Floats) -> bool:
    """Whether the values read as calendar years."""
    return is_whole(values) and bool(np.nanmin(values) >= 1800 and np.nanmax(values) <= 2100)


def is_timestamp(values: Floats) -> bool:
    """Whether the values read as Unix seconds or milliseconds, in this century."""
    low, high = np.nanmin(values), np.nanmax(values)
    return any(9.4e8 < low / unit < high / unit < 2.1e9 for unit in (1, 1e3))
