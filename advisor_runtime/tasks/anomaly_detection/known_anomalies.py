"""What is known in advance about anomalies: labelled rows, and a period that had none."""

import numpy as np
import polars as pl

from advisor_runtime import settings as core
from advisor_runtime.columns.cells import as_dates, as_keys, as_numbers, as_spelled
from advisor_runtime.columns.reader import as_times
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.labels import MAX_CLASSES, NO, YES, read_labels
from advisor_runtime.data.made_up import ROWS
from advisor_runtime.data.made_up_dates import as_written
from advisor_runtime.utils.arrays import Floats, Mask
from advisor_runtime.utils.errors import InputError, listed

NORMAL = NO | {"benign", "ok", "good", "legit", "legitimate", "genuine", "inlier", "ham"}


def read_anomalies(data: Data, settings: core.Settings) -> tuple[Floats, str]:
    """Each row's label: 1 if an anomaly, 0 if normal, NaN if unknown. Then how that was read."""
    if not settings.target or not data.table[settings.target[0]].count():
        return np.full(len(data), np.nan), ""
    name = settings.target[0]
    words = as_spelled(data.table[name])
    if len(settings.target) > 1 or words.n_unique() > MAX_CLASSES:
        raise InputError(
            f"{listed(settings.target)} cannot say which rows are anomalies. Give as `target` one "
            "column with values such as yes and no, or leave `target` out."
        )
    if settings.positive:
        labels = read_labels(data.table, settings.model_copy(update={"output": "category"}))
        return labels.values, f"A row is an anomaly if its {name} is {labels.classes[1]}."
    normal = _normal_values(words)
    values = (~words.is_in(normal)).cast(pl.Float64).fill_null(np.nan).to_numpy()
    rule = f"is anything but {listed(normal, word='or')}" if normal else "is filled in"
    return values, f"A row is an anomaly if its {name} {rule}; `positive` changes that."


def _normal_values(words: pl.Series) -> list[str]:
    """Those that say so, or else the commonest. A lone value among blanks marks anomalies."""
    counts = words.drop_nulls().alias("word").value_counts(name="rows")
    values = counts.sort("rows", "word", descending=[True, False])["word"]
    keys = as_keys(values)
    if set(keys) != {"1", "-1"} and keys.is_in(NORMAL).any():  # either of those may mean normal
        return values.filter(keys.is_in(NORMAL)).to_list()
    lone = len(values) == 1 and (words.has_nulls() or keys[0] in YES)
    return [] if lone else [values[0]]


def in_clean_period(data: Data, time: str | None, until: str | None) -> Mask:
    """Which rows are from on or before `until`. Without it, all are."""
    if until is None:
        return np.ones(len(data), dtype=bool)
    if time is None:
        raise InputError("`clean_until` needs a column of dates. Name it as `time`, under `split`.")
    times = data.table[time]
    is_date = times.dtype == pl.Datetime
    end = _moment(until, is_date)
    if is_date and ":" not in until:
        times = times.dt.truncate("1d")  # a day includes its last minute
    return np.asarray(as_times(times).to_numpy() <= as_times(end)[0])


def times_until(until: str, column: core.Column | None) -> pl.Series:
    """Made-up times for the sample, all in the clean period."""
    is_date = column is None or column.kind == "date"
    times = as_times(_moment(until, is_date))[0] - np.arange(ROWS)[::-1]
    if not is_date:
        return pl.Series(times).cast(pl.String)
    return as_written(pl.Series(times.astype(int)).cast(pl.Date), column)


def _moment(until: str, is_date: bool) -> pl.Series:
    moment = (as_dates if is_date else as_numbers)(pl.Series([until]))
    if not moment.count():
        kind = "date, such as 2024-01-31" if is_date else "number, as the `time` column is"
        raise InputError(f'`clean_until` is "{until}". Write it as a {kind}.')
    return moment
