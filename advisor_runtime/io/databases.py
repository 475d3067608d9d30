"""Opening a database, only to read it: a SQLite or DuckDB file, or a URL in the environment."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from urllib.parse import unquote

import polars as pl

from advisor_runtime.utils.errors import InputError, listed

from .arrow_types import as_cells
from .engines.base import Engine, Field, Relation
from .engines.duckdb_file import DuckDB
from .engines.postgres import PostgreSQL
from .engines.sqlite_file import SQLite
from .header import name_columns
from .tables import Batches, EmptyTableError, Table, _batch_rows, _named

PREFIX = "env:"
SIGNATURES: dict[bytes, type[SQLite | DuckDB]] = {
    rb"SQLite format 3\0": SQLite,
    rb"(?s).{8}DUCK..\0{6}": DuckDB,
}
URL = re.compile(r"(?is)(postgres|postgresql|sqlite|duckdb)(?:\+\w+)?://(.*)")
# A Path keeps one slash of the two, and may have been joined to a folder.
WRITTEN_URL = re.compile(r"(?i)(^|/)(env:)?(postgres|postgresql|sqlite|duckdb)(\+\w+)?:/|:/.*:.*@")
FORMS = "postgresql://USER:PASSWORD@HOST:PORT/DATABASE, sqlite:///FILE or duckdb:///FILE"


@dataclass(frozen=True)
class Database:
    """Tables and views, which are read when asked, and how the database says that they join."""

    tables: dict[str, Table]
    keys: dict[str, str]  # table: its primary key, if that is one column
    links: dict[str, dict[str, str]]  # table: {column: the table whose key it holds}
    notes: set[str] = field(default_factory=set)  # what was left out, and why


def is_url(path: Path) -> bool:
    """Whether a path is `env:NAME`, for the URL in that environment variable."""
    return path.name.startswith(PREFIX)


def is_database(path: Path) -> bool:
    """Whether `open_database` is the one to open a path, or to refuse a URL without showing it."""
    return is_url(path) or _is_written_url(path) or _engine_of(path) is not None


def open_database(path: Path) -> Database:
    """Read a database's catalogue. No connection stays open."""
    if _is_written_url(path) or (is_url(path) and not re.fullmatch(r"env:\w+", path.name)):
        raise InputError(
            "A database's URL would be stored with its password if it were given here. Put it in "
            "an environment variable, and give only the name, as in env:DATABASE_URL."
        )
    shown = path.name if is_url(path) else str(path)
    engine = _from_url(shown) if is_url(path) else _from_file(path, shown)
    database, relations = Database({}, {}, {}), engine.relations()
    names: dict[str, dict[str, str]] = {}
    for relation in relations:
        if fields := _kept(relation):
            names[relation.name] = _add(database, path, shown, engine, relation, fields)
        else:
            cause = relation.fault or "it holds only binary data"
            database.notes.add(f'"{relation.name}" was left out: {cause}.')
    if not database.tables:
        fix = (
            "Check the database's name and the user's right to SELECT. For another schema, end "
            "the URL with ?options=-csearch_path%3DSCHEMA."
            if isinstance(engine, PostgreSQL)
            else "Check that it is the right file, and that its tables were committed."
        )
        problem = f"{shown} has no tables that can be read."
        raise InputError(" ".join([problem, *sorted(database.notes), fix]))
    _join(database, {r.name: r for r in relations if r.name in names}, names)
    return database


def _is_written_url(path: Path) -> bool:
    return bool(WRITTEN_URL.search(path.as_posix()))


def _engine_of(path: Path) -> type[SQLite | DuckDB] | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        head = file.read(32)
    return next((engine for sign, engine in SIGNATURES.items() if re.match(sign, head)), None)


def _from_file(path: Path, shown: str) -> Engine:
    try:
        if engine := _engine_of(path):
            return engine(path.resolve(), shown)
        problem = "is not a SQLite or DuckDB database" if path.exists() else "does not exist"
        if path.is_file() and not path.stat().st_size:  # as SQLite leaves a new database
            problem = "is empty, and has no tables"
    except OSError as error:
        problem = f"cannot be opened ({error.strerror})"
    raise InputError(f"{shown} {problem}. Check the path of the database file.")


def _url_part(shown: str, part: int) -> str:
    """The scheme (1) or the rest (2) of the URL, as the environment has it now."""
    name = shown.removeprefix(PREFIX)
    if not os.environ.get(name, "").strip():
        raise InputError(
            f"The environment variable {name} is not set. Set it to the database's URL: {FORMS}."
        )
    if not (url := URL.fullmatch(os.environ[name].strip())):
        raise InputError(
            f"The environment variable {name} holds no URL of a PostgreSQL, SQLite or DuckDB "
            f"database. Set it to {FORMS}. From another engine, export the tables as files."
        )
    return url[part]


def _from_url(shown: str) -> Engine:
    if _url_part(shown, 1).lower().startswith("postgres"):
        return PostgreSQL(partial(_url_part, shown, 2), shown)
    # As in SQLAlchemy, three slashes begin a relative path and four an absolute one.
    file = unquote(_url_part(shown, 2).partition("?")[0].removeprefix("/"))
    return _from_file(Path(file), f"The file in {shown}")


def _kept(relation: Relation) -> list[Field]:
    """Binary columns are of no use, unless rows are joined by them."""
    joining = {relation.key, *(link.column for link in relation.links)}
    return [field for field in relation.fields if not field.binary or field.name in joining]


def _add(
    database: Database,
    path: Path,
    shown: str,
    engine: Engine,
    relation: Relation,
    fields: list[Field],
) -> dict[str, str]:
    """Add a table, and give each column's name there by its name in the database."""
    where, written = f'"{relation.name}" in {shown}', [field.name for field in fields]
    names = name_columns(
        [n.strip() or f"unnamed_{at}" for at, n in enumerate(written, 1)], [], where
    )

    def source() -> Batches:
        found = False
        for batch in engine.rows(relation, fields, _batch_rows(len(fields))):
            found = found or not batch.is_empty()
            yield pl.DataFrame(map(_cells, batch))
        if not found:
            raise EmptyTableError(f"The table {where} has no rows. Fill it, or leave it out.")

    table = Table(
        path, list(names.values()), lambda: _named(source(), names, 1), None, may_have_footer=False
    )
    if binary := [field.name for field in relation.fields if field not in fields]:
        table.notes.add(f"Binary data in {where} was left out: {listed(binary)}.")
    database.tables[relation.name] = table
    return dict(zip(written, names.values(), strict=True))


def _cells(column: pl.Series) -> pl.Series:
    """Numbers as a CSV file would give them: a 32-bit 0.1 is not 0.10000000149."""
    if isinstance(column.dtype, pl.Decimal) and not column.dtype.scale:
        return column.cast(pl.Int64 if column.dtype.precision <= 18 else pl.String)
    if column.dtype == pl.Float32 or column.dtype == pl.Decimal:
        return column.cast(pl.String).cast(pl.Float64)
    return as_cells(column)


def _join(
    database: Database, relations: dict[str, Relation], names: dict[str, dict[str, str]]
) -> None:
    """Add the keys, and the links that lead to one."""
    for name, relation in relations.items():
        if relation.key in names[name]:
            database.keys[name] = names[name][relation.key]
    for name, relation in relations.items():
        for column, written, target in relation.links:
            if (parent := _meant(written, relations)) is None or column not in names[name]:
                continue
            key = relations[parent].key
            if parent in database.keys and (not target or _meant(target, names[parent]) == key):
                database.links.setdefault(name, {})[names[name][column]] = parent
            else:
                database.notes.add(
                    f"{name}.{column} refers to a column of {parent} that is not its primary "
                    "key, so it was not taken as a link."
                )


def _meant(written: str, names: Iterable[str]) -> str | None:
    """SQLite and DuckDB let a foreign key spell a name in another case."""
    alike = [name for name in names if name.lower() == written.lower()]
    return written if written in alike else next(iter(alike), None)
