"""Frames that a program holds: pandas or polars in, and the same kind back, without pyarrow."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, TypeAlias

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import as_dates
from advisor_runtime.utils.errors import InputError, listed

Frame: TypeAlias = Any  # of pandas or polars; a project need not have pandas to name its type


def is_pandas(rows: object) -> bool:
    """Whether it is a pandas frame. Whoever holds one has imported pandas."""
    return "pandas" in sys.modules and isinstance(rows, sys.modules["pandas"].DataFrame)


def require_frame(rows: object) -> Frame:
    """The rows as a frame that is in memory."""
    if isinstance(rows, pl.LazyFrame):
        return rows.collect()
    if not (isinstance(rows, pl.DataFrame) or is_pandas(rows)):
        raise InputError(
            f"The rows are a {type(rows).__name__}. Give a pandas or polars DataFrame; for one "
            "row, use `frame.iloc[[at]]` or `DataFrame([row])`."
        )
    return rows


def as_polars(rows: Frame) -> pl.DataFrame:
    """The same columns, followed by any named levels of a pandas index."""
    if isinstance(rows, pl.DataFrame):
        objects = rows.select(pl.col(pl.Object))
        return rows.with_columns(_from_objects(c.to_list()).alias(c.name) for c in objects)
    names = [str(name) for name in rows.columns]
    if twice := sorted({name for name in names if names.count(name) > 1}):
        raise InputError(f"Two columns are called {listed(twice)}. Rename or drop one.")
    columns = {name: rows.iloc[:, at] for at, name in enumerate(names)}
    for at, name in enumerate(rows.index.names):
        if name is not None and str(name) not in columns:
            columns[str(name)] = rows.index.get_level_values(at).to_series()
    return pl.DataFrame([_from_pandas(cells).alias(name) for name, cells in columns.items()])


def _from_pandas(cells: Any) -> pl.Series:
    pandas, kind = sys.modules["pandas"], cells.dtype
    if isinstance(kind, pandas.CategoricalDtype):
        codes = pl.Series(cells.cat.codes.to_numpy(), dtype=pl.Int64).replace(-1, None)
        return _from_pandas(kind.categories.to_series()).gather(codes)
    if isinstance(kind, pandas.PeriodDtype):
        return _from_pandas(cells.dt.to_timestamp())
    if isinstance(kind, np.dtype) and kind.kind in "biuf":
        return pl.Series(cells.to_numpy(), nan_to_null=True)
    if isinstance(kind, np.dtype) and kind.kind in "mM":
        return pl.Series(cells.dt.as_unit("us").to_numpy())
    pairs = zip(cells.tolist(), cells.isna().tolist(), strict=True)
    return _from_objects([None if blank else cell for cell, blank in pairs])


def _from_objects(cells: list[Any]) -> pl.Series:
    """Cells of one plain type keep it. Others become text, as they would in a file."""
    cells = [c.tolist() if isinstance(c, np.ndarray | np.number | np.bool_) else c for c in cells]
    kinds = set(map(type, cells)) - {type(None)}
    with suppress(TypeError, ValueError, OverflowError, pl.exceptions.PolarsError):
        if kinds == {list}:
            return pl.Series(cells, dtype=pl.List(pl.Float64))
        if kinds == {int, float}:
            return pl.Series(cells, dtype=pl.Float64)
        if kinds in ({int}, {float}, {bool}):
            return pl.Series(cells)
    return pl.Series([None if cell is None else str(cell) for cell in cells], dtype=pl.String)


def with_added(rows: Frame, added: pl.DataFrame) -> Frame:
    """A new frame with more columns. Rows are matched by position, whatever the index."""
    if isinstance(rows, pl.DataFrame):
        return rows.hstack(added)
    return sys.modules["pandas"].concat([rows, _as_pandas(added, rows.index)], axis=1)


def like(given: Frame, rows: pl.DataFrame, keys: Iterable[pl.DataFrame]) -> Frame:
    """New rows in the caller's kind of frame. Columns are typed as in `keys`, so that they join."""
    kinds = {name: kind for each in keys for name, kind in each.schema.items()}
    rows = rows.with_columns(_retyped(c, kinds[c.name]) for c in rows if c.name in kinds)
    return _as_pandas(rows, None) if is_pandas(given) else rows


def _retyped(cells: pl.Series, kind: pl.DataType) -> pl.Series:
    """Only where no value changes."""
    if cells.dtype == pl.String and isinstance(kind, pl.Date | pl.Datetime):
        dates = as_dates(cells, None)
        cells = dates if dates.count() == cells.count() else cells
    typed = cells.cast(kind, strict=False)
    return typed if typed.cast(cells.dtype, strict=False).equals(cells) else cells


def _as_pandas(rows: pl.DataFrame, index: object) -> Frame:
    columns = {c.name: c.to_list() if c.dtype.is_nested() else c.to_numpy() for c in rows}
    return sys.modules["pandas"].DataFrame(columns, index=index)
