"""One look at a whole table, in bounded memory: exact counts, and samples to judge from."""

from dataclasses import dataclass, field

import numpy as np
import polars as pl
from numpy.typing import NDArray

from .columns import Reader
from .header import ROW
from .settings import Column, Settings, find_columns
from .tables import Table

SAMPLE_ROWS = 30_000
SAMPLE_CELLS = 3_000_000
MAX_KEYS = 8  # columns followed value by value through a large table
HASHES = 2**64 - 1


@dataclass
class Survey:
    """What the findings are judged from."""

    rows: int
    columns: dict[str, Column]
    missing: dict[str, int]
    sample: pl.DataFrame  # typed; every row unless the table is large
    copies: NDArray[np.int64]  # how often each row that repeats occurs
    # A random sample hides repeats, so for each likely key: all the rows of some of its values.
    by_value: dict[str, pl.DataFrame] = field(default_factory=dict)


def survey(table: Table, settings: Settings) -> Survey:
    """Settle the columns from a sample, then hold every row to them."""
    size = max(1_000, min(SAMPLE_ROWS, SAMPLE_CELLS // len(table.names)))
    cells, rows = _sample(table, size, find_columns(settings.target, table.names, "`target`"))
    reader = Reader(cells, settings, table.separator)
    columns = reader.settle()
    sample = reader.typed(columns)
    keys = [name for name in columns if _could_be_key(sample[name], columns[name])]
    unique = {name for name in keys if sample[name].n_unique() > 0.95 * len(sample)}
    content = [name for name in columns if name not in unique] or list(columns)
    keys = sorted(keys, key=lambda name: -sample[name].n_unique())[:MAX_KEYS] * (rows > len(sample))

    missing = np.zeros(len(columns), dtype=np.int64)
    bare, whole = [], []  # row hashes without and with the columns that look unique
    parts: dict[str, list[pl.DataFrame]] = {name: [] for name in keys}
    cut = int(HASHES * min(1.0, size / 2 / rows))
    batches = (Reader(batch, settings, table.separator).typed(columns) for batch in table.batches())
    for batch in [sample] if rows == len(sample) else batches:
        missing += batch.drop(ROW).null_count().row(0)
        bare.append(batch.select(content).hash_rows().to_numpy())
        if unique & parts.keys():
            whole.append(bare[-1] ^ batch.select(sorted(unique)).hash_rows(1).to_numpy())
        for name, found in parts.items():
            found.append(batch.filter(batch[name].is_not_null() & (batch[name].hash() < cut)))
    by_value = {name: pl.concat(found) for name, found in parts.items()}
    repeating = any(len(t) > 1.05 * t[n].n_unique() for n, t in by_value.items() if n in unique)
    hashes = whole if repeating else bare
    counted = dict(zip(columns, missing.tolist(), strict=True))
    return Survey(rows, columns, counted, sample, _copies(np.concatenate(hashes)), by_value)


def _sample(table: Table, size: int, target: list[str]) -> tuple[pl.DataFrame, int]:
    """Draw a seeded random sample, plus a row of each target value too rare to be drawn."""
    rng = np.random.default_rng(0)
    kept, rare = [], []
    draws, cut, rows = np.empty(0), 1.0, 0
    for batch in table.batches():
        rows += len(batch)
        lots = rng.random(len(batch))
        kept.append(batch.filter(lots < cut))
        draws = np.concatenate([draws, lots[lots < cut]])
        if len(draws) > size:
            cut = float(np.partition(draws, size)[size])
            kept, draws = [pl.concat(kept).filter(draws < cut)], draws[draws < cut]
        if len(target) == 1 and batch[target[0]].head(2_000).n_unique() <= 200:
            rare.append(batch.unique(target, keep="first", maintain_order=True).head(400))
        kept, rare = [_detached(kept)], [_detached(rare)] if rare else []
    sample = kept[0]
    if rare and rows > size:
        absent = rare[0].join(sample, on=target, how="anti", nulls_equal=True)
        sample = pl.concat([sample, absent.unique(target, keep="first")]).sort(ROW)
    return sample, rows


def _detached(parts: list[pl.DataFrame]) -> pl.DataFrame:
    """Copy rows, since a filtered column of strings keeps its whole batch in memory."""
    return pl.concat(parts, rechunk=True).select(pl.exclude(pl.String), pl.col(pl.String) + "")[
        parts[0].columns
    ]


def _could_be_key(values: pl.Series, column: Column) -> bool:
    if column.kind == "number":
        return (values % 1 == 0).all() and values.n_unique() > 0.1 * len(values)
    return column.kind == "category" and values.n_unique() > 0.1 * len(values)


def _copies(hashes: NDArray[np.uint64]) -> NDArray[np.int64]:
    hashes.sort()
    return np.unique(hashes[1:][hashes[1:] == hashes[:-1]], return_counts=True)[1] + 1
