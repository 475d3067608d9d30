"""What `train` notes about its data, and how new rows are held against that."""

import contextlib
import io
import re
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np
import polars as pl
from pydantic import TypeAdapter

from advisor_runtime.columns.cells import ROW
from advisor_runtime.columns.lists import as_items
from advisor_runtime.columns.reader import as_times
from advisor_runtime.data.dataset import Data
from advisor_runtime.metrics.metric import Score
from advisor_runtime.model_selection import splits
from advisor_runtime.project.project import Project
from advisor_runtime.project.store import Saved
from advisor_runtime.reporting.result import OuterFold, Result
from advisor_runtime.settings import Column, Split, name_key
from advisor_runtime.utils.arrays import Ints, Mask
from advisor_runtime.utils.weights import thinned

from .drift_tests import NEW, Change, Marker, Share, crowding, keys_of, likeness, units_by_category

MAX_ROWS = 20_000  # more would only be surer of changes that are too small to matter
MAX_CELLS = 4_000_000
MAX_COSTLY = 1_000  # rows of texts, pictures or recordings, which are slow to score
UNTESTED_SLACK = 0.05  # for a model with no held-out rows to show how much it flatters its own
LATEST_SHARE, LATEST_ROWS = 0.05, 100  # the last period has at least so many
MOVED = 0.001  # the chance under which the last period counts as differing from the rest
CALENDAR = re.compile(r"(.*[ _])?(year|quarter|season|month|week|weekday|timestamp)")


@dataclass(frozen=True)
class Profile:
    """One column in training."""

    marker: Marker
    shares: dict[str, Share]
    likeness: float
    latest: dict[str, Share] = field(default_factory=dict)  # those that had moved by the end

    @classmethod
    def of(
        cls, values: pl.Series, units: Ints, latest: Mask, marker: Marker | None = None
    ) -> "Profile":
        """Sum a column up. `latest` marks the rows of the last period."""
        marker = marker or Marker.fit(values, units)
        marks = marker.marks(values)
        alike = max(likeness(each, units) for each in marks.values())
        shares = {what: Share.of(each) for what, each in marks.items()}
        ends = {what: Share.of(each[latest]) for what, each in marks.items() if latest.any()}
        moved = {
            what: end
            for what, end in ends.items()
            if Change.between(what, shares[what], end, (1, 1), 0).chance < MOVED
        }
        return cls(marker, shares, alike, moved)

    def nearest(self, what: str, new: Share) -> Share:
        """The share to compare with: anything between all of training and its end is known."""
        whole = self.shares[what]
        ends = whole.value, self.latest.get(what, whole).value
        value = float(np.clip(new.value, min(ends), max(ends)))
        return whole if value == whole.value else replace(self.latest[what], value=value)


@dataclass(frozen=True)
class Reference:
    """Shares, rounded cuts and checksums: no row, and no name of a category."""

    inputs: dict[str, Profile]
    outputs: dict[str, Profile]
    clocks: dict[str, float]  # inputs that move with the calendar, and a value to hold each at
    slack: float  # how far scores on training rows differ from those on unseen rows
    group: list[str]
    crowding: float
    reported: dict[str, Score]  # every metric of `train`, the headline first
    classes: list[str]  # with two, only the positive one

    @classmethod
    def stored(cls, plain: dict[str, Any]) -> "Reference":
        """Read what `add_to_model` stored."""
        return TypeAdapter(cls).validate_python(plain)

    def changes(
        self, old: Profile, values: pl.Series, crowd: float, seen: list[int] | None, slack: float
    ) -> list[Change]:
        """Compare a column with its profile. `seen` holds all the categories of training."""
        marks = old.marker.marks(values)
        if NEW in old.shares and seen is not None:
            marks[NEW] = (
                (~keys_of(values, old.marker.cased).is_in(seen)).cast(pl.Float64).to_numpy()
            )
        repeats = 1 + old.likeness * (self.crowding - 1), 1 + old.likeness * (crowd - 1)
        names = {}
        if old.marker.common:
            words = values.drop_nulls().unique(maintain_order=True)
            pairs = zip(keys_of(words, old.marker.cased), words, strict=True)
            names = dict.fromkeys(map(str, old.marker.common), "in a category that has vanished")
            names |= {str(key): f'"{word[:40]}"' for key, word in pairs}
        shares = {what: Share.of(each) for what, each in marks.items()}
        return [
            Change.between(names.get(what, what), old.nearest(what, new), new, repeats, slack)
            for what, new in shares.items()
        ]


def add_to_model(project: Project, saved: Saved, data: Data, result: Result) -> Saved:
    """Store a reference with the model. `train` calls this."""
    features = result.used(data.features)
    if step := saved.feature_step:  # drift is told of the file's own columns
        features = [*dict.fromkeys([*step.inputs, *(n for n in features if n not in step.outputs)])]
    if not features:
        return saved
    data, whole = replace(data, features=features), data
    if (weights := data.weights) is not None:
        data = data.take(thinned(weights))
    data = data.take(_some(np.arange(len(data)), rows_to_compare(len(features))))
    repeated = (f.columns for f in data.findings if f.id == "repeated_entities")
    split = saved.settings.split
    group = split.group or ([split.entity] if split.entity else next(repeated, [])[:1])
    clocks = _clocks(data, split.time)
    if data.as_of and split.time:  # at the early moments, the long windows were still filling
        times = as_times(data.table[split.time]).to_numpy()
        data = data.take(times >= np.quantile(times, 2 / 3, method="lower"))
    units = splits.units(data, Split(group=group))
    inputs, latest = {}, _latest_period(data, saved.settings.split.time)
    for name in data.of_kind("number", "category", "date", "text", "vector"):
        column = data.columns[name]
        values = watched(data.table[name], column)
        marker = Marker() if name in clocks else Marker.fit(values, units, column.cased)
        inputs[name] = Profile.of(values, units, latest, marker)
        if name in saved.levels and name not in clocks and not column.separator:
            inputs[name].shares[NEW] = _novelty(whole, name, group)
    held = {name: at for name, at in clocks.items() if at is not None}
    most = MAX_COSTLY if data.of_kind("text", "image", "array") else MAX_ROWS
    scored = _some(np.arange(len(data)), most)
    with contextlib.redirect_stderr(io.StringIO()):
        outputs = outputs_of(saved, data.table[scored], held)
        slack = (
            _flattery(whole, result.outer_folds, most // 4)
            if result.outer_folds
            else UNTESTED_SLACK
        )
    positive = result.facts.get("positive")
    reference = Reference(
        inputs,
        {column.name: Profile.of(column, units[scored], latest[scored]) for column in outputs},
        held,
        slack,
        group,
        crowding(units),
        {name: result.metrics[name] for name in [result.headline, *result.metrics] if name}
        if result.headline
        else {},
        [positive] if positive else result.facts.get("classes", []),
    )
    return replace(saved, reference=asdict(reference))


def rows_to_compare(columns: int) -> int:
    """How many rows are looked at, at most."""
    return int(np.clip(MAX_CELLS // max(columns, 1), 1_000, MAX_ROWS))


def watched(values: pl.Series, column: Column) -> pl.Series:
    """A text, a list and a vector are each watched by their length."""
    if column.separator:
        return as_items(values, column.separator).list.len()
    if column.kind == "vector":
        return values.arr.to_list().list.eval(pl.element() ** 2).list.sum().sqrt()
    return values.str.len_chars() if column.kind == "text" else values


def outputs_of(saved: Saved, examples: pl.DataFrame, clocks: dict[str, float]) -> list[pl.Series]:
    """The model's main columns, with the calendar held still: a later date alone is no drift."""
    still = (pl.lit(at).cast(examples.schema[name]).alias(name) for name, at in clocks.items())
    added = saved.outputs(examples.with_columns(still))
    names = [name for name in ("score", "prediction") if name in added.columns] or added.columns[:3]
    # A whole number here is a flag or the name of a group, and no quantity.
    return [c if c.dtype.is_float() else c.cast(pl.String) for c in added.select(names)]


def _some(rows: Ints, most: int) -> Ints:
    return (
        rows if len(rows) <= most else np.sort(np.random.default_rng(0).choice(rows, most, False))
    )


def _clocks(data: Data, time: str | None) -> dict[str, float | None]:
    """Dates, and what is named or moves like one. Each comes with its middle value, if a number."""
    dates = [name for name, column in data.columns.items() if column.kind == "date" or name == time]
    axes = [data.table[name] for name in dates if data.table[name].dtype != pl.String]
    found: dict[str, float | None] = {}
    for name in data.of_kind("number", "date", "category"):
        values = data.table[name]
        is_clock = name in dates or bool(CALENDAR.fullmatch(name_key(name)))
        if data.as_of and time and values.dtype.is_float():
            is_clock = is_clock or _accumulates(values, data.table[time])
        if values.dtype == pl.String:
            found |= {name: None} if is_clock else {}
        elif values.count() and (is_clock or any(_in_step(values, axis) for axis in axes)):
            middle = round(float(np.nanmedian(as_times(values).to_numpy())))
            found[name] = middle * 86_400e6 if values.dtype == pl.Datetime else middle
    return found


def _latest_period(data: Data, time: str | None) -> Mask:
    """The last rows by `time`, with all that share their times. Without one, no row."""
    times = data.table[time] if time and time in data.table else pl.Series(dtype=pl.String)
    if times.dtype == pl.String or times.count() < 2 * LATEST_ROWS:
        return np.zeros(len(data), dtype=bool)
    start = times.top_k(max(LATEST_ROWS, round(LATEST_SHARE * len(times)))).min()
    return (times >= start).fill_null(False).to_numpy()


def _in_step(values: pl.Series, times: pl.Series) -> bool:
    pair = pl.DataFrame({"a": as_times(values), "b": as_times(times)}).drop_nulls()
    return bool(0.9 < (pair.select(pl.corr("a", "b", method="spearman")).item() or 0) < 2)


def _accumulates(values: pl.Series, times: pl.Series) -> bool:
    """A history grows with every moment, so an age or a lifetime count rises by itself."""
    period = (times.rank("dense") - 1) * 10 // times.n_unique()
    means = pl.DataFrame({"period": period, "value": values}).group_by("period").mean().drop_nulls()
    return len(means) >= 5 and _in_step(means["value"], means["period"])


def _novelty(data: Data, name: str, group: list[str]) -> Share:
    """Categories that one unit alone had show how often new ones are to be expected."""
    units = data.table.select(group or ROW).hash_rows().to_numpy()
    counts = units_by_category(data.table[name], units, data.columns[name].cased)
    rows = int(counts["rows"].sum())
    return Share(int(counts.filter(units=1)["rows"].sum()) / max(rows, 1), rows)


def _flattery(data: Data, trials: list[OuterFold], most: int) -> float:
    """How differently each fold's model scores its own rows and its held-out ones.

    The reference comes from rows that the model has seen, so new rows may differ by that much.
    """
    numbers, gaps = data.table[ROW].to_numpy(), []
    for trial in trials:
        sides = [np.flatnonzero(np.isin(numbers, r)) for r in (trial.train_rows, trial.test_rows)]
        if all(map(len, sides)):
            tables = [data.table[_some(side, most // len(trials) + 20)] for side in sides]
            own, held_out = (_with_highest(trial.predict(table)) for table in tables)
            cuts = np.nanquantile(own, np.linspace(0.05, 0.95, 10), axis=0)[:, None]
            gaps.append((own > cuts).mean(axis=1) - (held_out > cuts).mean(axis=1))
    return float(np.abs(np.mean(gaps, axis=0)).max()) if gaps else UNTESTED_SLACK


def _with_highest(predicted: Any) -> Any:
    columns = np.asarray(predicted, dtype=float).reshape(len(predicted), -1)
    return np.column_stack([columns[:, 0], columns.max(axis=1)])
