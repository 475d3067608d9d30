"""Drawing a sample of more rows than fit, while they stream past.

Each row gets a lot from 0 to 1, and the lowest lots stay. Rows that belong together share one.
No lot depends on the outcome or the date, so base rates hold and every period has its share.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from numpy.typing import NDArray

from advisor_runtime.columns.cells import ROW, as_keys
from advisor_runtime.columns.reader import times_in
from advisor_runtime.io.tables import Table
from advisor_runtime.settings import Column, Settings, name_key
from advisor_runtime.utils.errors import InputError, listed

from .labels import MAX_CLASSES
from .survey import Survey, detached

MAX_ROWS, MAX_CELLS = 3_000_000, 150_000_000  # unless `max_rows` is set
# An approach that learns from `fit_rows` picks them from this many times as many, or this many.
SPARE, MIN_POOL = 10, 200_000
MIN_GROUPS = 200  # with fewer whole groups, some rows of every group tell more
MIN_RARE = 10  # rows or groups of each class and site, if there are that many
CLASSES = (None, "category", "categories", "ordered")
LOT = "(lot)"
Lots = NDArray[np.float64]
Read = Callable[[pl.DataFrame, list[str]], pl.DataFrame]


@dataclass(frozen=True)
class Drawn:
    """How the rows at hand were taken from a larger table."""

    rows: int
    of: int
    how: str

    def __str__(self) -> str:
        return (
            f"The data was sampled as it was read: {self.rows:,} of its {self.of:,} rows, "
            f"{self.how}. To read more, raise `max_rows` under `setup` in spec.yaml."
        )


def row_limit(settings: Settings, width: int) -> float:
    """How many rows training may hold."""
    # In a graph or one long recording, each row leans on others, and no column says which.
    woven = settings.input in ("graph", "signal") and not settings.inputs.series
    if woven or settings.sampling == "never":
        return np.inf
    fits, wanted = min(MAX_ROWS, MAX_CELLS // width), settings.rows_wanted
    pool = max(SPARE * wanted, MIN_POOL)
    return settings.max_rows or (int(max(wanted, min(fits, pool))) if wanted else fits)


def hashes(rows: pl.DataFrame, names: list[str], cased: bool = False) -> NDArray[np.uint64]:
    """A number for each row's values, however they are spelt."""
    if names == [ROW]:
        return rows[ROW].to_numpy().astype(np.uint64)
    keys = [as_keys(rows[n], cased) if rows[n].dtype == pl.String else rows[n] for n in names]
    return pl.DataFrame(keys).hash_rows().to_numpy()


@dataclass(frozen=True)
class Lottery:
    """How lots are given."""

    seed: int
    unit: list[str]  # rows that share these share a lot
    latest: str | None = None  # a time column: in one long series, the latest rows stay
    scarce: str | None = None  # a target whose few labelled rows have better odds
    odds: float = 1

    @property
    def columns(self) -> list[str]:
        return [*self.unit, *filter(None, [self.latest, self.scarce])]

    def lots(self, rows: pl.DataFrame) -> Lots:
        if self.latest:
            return -times_in(rows, self.latest).fill_null(-np.inf).to_numpy()
        keys = hashes(rows, [ROW])
        if self.unit:  # a row with no group is one of its own
            blank = rows.select(pl.all_horizontal(pl.col(self.unit).is_null())).to_series()
            keys = np.where(blank, keys, hashes(rows, self.unit))
        # SplitMix64, since neighbouring numbers must get unrelated lots.
        mixed = (keys ^ np.uint64(self.seed << 32)) + np.uint64(1)
        mixed *= np.uint64(0x9E3779B97F4A7C15)
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
            mixed = (mixed ^ mixed >> np.uint64(shift)) * np.uint64(factor)
        lots = np.asarray(mixed / 2.0**64, dtype=np.float64)
        return (
            np.where(rows[self.scarce].is_null(), lots, lots / self.odds) if self.scarce else lots
        )

    def __str__(self) -> str:
        if self.latest:
            return f"the latest by {self.latest}"
        how = f"drawn as whole values of {listed(self.unit)}" if self.unit else "drawn at random"
        return f"{how}, with labelled rows first" if self.scarce else how


def draw(
    table: Table, seen: Survey, columns: dict[str, Column], settings: Settings, limit: int
) -> tuple[pl.DataFrame, Drawn]:
    """Typed rows in their order: up to `limit`, and a few more if a rare class needs them."""

    def read(cells: pl.DataFrame, names: list[str]) -> pl.DataFrame:
        return table.reader(cells, settings).typed({n: columns[n] for n in names})

    together = settings.inputs.series or settings.together
    lottery, strata = _lottery(together, seen, settings, limit), _strata(seen, settings)
    rows, rare = _lowest(table, read, list(columns), lottery, strata, limit)
    if together is None and lottery.unit and rows[LOT].n_unique() < MIN_GROUPS:
        lottery = replace(lottery, unit=[])
        rows, rare = _lowest(table, read, list(columns), lottery, strata, limit)
    if rows.is_empty():
        raise InputError(
            f"Over {limit:,} rows share one value of {listed(lottery.columns)}, and they are of "
            "use only together. Raise `max_rows` under `setup` in spec.yaml."
        )
    how = str(lottery)
    if len(missed := np.setdiff1d(rare, rows[LOT])):
        extra = pl.concat(
            _drawn(read, cells, list(columns), lots, np.isin(lots, missed))
            for cells in table.batches()
            for lots in [lottery.lots(read(cells, lottery.columns))]
        )
        if len(extra) <= limit // 10:  # whole series of a rare kind could be any size
            rows = pl.concat([rows, extra]).sort(ROW)
            how += f", {len(extra):,} of them added for rare values of {listed(strata, word='or')}"
    return rows.drop(LOT), Drawn(len(rows), seen.rows, how)


def _lottery(together: list[str] | None, seen: Survey, settings: Settings, limit: int) -> Lottery:
    if together is not None:
        return Lottery(settings.seed, together, None if together else settings.split.time)
    lottery = Lottery(settings.seed, settings.split.group)
    if len(settings.target) != 1 or settings.sampling != "labelled_first":
        return lottery
    name = settings.target[0]
    blank, labelled = seen.missing[name], seen.rows - seen.missing[name]
    # Where only a yes is ever recorded, the share of labelled rows is itself the base rate.
    marks = settings.guards and seen.sample[name].drop_nulls().n_unique() < 2
    closed = name_key(name) in map(name_key, settings.blank_is_no)
    if marks or closed or settings.blank_means != "never_checked" or not 0 < labelled < blank:
        return lottery
    return replace(lottery, scarce=name, odds=blank / labelled)  # so at most half have a label


def _strata(seen: Survey, settings: Settings) -> list[str]:
    """The columns of which no value may go missing."""
    classes = settings.target if settings.output in CLASSES else []
    names = [*classes, *filter(None, [settings.split.site, settings.split.given])]
    return [name for name in names if seen.sample[name].n_unique() <= MAX_CLASSES]


def _drawn(
    read: Read, cells: pl.DataFrame, names: list[str], lots: Lots, kept: NDArray[np.bool_]
) -> pl.DataFrame:
    return detached(read(cells.filter(kept), names)).with_columns(pl.Series(LOT, lots[kept]))


def _lowest(
    table: Table, read: Read, names: list[str], lottery: Lottery, strata: list[str], limit: int
) -> tuple[pl.DataFrame, Lots]:
    """The rows with the lowest lots, and the lowest few lots of each value of the strata."""
    cut, kept = np.inf, []
    rare: dict[str, pl.DataFrame] = {}
    for cells in table.batches():
        keys = read(cells, [*lottery.columns, *strata])
        lots = lottery.lots(keys)
        kept.append(_drawn(read, cells, names, lots, lots < cut))
        if sum(map(len, kept)) > 1.25 * limit:
            cut = _trim(kept, limit)
        for name in strata:
            new = pl.DataFrame({"value": hashes(keys, [name]), LOT: lots})
            both = pl.concat([new.filter(keys[name].is_not_null()), rare.get(name, new.clear())])
            least = both.group_by("value").agg(pl.col(LOT).unique().bottom_k(MIN_RARE))
            rare[name] = least.sort("value").head(2 * MAX_CLASSES).explode(LOT)
    if sum(map(len, kept)) > limit:
        _trim(kept, limit)
    return pl.concat(kept), np.concatenate([np.empty(0), *(rows[LOT] for rows in rare.values())])


def _trim(kept: list[pl.DataFrame], limit: int) -> float:
    """Drop the highest lots, a batch at a time so that memory does not double. Returns the cut."""
    cut = float(np.partition(np.concatenate([rows[LOT] for rows in kept]), limit)[limit])
    for at, rows in enumerate(kept):
        kept[at] = detached(rows.filter(pl.col(LOT) < cut))
    kept[:] = [rows for rows in kept if len(rows)] or kept[:1]
    return cut
