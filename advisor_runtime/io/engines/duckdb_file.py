"""DuckDB, kept from every file, host and extension but the database itself."""

import sys
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import TYPE_CHECKING

import polars as pl

from advisor_runtime.utils.errors import InputError

from .base import Field, File, Link, Relation, quoted, select, unreadable

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

CONFINED = {
    "enable_external_access": "false",
    "autoinstall_known_extensions": "false",
    "autoload_known_extensions": "false",
    "python_enable_replacements": "false",
}
NATIVE = {"tinyint", "smallint", "integer", "bigint", "float", "double", "list", "array"}
NATIVE |= {"utinyint", "usmallint", "uinteger", "ubigint", "decimal", "varchar", "boolean"}
RELATIONS = """
    SELECT table_schema, table_name FROM information_schema.tables
    WHERE table_catalog = current_database() ORDER BY ALL
"""
CONSTRAINTS = """
    SELECT schema_name, table_name, constraint_column_names[1],
        referenced_table, referenced_column_names[1]
    FROM duckdb_constraints()
    WHERE database_name = current_database() AND len(constraint_column_names) = 1
        AND constraint_type IN ('PRIMARY KEY', 'FOREIGN KEY')
"""


class DuckDB(File):
    """A DuckDB file. A table outside the schema `main` is called `schema.table`."""

    @contextmanager
    def _connected(self, table: str | None = None) -> Iterator["DuckDBPyConnection"]:
        import duckdb

        try:
            with closing(duckdb.connect(self.path, read_only=True, config={**CONFINED})) as c:
                c.execute("SET TimeZone = 'UTC'")  # not the machine's, so that any machine agrees
                c.execute("SET enable_progress_bar = false")
                yield c
        except (duckdb.Error, pl.exceptions.PolarsError) as error:
            raise self._fault(self.cause(error), table) from None

    def _fault(self, cause: str, table: str | None) -> InputError:
        def says(*signs: str) -> bool:
            return any(sign in cause.lower() for sign in signs)

        if says("set lock", "different configuration", "used by another process", "already open"):
            return self.locked()
        if says("version number", "newer version", "storage version"):
            return InputError(
                f"{self.shown} was written by a version of DuckDB that this one cannot read. "
                "Run `pip install --upgrade duckdb`, or export its tables as Parquet."
            )
        if says("corrupt", "checksum", "not a valid duckdb", "could not read", "serialization"):
            return self.damaged()
        return unreadable(self.shown, table, cause)

    def relations(self) -> list[Relation]:
        with self._connected() as connection:
            names = connection.execute(RELATIONS).fetchall()
            [(database,)] = connection.execute("SELECT current_database()").fetchall()
            found = {name: self._describe(connection, database, *name) for name in names}
            for schema, name, column, parent, target in connection.execute(CONSTRAINTS).fetchall():
                if parent:
                    found[schema, name].links.append(Link(column, _called(schema, parent), target))
                else:
                    found[schema, name].key = column
        return list(found.values())

    def _describe(
        self, connection: "DuckDBPyConnection", database: str, schema: str, name: str
    ) -> Relation:
        import duckdb

        relation = Relation(_called(schema, name), quoted(database, schema, name))
        try:
            view = connection.sql(f"SELECT * FROM {relation.sql}")
        except duckdb.PermissionException:
            relation.fault = "it reads from outside the database"
        except (duckdb.CatalogException, duckdb.BinderException) as error:
            relation.fault = self.cause(error)
        else:
            for column, kind in zip(view.columns, view.types, strict=True):
                relation.fields.append(Field(column, kind.id, kind.id == "blob"))
        return relation

    def rows(self, relation: Relation, fields: list[Field], size: int) -> Iterator[pl.DataFrame]:
        with self._connected(relation.name) as connection:
            result = connection.sql(select(list(map(_cell, fields)), relation))
            stream = pl.scan_arrow_c_stream(result)
            batches = iter(stream.collect_batches(chunk_size=size))
            try:
                while (batch := next(batches, None)) is not None:
                    yield batch
            except GeneratorExit:
                # polars reads ahead in a thread, which would keep the file open and locked.
                if not sys.is_finalizing():
                    connection.interrupt()
                    with suppress(pl.exceptions.PolarsError):
                        deque(batches, maxlen=0)
                raise


def _called(schema: str, name: str) -> str:
    return name if schema == "main" else f"{schema}.{name}"


def _cell(field: Field) -> str:
    column = f"t.{quoted(field.name)}"
    if field.binary:
        return f"lower(hex({column}))"
    if field.type == "interval":
        return f"epoch({column})"
    return column if field.type in NATIVE else f"{column}::VARCHAR"
