"""A project whose learning table is built from raw records, by the same code for every command."""

import argparse
import hashlib
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW, as_dates, as_numbers
from advisor_runtime.data.dataset import Data
from advisor_runtime.io import databases
from advisor_runtime.io.tables import Table, open_table
from advisor_runtime.io.writing import write_csv, write_parquet
from advisor_runtime.project import store
from advisor_runtime.project.approach import Commands
from advisor_runtime.project.predicting import check_output, say_written
from advisor_runtime.project.project import Project
from advisor_runtime.reporting.result import Evidence, Result
from advisor_runtime.settings import RecordSettings, Settings, name_key
from advisor_runtime.utils.errors import InputError, notice
from advisor_runtime.utils.files import digest

from .arranging import records_for, with_history
from .history import Records
from .keys import on_axis, written
from .layout import AsOf
from .paths import has_dates, histories
from .point_in_time import ignores_later_records
from .raw import SCORED, RawRecords
from .sources import Source, holds_tables, is_at_hand, open_source, stem, table_files
from .timeline import MOMENT

FRESH_SECONDS = 60  # for which a server goes on using what it read from a database


@dataclass
class RecordsProject(Project):
    """The owner's `examples` says who and when, and `history` what is known of them by then."""

    examples_function: str = "examples:examples"
    history_function: str = "features:history"
    at: str | None = None  # from `predict --at`
    held: Source | None = None  # from `load_model`, in place of IN
    _loaded: Records | None = field(default=None, init=False)
    _opened: dict[Path, tuple[object, RawRecords]] = field(default_factory=dict, init=False)

    @property
    def setup(self) -> RecordSettings:
        """The spec's `records`."""
        if not self.settings.records:
            raise InputError("spec.yaml has no `records` under `setup`. Run `advisor update`.")
        return self.settings.records

    def has_data(self, path: Path) -> bool:
        return is_at_hand(path)

    def raw(self, path: Path | None, **reading: str | None) -> RawRecords:
        """The records at a path or else the spec's. They are read again once they have changed."""
        if not (path := path or self.data_path):
            raise InputError("The spec names no records. Run `advisor update --data PATH`.")
        stamp = [_stamp(each) for each in (path, self.data_path) if each]
        if path not in self._opened or self._opened[path][0] != stamp:
            stated = {key: value for key, value in reading.items() if value}
            self._opened.clear()
            self._opened[path] = stamp, self._raw(path, self.settings.model_copy(update=stated))
        return self._opened[path][1]

    def _raw(self, path: Path, settings: Settings) -> RawRecords:
        """A file of examples alone is held against the spec's records."""
        source = self.held if self.held and path == self.held.path else open_source(path, settings)
        name = self.setup.examples or "examples"
        if len(source.tables) == 1 and self.data_path and path != self.data_path:
            (table,) = source.tables.values()
            logs = [self.setup.tables[each] for each in histories(self.setup)]
            is_log = len(logs) == 1 and name_key(logs[0].time or "") in map(name_key, table.names)
            if not is_log or len(self.setup.tables) > 1 + bool(self.setup.file):
                own = open_source(self.data_path, self.settings)
                # Where the examples are history too, a few new ones must not replace it.
                tables = own.tables | {SCORED: table} | ({} if own.find(name) else {name: table})
                return RawRecords(replace(own, path=path, tables=tables), settings)
        if self.setup.file and not source.find(name):
            table = open_table(self.root / self.setup.file, Settings(encoding=settings.encoding))
            source = replace(source, tables=source.tables | {name: table})
        return RawRecords(source, settings)

    def open_training(self, path: Path) -> Table:
        raw = self.raw(path)
        return raw.learning_table(self.own(self.examples_function)(raw))

    def open(self, path: Path, **reading: str | None) -> Table:
        """The rows to score: those of the table of examples, or the entities that are active."""
        if store.header(self.model_path).get("sample_data"):
            return super().open(path, **reading)
        return self._to_score(self.raw(path, **reading), path, self.saved)

    def open_held(
        self, path: Path, tables: Mapping[str, Table], saved: store.Saved, at: str | None
    ) -> tuple[Table, store.Saved]:
        if saved.sample or not isinstance(saved.layout, AsOf):
            return super().open_held(path, tables, saved, at)
        given = replace(self, at=at, held=Source(path, dict(tables)))
        given.settings = self.settings
        return given._to_score(given.raw(path), path, lambda: saved), given._with_records(saved)

    def _to_score(self, raw: RawRecords, path: Path, saved: Callable[[], store.Saved]) -> Table:
        find = raw.tables.source.find
        listed = find(SCORED) or find(self.setup.examples or "examples")
        if listed and self.at is None:
            return replace(raw.tables.table(listed), path=path, pieces=[], notes=raw.tables.notes)
        moment = raw.end if self.at is None else self._moment(self.at)
        rows = raw.active_at([moment], self.setup.active_days)
        if listed and not set(saved().needs) <= set(rows.columns):
            rows = raw.latest_listed(moment, self.setup.active_days)  # only these have its inputs
        if rows.is_empty():
            raise InputError(
                f"No {self.setup.entity} has a record in the {self.setup.active_days:g} days "
                "before that moment. Give --at another, or raise `active_days`."
            )
        return raw.as_table(rows)

    def open_recent(self, path: Path, **reading: str | None) -> Table:
        """The examples since those of training, or else from the last whose labels are known."""
        layout, label = self.saved().layout, self.setup.label
        if not isinstance(layout, AsOf) or layout.made_up or not label:
            return self.open(path, **reading)
        raw = self.raw(path, **reading)
        if raw.tables.source.find(SCORED) and label.table == self.setup.examples:
            raise InputError(f"The labels come from all of {label.table}. Give the whole records.")
        rows = self.own(self.examples_function)(raw)
        labelled = rows.drop_nulls(label.name)[MOMENT].to_numpy()
        since = min(layout.trained_until, labelled.max(initial=-np.inf) - self.setup.every)
        return raw.as_table(rows.filter(pl.col(MOMENT) > since))

    def _moment(self, text: str) -> float:
        if isinstance(self.setup.at, float):
            raise InputError(f"This model predicts at {self.setup.at:g} of each row. Drop --at.")
        dated, cell = has_dates(self.setup), pl.Series([text])
        moment = on_axis(as_dates(cell, self.settings.date_order) if dated else as_numbers(cell))[0]
        if np.isnan(moment):
            form = "a date, such as 2024-01-31" if dated else "a number, as the records count time"
            raise InputError(f'--at is "{text}". Give {form}.')
        return float(moment)

    def sample(self) -> Table:
        rows = super().sample().whole().drop(ROW)
        keys = pl.int_range(1, pl.len() + 1).cast(pl.String).alias(self.setup.entity)
        rows = rows.with_columns(keys)
        if not isinstance(self.setup.at, float) and (name := self.setup.at or "moment") not in rows:
            rows = rows.with_columns(pl.lit("2024-01-01").alias(name))
        return Table.of(Path("sample"), rows)

    def arranged(self, data: Data, settings: Settings, path: Path | None) -> tuple[Data, Settings]:
        self._loaded = records = records_for(data, settings, self.raw(path) if path else None)
        return with_history(data, settings, records, not path, self.own(self.history_function))

    def all_arranged(self, table: Table, data: Data) -> Table:
        assert isinstance(data.layout, AsOf)
        layout = replace(data.layout, open_raw=self.raw, silence=np.inf)
        return layout.completed(table, list(data.columns))

    def train(self, data: Data, settings: Settings) -> Result:
        assert self._loaded, "the data comes from `load`"
        check = ignores_later_records(self.own(self.history_function), data.table, self._loaded)
        return super().train(data, settings).adding(Evidence(checks=[check]))

    def saved(self) -> store.Saved:
        return self._with_records(super().saved())

    def _with_records(self, saved: store.Saved) -> store.Saved:
        if isinstance(saved.layout, AsOf):
            trained = replace(self, at=None)
            trained.settings = saved.layout.settings  # the tables are read as they were in training
            trained._opened = self._opened if trained.setup == self.setup else {}
            return replace(saved, layout=replace(saved.layout, open_raw=trained.raw))
        return saved

    def add_commands(self, commands: Commands) -> None:
        command = commands.add_parser("table", help="write the learning table")
        command.add_argument("-o", "--out", type=Path, required=True, metavar="FILE")
        command.add_argument("--data", type=Path, help="records to use in place of the spec's")
        command.set_defaults(run=_table)
        super().add_commands(commands)
        if predict := commands.choices.get("predict"):
            usual = predict.get_default("run")
            predict.add_argument(
                "--at", metavar="DATE", help="score each entity that is active then"
            )
            predict.set_defaults(
                run=lambda _, options: usual(replace(self, at=options.at), options)
            )

    def ignore(self, paths: list[Path]) -> None:
        files = [self.root / self.setup.file] if self.setup.file else []
        super().ignore([*paths, *files])

    def _digest(self, data: Path) -> str | None:
        if databases.is_url(data):
            tables = (self.raw(data).tables.table(name) for name in self.setup.tables)
            parts = [
                str(sum(b.drop(ROW).hash_rows().sum() for b in t.batches()) % 2**64) for t in tables
            ]
        else:
            parts = [f"{stem(path)} {digest(path)}" for path in _files(data)]
        parts += [digest(self.root / self.setup.file)] if self.setup.file else []
        return hashlib.sha256(repr(parts).encode()).hexdigest()


def _files(path: Path) -> list[Path]:
    found = table_files(path) if path.is_dir() and holds_tables(path) else [path]
    return [
        f
        for each in found
        for f in (sorted(each.rglob("*")) if each.is_dir() else [each])
        if f.is_file()
    ]


def _stamp(path: Path) -> object:
    if databases.is_url(path):
        return time.monotonic() // FRESH_SECONDS
    journals = [path.with_name(path.name + ending) for ending in ("-wal", ".wal")]
    return [
        (f, s.st_mtime_ns, s.st_size)
        for f in [*_files(path), *journals]
        if f.exists()
        for s in [f.stat()]
    ]


def _table(project: Project, options: argparse.Namespace) -> None:
    path, typed = options.data or project.data_path, options.out.suffix.lower() == ".parquet"
    check_output(project, path or project.root / "spec.yaml", options.out, typed)
    data, settings = project.load(path)
    for note in data.notes:
        notice(note)
    rows = data.table.select(
        *dict.fromkeys(
            [settings.split.entity, *settings.split.columns, *settings.roles, *data.features]
        )
    )
    if not typed:
        rows = rows.with_columns(written(column) for column in rows.select(pl.col(pl.Datetime)))
    say_written((write_parquet if typed else write_csv)([rows], options.out), options.out)
