"""Proposing what each table is: its key, its links, its time, and the columns worth summarising."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.columns.inference import Inference
from advisor_runtime.columns.misfits import Misfit
from advisor_runtime.columns.names import BIRTHS, hints, words_in
from advisor_runtime.columns.reader import Reader
from advisor_runtime.data_checks.identifiers import is_personal_column
from advisor_runtime.data_checks.view import bins, explained, numbers, ranks
from advisor_runtime.io.tables import EmptyTableError, Table
from advisor_runtime.settings import Column, Settings, SourceTable, name_key

from .keys import on_axis
from .links import Joins, could_be_key
from .sources import Source

SAMPLE_ROWS = 5_000
KEY = Column(kind="category", cased=True)
OFFSET = r"offset$|^(t|time|timestamp|step|cycle|tick|(day|week|hour|minute|month|period)s?( since.*| from.*)?)$"
ENDING = "end|stop|discharge|disch|out ?time|clos|ship|deliver|complet|resolv|finish|enter|record|store|result"
OVERWRITTEN = "discharge|final|current|latest"
MEASURES = "value|valuenum|result|reading|measurement|level"
Schema = dict[str, SourceTable]


@dataclass(frozen=True)
class Proposal:
    """The tables, some typed rows of each, and what the user should know."""

    tables: Schema
    samples: dict[str, pl.DataFrame]
    notes: list[str]


def propose(
    source: Source, settings: Settings, foreign_keys: list[str], roles: list[str]
) -> Proposal:
    """`roles` are columns that were named as an entity, and `settings.split.time` one as a time."""
    skipped = set(map(name_key, settings.exclude))
    cells, notes = {}, sorted(source.notes)
    for name in (name for name in source.tables if name_key(name) not in skipped):
        try:
            cells[name] = _sample(source.tables[name])
        except EmptyTableError:
            if len(source.tables) == 1:
                raise
            notes.append(f"{name} has no rows, and is not used.")
    joins = Joins(source, {name: rows.drop(ROW) for name, rows in cells.items()}, foreign_keys)
    keys, links = joins.found() if len(cells) > 1 else ({}, {name: {} for name in cells})
    tables, samples = {}, {}
    for name, rows in cells.items():
        ids = {
            keys.get(name),
            *links[name],
            *(n for n in rows.columns if name_key(n) in map(name_key, roles)),
        }
        own = _own_settings(settings, name, rows.columns, {n: KEY for n in ids if n})
        columns = Inference(rows, own, source.tables[name].separator).settle()
        samples[name], messy = _typed(Reader(rows, own, source.tables[name].separator), columns)
        notes += [
            f"{name}: {column} mixes numbers or dates with words, and is not used."
            for column in messy
        ]
        tables[name] = SourceTable(key=keys.get(name), links=links[name], columns=columns)
        features = [n for n in columns if n not in ids and n not in [*own.exclude, *messy]]
        tables[name] = tables[name].model_copy(update={"features": features})
    stated = name_key(settings.split.time or "")
    dated = not any(
        name_key(n) == stated and c.kind == "number"
        for t in tables.values()
        for n, c in t.columns.items()
    )
    dated &= any(any(_times(t, samples[name], True, stated)) for name, t in tables.items())
    tables = {name: _timed(table, samples[name], dated, stated) for name, table in tables.items()}
    for name, table in tables.items():
        tables[name] = _described(table, samples[name], _dating_link(table, tables))
    return Proposal(tables, samples, [*notes, *joins.notes])


def _sample(table: Table) -> pl.DataFrame:
    """Rows from all over the table."""
    parts = [batch.gather_every(len(batch) // SAMPLE_ROWS + 1) for batch in table.batches()]
    rows = pl.concat(parts)
    return rows.gather_every(len(rows) // (2 * SAMPLE_ROWS) + 1)


def _typed(reader: Reader, columns: dict[str, Column]) -> tuple[pl.DataFrame, list[str]]:
    """The rows, and the columns in which more than a few cells do not fit."""
    misfits: list[Misfit] = []
    rows = replace(reader, on_misfit=lambda misfit, _: misfits.append(misfit)).typed(columns)
    for misfit in (misfit for misfit in misfits if misfit.doubt):
        if columns[misfit.column].kind == "date":
            raise misfit.refusal()
    many = (m for m in misfits if m.doubt or (not m.converted and m.count > max(2, m.among / 20)))
    return rows, list(dict.fromkeys(misfit.column for misfit in many))


def _own_settings(
    settings: Settings, table: str, names: list[str], ids: dict[str, Column]
) -> Settings:
    """The answers about reading, cut down to one table. A column may be named `table.column`."""

    def own(wanted: list[str]) -> list[str]:
        keys = set(map(name_key, wanted))
        return [n for n in names if {name_key(n), name_key(f"{table}.{n}")} & keys]

    lists = {
        key: own(getattr(settings, key)) for key in ("exclude", "categories", "numbers", "text")
    }
    formats = {"decimal": settings.decimal, "date_order": settings.date_order, "columns": ids}
    time = next(iter(own([settings.split.time or ""])), None)
    return Settings.model_validate(lists | formats | {"split": {"time": time}})


def _times(table: SourceTable, rows: pl.DataFrame, dated: bool, stated: str) -> Iterator[str]:
    for name in table.features:
        kind = table.columns[name].kind
        is_offset = kind == "number" and (
            re.search(OFFSET, words_in(name)) or name_key(name) == stated
        )
        if (kind == "date" and not hints(name, BIRTHS)) if dated else is_offset:
            if rows[name].null_count() <= 0.3 * len(rows):
                yield name


def _timed(table: SourceTable, rows: pl.DataFrame, dated: bool, stated: str) -> SourceTable:
    """A row happens at its earliest time. Its values may be filled in up to a later one."""
    if not (times := list(_times(table, rows, dated, stated))):
        return table
    axis = {name: on_axis(rows[name]) for name in times}

    def follows(later: str, earlier: str) -> float:
        both = np.isfinite(axis[later] + axis[earlier])
        return float(np.mean(np.sign(axis[later] - axis[earlier])[both])) if both.any() else 0.0

    def is_ending(name: str) -> bool:
        return bool(re.search(ENDING, words_in(name)))

    def rank(name: str) -> tuple[bool, bool, bool, float]:
        gappy = rows[name].null_count() > 0.05 * len(rows)
        return (
            name_key(name) != stated,
            gappy,
            is_ending(name),
            sum(follows(name, n) for n in times),
        )

    time = min(times, key=rank)
    ends = [name for name in times if name != time and is_ending(name) and follows(name, time) > 0]
    end = max(ends, key=lambda name: sum(follows(name, other) for other in ends), default=None)
    return table.model_copy(update={"time": time, "end": end})


def _dating_link(table: SourceTable, tables: Schema) -> str | None:
    """Of the parents with a time, the one that is itself a record of something, and no register."""
    dated = [column for column, parent in table.links.items() if tables[parent].time]
    if table.time or not dated:
        return None
    link = max(dated, key=lambda column: len(tables[table.links[column]].links))
    parent = tables[table.links[link]]
    is_register = not parent.links and hints(
        parent.time or "", "signup|sign up|joined|registered|since|created|opened|launch"
    )
    return None if is_register or link == table.key else link


def _described(table: SourceTable, rows: pl.DataFrame, dated_by: str | None) -> SourceTable:
    is_record = bool(table.time or dated_by)
    features = []
    for name in table.features:
        column, cells = table.columns[name], rows[name].drop_nulls()
        if column.kind not in ("number", "category", "date") or is_personal_column(
            name, column, cells
        ):
            continue
        is_label = column.kind == "category" and not column.separator
        if (is_label or could_be_key(name)) and cells.n_unique() > max(20, 0.7 * len(cells)):
            continue  # an identifier
        features.append(name)
    kind = _kind(table, rows, features) if is_record else None
    return table.model_copy(update={"features": features, "dated_by": dated_by, "kind": kind})


def summarised(table: SourceTable) -> list[str]:
    """The features of a table of records. Its other times may lie after any moment."""
    offsets = bool(table.time) and table.columns[table.time or ""].kind == "number"
    return [
        name
        for name in table.features
        if table.columns[name].kind != "date" and name not in (table.time, table.end)
        if not (offsets and re.search(OFFSET, words_in(name)))
        if table.end or not re.search(OVERWRITTEN, name.lower())
    ]


def _kind(table: SourceTable, rows: pl.DataFrame, features: list[str]) -> str | None:
    """In a long table, one number means something else for each kind of row."""
    amounts = [n for n in features if table.columns[n].kind == "number" and hints(n, MEASURES)]
    amounts += [
        n for n in features if table.columns[n].kind == "number" and n.lower().endswith("result")
    ]
    labels = [n for n in [*features, *table.links] if table.columns[n].kind == "category"]
    labels = [n for n in labels if 2 <= rows[n].n_unique() <= len(rows) / 20]
    if not amounts or not labels:
        return None
    given = rows.filter(rows[amounts[0]].is_not_null())
    shares = {n: explained(bins(given[n]), ranks(numbers(given[amounts[0]])))[0] for n in labels}
    best = max(shares, key=shares.__getitem__)
    return best if shares[best] > 0.3 else None
