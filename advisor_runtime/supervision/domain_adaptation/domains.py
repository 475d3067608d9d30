"""The source domain, and the target domain: the rows from the new place, or destination."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.columns.reader import Reader
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.labels import read_labels
from advisor_runtime.data_checks.targets import unlabelled_sites
from advisor_runtime.features.windows import Windows
from advisor_runtime.model_selection import splits
from advisor_runtime.settings import name_key
from advisor_runtime.supervision.side_file import file_inputs, open_beside
from advisor_runtime.tasks.supervised.task import MIN_ROWS, SupervisedTask, usable_labels
from advisor_runtime.utils.blame import OwnerError
from advisor_runtime.utils.errors import InputError, listed

from .settings import Settings

T = TypeVar("T", bound=SupervisedTask)


@dataclass(frozen=True)
class Domain:
    """The rows of one place, and the settings under which to test on them."""

    data: Data
    settings: Settings


@dataclass(frozen=True)
class Domains:
    """`given` is the data as it was read, and `source` what is left without the new place."""

    given: Domain
    source: Domain
    destination: Domain | None

    @classmethod
    def read(cls, data: Data, settings: Settings) -> "Domains":
        """Read the `destination` file, or else find the sites of the data that have no label."""
        destination = _read_destination(data, settings)
        source = _source_of(data, destination.data, settings) if destination else data
        home = Domain(source, _splittable(source, settings))
        return cls(Domain(data, settings), home, destination)

    def destination_task(self, task: Callable[[Data, Settings], T]) -> tuple[T | None, str]:
        """The task on the new place's labels or, if they cannot give a score, the reason."""
        if not self.destination:
            return None, "No rows from the new place were given."
        try:
            found = task(self.destination.data, _label_settings(self.source, self.destination))
            _require_testable(found)
        except OwnerError:
            raise
        except InputError as error:
            return None, str(error)
        return found, ""


def _label_settings(source: Domain, destination: Domain) -> Settings:
    """The destination's settings, under which its labels mean what the source's do."""
    # `check` fixes a split of the source, and that is what it must see tested.
    if source.data.fixed_split or destination.settings.target != source.settings.target:
        raise InputError("Its rows have no labels.")
    expected = read_labels(source.data.table, source.settings)
    meanings = {"classes": expected.classes, "positive": expected.positive}
    settings = destination.settings.model_copy(update=meanings)
    labels = usable_labels(destination.data, settings)
    if not expected.is_binary and labels.classes != expected.classes:
        odd = sorted({*labels.classes} ^ {*expected.classes})
        raise InputError(f"Its labels cannot be used, since only one file has {listed(odd)}.")
    return _splittable(destination.data, settings)


def _require_testable(task: SupervisedTask) -> None:
    folds = task.outer_folds()
    for fold in [None, *folds]:
        task.inner_folds(*task.rows_for(fold), final=fold is None)
    if not any(np.ptp(task.y[fold.test], axis=0).any() for fold in folds):
        raise InputError(
            f"Its test rows ({splits.describe(task.settings.split)}) have one outcome in each "
            "fold. Label more rows there."
        )


def _read_destination(data: Data, settings: Settings) -> Domain | None:
    """Its rows come in the data's shape, with the owner's features."""
    if (table := open_beside(data, settings.destination, like=settings)) is None:
        return _within(data, settings)
    cells, present = table.whole(), set(map(name_key, table.names))
    optional = [n for n in [*settings.roles, *settings.subgroups] if name_key(n) in present]
    columns = {name: data.columns[name] for name in [*file_inputs(data), *optional]}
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
    rows = data.feature_step(rows) if data.feature_step else rows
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
    destination = replace(destination, root=data.root, feature_step=data.feature_step)
    return Domain(destination, settings.model_copy(update=changes))


def _within(data: Data, settings: Settings) -> Domain | None:
    """With no file of its own, the new place is any site of the data that has no label."""
    kinds = ("category", "number")
    skipped = [*settings.target, *(data.feature_step.outputs if data.feature_step else [])]
    names = [n for n, c in data.columns.items() if c.kind in kinds and n not in skipped]
    found = unlabelled_sites(data.table, names, read_labels(data.table, settings).known)
    if not found:
        return None
    return Domain(data.take(found[1]), settings.model_copy(update={"target": []}))


def _source_of(data: Data, destination: Data, settings: Settings) -> Data:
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


def _splittable(data: Data, settings: Settings) -> Settings:
    """A site or group that all the labelled rows share cannot be held out, so split within it."""
    table, split = data.table.filter(read_labels(data.table, settings).known), settings.split

    def varies(*names: str) -> bool:
        return bool(names) and table.select(names).n_unique() > 1

    site = split.site if split.site and varies(split.site) else None
    group, time = split.group if varies(*split.group) else [], split.time
    if isinstance(data.layout, Windows) and not (site or group or time or split.given):
        # Windows side by side are near copies, so test on other recordings, or on later rows.
        group = [name for name in data.layout.keys if varies(name)][:1]
        time = None if group else data.layout.order or ROW
    split = split.model_copy(update={"site": site, "group": group, "time": time})
    return settings.model_copy(update={"split": split})
