"""Reading the rows from the new place."""

from typing import Any

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.columns.reader import Reader
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.labels import read_labels
from advisor_runtime.data_checks.targets import unlabelled_sites
from advisor_runtime.model_selection import splits
from advisor_runtime.settings import S, Settings, name_key
from advisor_runtime.supervision.side_file import open_beside
from advisor_runtime.tasks.supervised.evaluation import MIN_ROWS
from advisor_runtime.utils.errors import InputError


def read_destination(data: Data, settings: Any) -> tuple[Data, Settings] | None:
    """Return its rows in the data's shape, and the settings under which to test on them."""
    if (table := open_beside(data, settings.destination, like=settings)) is None:
        return _within(data, settings)
    cells, present = table.whole(), set(map(name_key, table.names))
    optional = [n for n in [*settings.roles, *settings.subgroups] if name_key(n) in present]
    inputs = data.layout.needs if data.layout else data.features
    columns = {name: data.columns[name] for name in [*inputs, *optional]}
    try:
        rows = Reader(cells, settings, table.separator).typed(columns, "the model")
        rows = data.layout.examples(rows, table.path)[0] if data.layout else rows
    except InputError as error:
        raise InputError(f"In the destination file {table.path}: {error}") from None
    if len(rows) < MIN_ROWS:
        raise InputError(
            f"{table.path} has {len(rows)} rows, and at least {MIN_ROWS} are needed to tell what "
            "the new place is like. Add rows; they need no label."
        )
    rows = pl.concat([data.table.clear(), rows], how="diagonal").cast(data.table.schema)
    split = settings.split
    there = {
        "group": [name for name in split.group if name in optional],
        "time": split.time if split.time in optional else None,
        "site": None,
        "validation": "cross_validation",
    }
    changes = {
        "split": split.model_copy(update=there),
        "subgroups": [name for name in settings.subgroups if name in optional],
        "target": [name for name in settings.target if name in optional],
    }
    destination = Data(rows, data.columns, data.features, data.make_encoder, layout=data.layout)
    return destination, settings.model_copy(update=changes)


def _within(data: Data, settings: Settings) -> tuple[Data, Settings] | None:
    """With no file of its own, the new place is any site of the data that has no label."""
    kinds = ("category", "number")
    names = [n for n, c in data.columns.items() if c.kind in kinds and n not in settings.target]
    found = unlabelled_sites(data.table, names, read_labels(data.table, settings).known)
    return (data.take(found[1]), settings.model_copy(update={"target": []})) if found else None


def source_of(data: Data, destination: Data, settings: Any) -> Data:
    """Drop rows of the destination's own sites, groups and copies, which would spoil its test."""
    source = splits.apart_from(data, destination, settings.split.model_copy(update={"time": None}))
    if not settings.destination:  # its rows are the data's own
        source = source.take(~np.isin(source.table[ROW], destination.table[ROW]))
    if len(source) < MIN_ROWS:
        raise InputError(
            f"Only {len(source)} rows of the data are not also from the destination. "
            "`data` is for the places you know, and `destination` for the new one."
        )
    return source


def splittable(data: Data, settings: S) -> S:
    """A site or group that all the labelled rows share cannot be held out, so split within it."""
    table, split = data.table.filter(read_labels(data.table, settings).known), settings.split

    def varies(*names: str) -> bool:
        return bool(names) and table.select(names).n_unique() > 1

    site = split.site if split.site and varies(split.site) else None
    group, time = split.group if varies(*split.group) else [], split.time
    recordings = getattr(data.layout, "keys", None)
    if recordings is not None and not (site or group or time or split.given):
        # Windows side by side are near copies, so test on other recordings, or on later rows.
        group = [name for name in recordings if varies(name)][:1]
        time = None if group else getattr(data.layout, "order", None) or ROW
    split = split.model_copy(update={"site": site, "group": group, "time": time})
    return settings.model_copy(update={"split": split})
