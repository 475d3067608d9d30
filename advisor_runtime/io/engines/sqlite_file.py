"""SQLite, in which any column may hold cells of any type."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager

import polars as pl

from advisor_runtime.utils.errors import InputError

from .base import WAIT_SECONDS, Field, File, Link, Relation, quoted, select, unreadable

# The narrowest type that loses none of a column's cells is the greatest that one of them needs.
LONG, REAL, TEXT, BLOB = 1, 2, 3, 4
NEEDS = (
    f"CASE typeof({{0}}) WHEN 'integer' THEN {{0}} NOT BETWEEN {-(2**53)} AND {2**53} "
    f"WHEN 'real' THEN {REAL} WHEN 'text' THEN {TEXT} WHEN 'blob' THEN {BLOB} END"
)


class SQLite(File):
    """A SQLite file."""

    @contextmanager
    def _connected(self, table: str | None = None) -> Iterator[sqlite3.Connection]:
        uri = f"{self.path.as_uri()}?mode=ro"
        try:
            # A batch may be asked for from another thread than the one before it.
            with closing(
                sqlite3.connect(uri, WAIT_SECONDS, uri=True, check_same_thread=False)
            ) as c:
                c.execute("BEGIN")
                yield c
        except sqlite3.Error as error:
            raise self._fault(error, table) from None

    def _fault(self, error: sqlite3.Error, table: str | None) -> InputError:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return self.locked()
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return self.damaged()
        if code in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY):
            return InputError(
                f"{self.shown} cannot be opened, or its journal cannot be read without writing. "
                "Copy it, with any -wal or -journal file, to a folder of yours, and open the "
                "copy once with sqlite3."
            )
        return unreadable(self.shown, table, self.cause(error).partition(" with text '")[0])

    def relations(self) -> list[Relation]:
        with self._connected() as connection:
            names = connection.execute(
                "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') "
                "AND substr(name, 1, 7) <> 'sqlite_' ORDER BY name"
            ).fetchall()
            listing = connection.execute("PRAGMA table_list")
            inner = {name for _, name, kind, *_ in listing if kind == "shadow"}  # of a text index
            return [_describe(connection, name) for (name,) in names if name not in inner]

    def rows(self, relation: Relation, fields: list[Field], size: int) -> Iterator[pl.DataFrame]:
        with self._connected(relation.name) as connection:
            cells, types = zip(*_typed(connection, relation, fields), strict=True)
            schema = {f"c{at}": kind for at, kind in enumerate(types)}
            # An index that covers the columns would give the rows in its own order.
            cursor = connection.execute(f"{select(list(cells), relation)} NOT INDEXED")
            # A cell takes four times the room in a list as in a column.
            while chunk := cursor.fetchmany(size // 4):
                yield pl.DataFrame(chunk, schema=schema, orient="row")


def _describe(connection: sqlite3.Connection, name: str) -> Relation:
    relation = Relation(name, quoted(name))
    try:
        columns = connection.execute(
            "SELECT name, type, pk FROM pragma_table_xinfo(?) WHERE hidden <> 1", [name]
        ).fetchall()
    except sqlite3.OperationalError as error:  # a view of a table that is gone, for one
        relation.fault = str(error)
        return relation
    relation.fields = [Field(column, kind, "BLOB" in kind.upper()) for column, kind, _ in columns]
    keys = [column for column, _, is_key in columns if is_key]
    relation.key = keys[0] if len(keys) == 1 else None
    foreign = defaultdict(list)
    query = 'SELECT id, "from", "table", "to" FROM pragma_foreign_key_list(?)'
    for number, *link in connection.execute(query, [name]):
        foreign[number].append(Link(*link))
    relation.links = [links[0] for links in foreign.values() if len(links) == 1]
    return relation


def _typed(
    connection: sqlite3.Connection, relation: Relation, fields: list[Field]
) -> Iterator[tuple[str, type[pl.DataType]]]:
    """How to select each column, and its type, which only a look at every cell can show."""

    def greatest(cells: list[str]) -> tuple[int | None, ...]:
        query = select([f"max({cell})" for cell in cells], relation)
        return tuple(connection.execute(query).fetchone())

    # Without the alias, a quoted name that matches no column would be taken for a string.
    columns = [f"t.{quoted(field.name)}" for field in fields]
    needs = greatest([NEEDS.format(column) for column in columns])
    for field, column, need in zip(fields, columns, needs, strict=True):
        if need == REAL:
            long = f"typeof({column}) = 'integer' AND {NEEDS.format(column)} = {LONG}"
            yield column, pl.String if greatest([long])[0] else pl.Float64
        elif need == BLOB:
            blob = f"lower(hex({column}))" if field.binary else "NULL"
            yield f"CASE typeof({column}) WHEN 'blob' THEN {blob} ELSE {column} END", pl.String
        else:
            yield column, pl.String if need in (TEXT, None) else pl.Int64
