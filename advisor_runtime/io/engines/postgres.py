"""PostgreSQL. The URL is fetched for each connection, and neither kept nor repeated."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import polars as pl

from advisor_runtime.utils.errors import InputError

from .base import WAIT_SECONDS, Field, Link, Relation, first_line, quoted, select, unreadable

Query = Callable[[str], pl.DataFrame]

# LOCAL, so that nothing outlasts the transaction on a pooled connection.
OPENING = [
    "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
    "SET LOCAL client_encoding = 'UTF8'",
    "SET LOCAL DateStyle = 'ISO'",
    f"SET LOCAL lock_timeout = '{WAIT_SECONDS}s'",
    "SET LOCAL synchronize_seqscans = off",  # or a scan may begin in the middle of the table
    "SET LOCAL cursor_tuple_fraction = 1",
]
COLUMNS = """
    SELECT n.nspname::text, c.relname::text, a.attname::text,
        format_type(CASE t.typtype WHEN 'd' THEN t.typbasetype ELSE t.oid END, NULL)
    FROM pg_class c
    JOIN pg_namespace n ON n.oid = c.relnamespace
    JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
    JOIN pg_type t ON t.oid = a.atttypid
    WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND c.relispopulated AND NOT c.relispartition
        AND n.nspname = ANY (current_schemas(false)) AND pg_table_is_visible(c.oid)
        AND has_column_privilege(c.oid, a.attnum, 'SELECT')
        AND NOT EXISTS (
            SELECT FROM pg_depend d
            WHERE d.classid = 'pg_class'::regclass AND d.objid = c.oid AND d.deptype = 'e'
        )
    ORDER BY c.relname, a.attnum
"""
CONSTRAINTS = """
    SELECT c.relname::text, a.attname::text, p.relname::text, b.attname::text
    FROM pg_constraint k
    JOIN pg_class c ON c.oid = k.conrelid
    JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum = k.conkey[1]
    LEFT JOIN pg_class p ON p.oid = k.confrelid
    LEFT JOIN pg_attribute b ON b.attrelid = p.oid AND b.attnum = k.confkey[1]
    WHERE cardinality(k.conkey) = 1 AND pg_table_is_visible(c.oid)
        AND (k.contype = 'p' OR k.contype = 'f' AND pg_table_is_visible(p.oid))
    ORDER BY k.conname
"""
CASTS = {
    **dict.fromkeys(["smallint", "integer", "bigint"], "{}::int8"),
    "real": "{}::float4",
    "double precision": "{}::float8",
    "money": "{}::numeric::float8",
    "interval": "extract(epoch FROM {})::float8",
    "bytea": "encode({}, 'hex')",
}
# The driver's own words quote parts of the URL, so they only choose among these.
REFUSALS = {
    r"password authentication|no password supplied": (
        "the server refused the user name or the password. Correct them in that variable, with "
        "signs such as @, / and % written as %40, %2F and %25"
    ),
    r"database .* does not exist": (
        "the server has no database of that name. Correct the name at the end of the URL"
    ),
    r"role .* (does not exist|not permitted)|pg_hba|authentication failed|permission denied for": (
        "the server does not admit this user from this machine. Check the user name, or ask its "
        "administrator for access"
    ),
    r"too many|slots|starting up|shutting down|recovery": (
        "the server takes no more connections just now. Try again later"
    ),
    r"refused|timeout|timed out|translate host|no such file|unreachable|no route|closed the conn": (
        "the server cannot be reached. Check the host and the port in that variable, that the "
        "server is running, and any VPN or firewall"
    ),
    r"ssl|certificate": (
        "no secure connection could be agreed. Check sslmode and the certificates in the URL"
    ),
}
MALFORMED = (
    "its URL was not accepted. Write it as postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with "
    "signs such as @, / and % in the password written as %40, %2F and %25"
)


@dataclass(frozen=True)
class PostgreSQL:
    """The schemas on a server's search path. Moments with a zone are in the session's zone."""

    address: Callable[[], str]  # gives what follows the URL's scheme
    shown: str

    def _uri(self) -> str:
        address = self.address()
        # The driver would look up the rest of such a password as the name of a host.
        if re.match(r"[^?]*[@/][^?]*@", address):
            raise self._refusal("")
        if re.search(r"[?&]connect_timeout=", address):
            return f"postgresql://{address}"
        mark = "&" if "?" in re.sub(r"^[^/]*@", "", address) else "?"
        return f"postgresql://{address.rstrip('&')}{mark}connect_timeout={WAIT_SECONDS}"

    def _refusal(self, said: str) -> InputError:
        causes = (cause for signs, cause in REFUSALS.items() if re.search(signs, said, re.I))
        return InputError(f"Cannot connect to {self.shown}: {next(causes, MALFORMED)}.")

    @contextmanager
    def _connected(self, table: str | None = None) -> Iterator[Query]:
        import adbc_driver_postgresql
        from adbc_driver_manager import AdbcConnection, AdbcStatement, Error

        def query(sql: str) -> pl.DataFrame:
            with AdbcStatement(connection) as statement:
                statement.set_sql_query(sql)
                if not sql.lstrip().startswith(("SELECT", "FETCH")):
                    statement.execute_update()
                    return pl.DataFrame()
                statement.set_options(**{"adbc.postgresql.use_copy": "false"})  # it cannot FETCH
                return pl.DataFrame(statement.execute_query()[0])

        with ExitStack() as stack:
            refusal = None
            try:
                database = stack.enter_context(adbc_driver_postgresql.connect(self._uri()))
                connection = stack.enter_context(AdbcConnection(database))
            except (Error, UnicodeError) as error:
                refusal = self._refusal(str(error))
            if refusal:  # raised out here, so that it does not carry the driver's error along
                raise refusal
            try:
                for setting in OPENING:
                    query(setting)
                yield query
            except (Error, pl.exceptions.PolarsError) as error:
                raise self._fault(error, table) from None

    def _fault(self, error: Exception, table: str | None) -> InputError:
        if "lock timeout" in str(error):
            return InputError(
                f'"{table}" in {self.shown} is locked by another session. Let that finish, and '
                "run this again."
            )
        if re.search(r"closed the connection|terminating connection|no connection", str(error)):
            return InputError(
                f"The connection to {self.shown} was lost. Check the server, and run this again."
            )
        return unreadable(self.shown, table, first_line(error).rpartition("ERROR:")[2].strip())

    def relations(self) -> list[Relation]:
        with self._connected() as query:
            columns, constraints = _listed(query, COLUMNS, 4), _listed(query, CONSTRAINTS, 4)
        found: dict[str, Relation] = {}
        for schema, name, column, kind in columns:
            relation = found.setdefault(name, Relation(name, quoted(schema, name)))
            relation.fields.append(Field(column, kind, kind == "bytea"))
        for name, column, parent, target in constraints:
            if name in found and parent:
                found[name].links.append(Link(column, parent, target))
            elif name in found:
                found[name].key = column
        return list(found.values())

    def rows(self, relation: Relation, fields: list[Field], size: int) -> Iterator[pl.DataFrame]:
        with self._connected(relation.name) as query:
            casts = _numeric_casts(query, relation, fields)
            cells = [casts.get(field) or _cell(field) for field in fields]
            query(f"DECLARE cells NO SCROLL CURSOR FOR {select(cells, relation)}")
            while len(batch := query(f"FETCH {size} FROM cells")):
                yield batch


def _listed(query: Query, sql: str, width: int) -> list[tuple[str, ...]]:
    names = ", ".join(f"c{at}" for at in range(width))  # a frame cannot hold one name twice
    return query(f"SELECT * FROM ({sql}) AS t ({names})").rows()


def _cell(field: Field) -> str:
    cast = "to_json({})::text" if field.type.endswith("[]") else CASTS.get(field.type, "{}::text")
    return cast.format(f"t.{quoted(field.name)}")


def _numeric_casts(query: Query, relation: Relation, fields: list[Field]) -> dict[Field, str]:
    """A `numeric` may be an amount, or an id with more digits than a float keeps apart."""
    columns = {f: f"nullif(t.{quoted(f.name)}, 'NaN')" for f in fields if f.type == "numeric"}
    if not columns:
        return {}
    needs = [
        f"max(CASE WHEN {c} <> trunc({c}) THEN 2 WHEN abs({c}) >= {2**63} THEN 1 ELSE 0 END)"
        for c in columns.values()
    ]
    casts = ["{}::int8", "trunc({})::text", "{}::float8"]
    found = zip(columns.items(), query(select(needs, relation)).row(0), strict=True)
    return {field: casts[need or 0].format(column) for (field, column), need in found}
