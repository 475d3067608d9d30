"""Recordings and sequences of events. Each window becomes a row of summaries, for any model."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW, as_keys
from advisor_runtime.columns.names import hints, names_subject
from advisor_runtime.columns.offsets import offsets_in
from advisor_runtime.columns.reader import as_codes
from advisor_runtime.data.dataset import Data
from advisor_runtime.io.tables import Table
from advisor_runtime.settings import Column, Settings
from advisor_runtime.utils.arrays import Ints
from advisor_runtime.utils.errors import InputError, UnclearError, listed

from .inputs import Inputs
from .made_up_factors import TRAITS, Make, with_traits
from .table import KINDS, encoder
from .windows import READINGS, Spread, Windows, clock, gathered, in_order, numbered, tiles

WINDOWS = (16, 128)  # the usual range of a window, in readings
WHOLE = 1_024  # a recording up to this long is one example, if it has one label
MAX_EVENTS = 30  # kinds of event in a column
KEY_WORDS = "ids?|subject|patient|participant|user|customer|recording|session|trial|series|machine"
CHANNEL_WORDS = "sensors?|channels?|chan|ch|electrodes?"
POSITION = "reading number"


def arrange(data: Data, settings: Settings, source: Path | None) -> tuple[Data, Settings]:
    """Turn readings into examples, and make sure that the split keeps neighbours apart."""
    usable = [n for n, c in data.columns.items() if c.kind == "number" and n not in settings.roles]
    if channels := _across(usable, settings):
        return _spread(data, channels), settings
    keys = _keys(data, settings)
    order = settings.inputs.order or _clock(data, keys, settings)
    places, ends = in_order(data.table, keys, order)
    _require_one_clock(data, keys, order)
    inputs = [name for name in data.features if name not in (*keys, order)]
    moving = [name for name in inputs if _changes(data.table[name], places, ends).any()]
    numbers = [name for name in moving if data.columns[name].kind == "number"]
    events = {n: _common(data.table[n]) for n in moving if data.columns[n].kind == "category"}
    if not numbers and not events:
        raise InputError(
            f"No column changes within one {listed(keys) or 'recording'}, so these are no "
            "recordings. Give a row for each reading, or set data_kind: table."
        )
    window = settings.inputs.window or _window(data, settings, places, ends)
    needs = {name: data.columns[name] for name in [*inputs, *keys, *filter(None, [order])]}
    fewest = min(window, int(np.diff(ends, prepend=0).min()))
    layout = Windows(needs, keys, order, window, numbers, events, fewest)
    grid, _, apart = tiles(places, ends, window)
    labels = [_last_label(data.table[name], grid[apart]) for name in settings.target]
    examples = layout.describe(data.table, grid[apart]).with_columns(labels)
    note = f"{len(data):,} readings make {len(examples):,} windows of up to {window:,}."
    data = replace(data, features=inputs, notes=[*data.notes, note])
    return _apart(_as_examples(data, examples.sort(ROW), layout), settings, keys, order)


def _across(names: list[str], settings: Settings) -> dict[str, list[str]]:
    """The numbered columns that are steps in time. Sensors are often numbered too."""
    order = settings.columns.get(settings.inputs.order or "")
    if settings.inputs.series or settings.inputs.window or (order and order.kind == "number"):
        return {}
    return {stem: run for stem, run in numbered(names).items() if not hints(stem, CHANNEL_WORDS)}


def _spread(data: Data, channels: dict[str, list[str]]) -> Data:
    channels = {k: [n for n in names if n in data.features] for k, names in channels.items()}
    layout = Spread({name: data.columns[name] for name in data.features}, channels)
    note = (
        f"Each row is read as a whole recording, along the numbered columns {listed(channels)}. "
        "If those are sensors, and each row is one moment, set `window`."
    )
    data = replace(data, notes=[*data.notes, note])
    return _as_examples(data, layout.examples(data.table, None)[0], layout)


def _as_examples(data: Data, examples: pl.DataFrame, layout: Windows | Spread) -> Data:
    made = [name for name in examples.columns if name not in (ROW, READINGS, *data.columns)]
    offsets = offsets_in(examples, list(data.columns))
    made = [name for name in made if name not in offsets and examples[name].n_unique() > 1]
    columns = dict.fromkeys(made, Column(kind="number")) | {READINGS: Column(kind="array")}
    if READINGS in data.columns:
        raise InputError(f'The column name "{READINGS}" is reserved for windows. Rename it.')
    features = [*data.features, *columns]
    return replace(
        data, table=examples, columns=data.columns | columns, features=features, layout=layout
    )


def _keys(data: Data, settings: Settings) -> list[str]:
    """The columns that tell recordings apart: those named, and any identifier that stays put."""
    split, table = settings.split, data.table
    named = [*split.group, *settings.inputs.series, *filter(None, [split.site, split.given])]
    repeats = [f.columns[0] for f in data.findings if f.id == "repeated_entities"]
    likely = [
        name
        for name in data.columns
        if name not in settings.roles
        if name in repeats or hints(name, KEY_WORDS) or names_subject(name)
        if name not in settings.keep and name not in settings.exclude
        if data.left_out.get(name) != "suspected leak"
        if 1 < table[name].n_unique() < len(table) / 4
        # In a log that is sorted by time, the subjects take turns.
        if names_subject(name) or len(table[name].rle()) < len(table) / 4
    ]
    return list(dict.fromkeys([*named, *likely]))


def _clock(data: Data, keys: list[str], settings: Settings) -> str | None:
    """A column that only ever rises within a recording is its time, and no reading."""
    places, ends = in_order(data.table, keys, None)
    for name, column in data.columns.items():
        usable = column.kind in ("number", "date") and not data.table[name].null_count()
        if usable and name not in (*keys, *settings.target, *settings.keep):
            steps = np.delete(np.diff(clock(data.table, name)[places]), ends[:-1] - 1)
            if len(steps) and (steps >= 0).all() and (steps > 0).mean() > 0.5:
                return name
    return None


def _require_one_clock(data: Data, keys: list[str], order: str | None) -> None:
    """Sorting several recordings by their times, as if they were one, would shuffle them."""
    if order and data.table.select(*keys, order).is_duplicated().mean() > 0.9:  # type: ignore[operator]
        within = f" within one {listed(keys)}" if keys else ""
        places, ends = in_order(data.table, keys, None)
        if (np.delete(np.diff(clock(data.table, order)[places]), ends[:-1] - 1) < 0).any():
            cause = f"{order} starts again{within}, so a column must tell the recordings apart."
            raise UnclearError(cause, "series")


def _changes(values: pl.Series, places: Ints, ends: Ints) -> Ints:
    """For each reading but the first, whether it differs from the last one in its recording."""
    changed = np.diff(as_codes(values.to_frame(), [values.name]).to_numpy()[places]) != 0
    changed[ends[:-1] - 1] = False
    return np.asarray(changed, dtype=np.int64)


def _common(values: pl.Series) -> list[str]:
    counts = as_keys(values).drop_nulls().alias("key").value_counts(name="rows")
    return counts.sort("rows", "key", descending=[True, False])["key"].head(MAX_EVENTS).to_list()


def _window(data: Data, settings: Settings, places: Ints, ends: Ints) -> int:
    """A whole recording if it has one label; otherwise about half as long as a label lasts."""
    lengths = np.diff(ends, prepend=0)
    recording = np.repeat(np.arange(len(ends)), lengths)
    labels = data.table[places].select(*settings.target, _recording=recording).drop_nulls()
    lasts = labels.select(pl.struct(pl.all()).rle().struct.field("len")).to_series()
    longest = int(np.quantile(lengths, 0.95, method="higher"))
    if len(lasts) <= len(ends) and len(ends) >= 20 and longest <= WHOLE:
        return max(2, longest)
    room = min(float(np.median(lasts)) / 2 if len(lasts) else np.inf, len(data) / 200)
    return int(2 ** np.floor(np.log2(np.clip(room, *WINDOWS))))


def _last_label(labels: pl.Series, grid: Ints) -> pl.Series:
    known = gathered(labels.is_not_null().cast(pl.Float64).to_numpy(), grid) == 1
    return labels.gather(grid[np.arange(len(grid)), -1 - known[:, ::-1].argmax(axis=1)])


def _apart(
    data: Data, settings: Settings, keys: list[str], order: str | None
) -> tuple[Data, Settings]:
    """Windows side by side are near copies, so test on other recordings, or else on later ones."""
    split = settings.split
    if split.group or split.site or split.given:
        return data, settings
    if keys and "repeated_entities" not in settings.overruled:
        dated = split.time and data.columns[split.time].kind == "date"
        split = split.model_copy(update={"group": keys[:1], "time": split.time if dated else None})
    elif not split.time:
        split = split.model_copy(update={"time": order or POSITION})
        table = data.table.with_columns(pl.col(ROW).cast(pl.Float64).alias(POSITION))
        data = replace(data, table=table, columns=data.columns | {POSITION: Column(kind="number")})
    return data, settings.model_copy(update={"split": split})


def sample(make: Make, settings: Settings) -> Table:
    """Waves whose level, size and speed follow the truth that the approach planted."""
    kinds = {n: c.kind for n, c in settings.columns.items() if n not in settings.roles}
    if _across(list(kinds), settings):
        return Table.of(Path("sample"), make(settings))
    unused = {*settings.exclude, *settings.left_out} - set(settings.keep)
    channels = {n: k for n, k in kinds.items() if k in ("number", "category") and n not in unused}
    channels = channels or {"sensor_1": "number", "sensor_2": "number"}
    cells, traits = with_traits(make, settings, [*channels, *settings.inputs.series])
    length, rng = min(settings.inputs.window or 32, 512), np.random.default_rng(settings.seed)
    example = np.repeat(np.arange(len(cells)), length)
    cells, traits, step = cells[example], traits[example], np.arange(len(example))
    for at, (name, kind) in enumerate(channels.items()):
        level, size, speed, _ = np.roll(traits, -at % TRAITS, axis=1).T
        wave = np.exp(0.3 * size) * np.sin(np.cumsum(0.8 * np.exp(0.2 * speed)))
        values = pl.Series(name, (level + wave + rng.normal(0, 0.2, len(step))).round(3))
        cells = cells.with_columns(values if kind == "number" else values.round().cast(pl.String))
    cells = cells.with_columns(pl.Series(name, example + 1) for name in settings.inputs.series)
    if order := settings.inputs.order:
        times = pl.Series(order, step)
        if settings.columns.get(order, Column(kind="date")).kind == "date":
            times = (times * 3_600_000 + 1_600_000_000_000).cast(pl.Datetime("ms"))
        cells = cells.with_columns(times)
    return Table.of(Path("sample"), cells.cast(pl.String))


INPUTS = Inputs("signal", KINDS, encoder, arrange=arrange, sample=sample)
