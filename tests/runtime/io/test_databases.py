"""Reading SQLite, DuckDB and PostgreSQL: the same cells as from CSV, and nothing written."""

import socket
import sqlite3
import subprocess
import sys
import traceback
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import cloudpickle
import duckdb
import polars as pl
import pytest

from advisor_runtime.columns.cells import ROW, as_dates, as_keys, as_numbers, as_text
from advisor_runtime.io import databases
from advisor_runtime.io.databases import is_database, is_url, open_database
from advisor_runtime.io.engines import sqlite_file
from advisor_runtime.io.tables import EmptyTableError, open_table
from advisor_runtime.settings import Settings
from advisor_runtime.utils.errors import InputError
from helpers import write
from postgres import PASSWORD, postgres, postgres_server  # noqa: F401

URL = Path("env:DATABASE_URL")
COUNTING = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5000)"
MANY = f"CREATE TABLE t AS {COUNTING} SELECT i, 'row ' || i AS word FROM n;"
SERVER = pytest.param("postgres", marks=pytest.mark.slow)


def in_sqlite(sql, name="shop #1?.csv"):
    with closing(sqlite3.connect(name)) as connection:
        connection.executescript(sql)
    return Path(name)


def in_duckdb(sql, name="shop #1.csv"):
    with duckdb.connect("new.duckdb") as connection:
        connection.execute(sql)
    return Path("new.duckdb").rename(name)


@pytest.fixture(params=["sqlite", "duckdb", SERVER])
def made(request):
    """Runs SQL in a new database of each engine, and gives its path."""
    if request.param != "postgres":
        return {"sqlite": in_sqlite, "duckdb": in_duckdb}[request.param]
    server = request.getfixturevalue("postgres")

    def in_postgres(sql):
        server.run(sql)
        return URL

    return in_postgres


@pytest.fixture
def server(request):
    return request.getfixturevalue("postgres")


def cells(path, name="t"):
    return open_database(path).tables[name].whole().drop(ROW).to_dict(as_series=False)


def refusal(path, *secrets):
    with pytest.raises(InputError) as caught:
        for table in open_database(path).tables.values():
            table.whole()
    printed = "".join(traceback.format_exception(caught.value))
    assert not [secret for secret in secrets if secret in printed]
    return str(caught.value)


def test_tables_views_keys_and_links_are_found(made):
    path = made("""
        CREATE TABLE people (id INT PRIMARY KEY, mail TEXT UNIQUE);
        CREATE TABLE pairs (a INT, b INT, PRIMARY KEY (a, b));
        CREATE TABLE orders (
            "order  no" INT PRIMARY KEY, who INT REFERENCES PEOPLE (ID),
            payer INT REFERENCES people,
            mail TEXT REFERENCES people (mail), a INT, b INT,
            FOREIGN KEY (a, b) REFERENCES pairs (a, b)
        );
        CREATE VIEW t AS SELECT id + 1 AS later FROM people;
        INSERT INTO people VALUES (1, 'a');
    """)
    database = open_database(path)
    assert is_database(path)
    assert list(database.tables) == ["orders", "pairs", "people", "t"]
    assert database.keys == {"people": "id", "orders": "order no"}
    assert database.links == {"orders": {"who": "people", "payer": "people"}}
    assert "orders.mail" in " ".join(database.notes)
    assert {(t.path, t.separator) for t in database.tables.values()} == {(path, None)}
    assert cells(path) == {"later": [2]}
    with pytest.raises(EmptyTableError, match='"pairs"'):
        database.tables["pairs"].whole()


def test_cells_mean_what_they_mean_in_a_csv_file(made):
    text = (
        "n,price,ratio,paid,day,at,zoned,code,id\n"
        "9007199254740993,1.250,0.1,true,2024-02-29,2024-03-01 10:30:00.25,"
        "2024-03-01 23:30:00+00,007,a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11\n"
        "2,,,,,,,,\n"
        "-3,20.000,2.5,false,1999-01-02,2024-03-02 00:00:00,2024-07-01 01:00:00+00,né,\n"
    )
    rows = [line.split(",") for line in text.splitlines()[1:]]
    values = [", ".join(f"'{cell}'" if cell else "NULL" for cell in row) for row in rows]
    path = made(f"""
        CREATE TABLE t (n BIGINT, price DECIMAL(9, 3), ratio REAL, paid BOOLEAN, day DATE,
            "at" TIMESTAMP, zoned TIMESTAMPTZ, code TEXT, id UUID);
        INSERT INTO t VALUES ({"), (".join(values)});
    """)
    found = open_database(path).tables["t"].whole()
    expected = open_table(write("t.csv", text), Settings()).whole()
    readers = {as_text: "n code id", as_numbers: "price ratio", as_keys: "paid"}
    for read, names in (readers | {as_dates: "day at zoned"}).items():
        for name in names.split():
            assert read(found[name]).to_list() == read(expected[name]).to_list(), name
            assert read(found[name]).count() == expected[name].count()


def test_odd_names_stay_text(made):
    name = 'x"; DROP TABLE t; --'
    path = made("""
        CREATE TABLE "x""; DROP TABLE t; --"
            ("select" INT, "a""b" INT, "{0} ? $1 %s" INT, "é.f" INT);
        INSERT INTO "x""; DROP TABLE t; --" VALUES (1, 2, 3, 4);
    """)
    assert cells(path, name) == {"select": [1], 'a"b': [2], "{0} ? $1 %s": [3], "é.f": [4]}


def test_rows_come_in_batches_any_number_of_times(made, monkeypatch):
    monkeypatch.setattr(databases, "_batch_rows", lambda _: 2_000)
    table = open_database(made(MANY)).tables["t"]
    assert next(iter(table.source()))["i"][0] == 1  # and then given up
    assert max(map(len, table.source())) <= 2_000
    stored = cloudpickle.dumps(table)
    assert b"s3cr3t" not in stored
    whole = cloudpickle.loads(stored).whole()
    assert whole["i"].to_list() == whole[ROW].to_list() == list(range(1, 5_001))


def test_a_database_without_tables_is_refused(made):
    assert "has no tables" in refusal(made("CREATE TABLE t (a INT); DROP TABLE t;"))


def test_a_column_of_mixed_types_loses_nothing():
    path = in_sqlite("""
        CREATE TABLE t (mixed, real, long, stray, nothing_yet INT, twice AS (real * 2));
        INSERT INTO t VALUES (1, 1, 9007199254740993, 5, NULL),
            (0.30000000000000004, 2.5, 0.5, x'00', NULL), ('<5', NULL, NULL, 'a', NULL);
    """)
    assert cells(path) == {
        "mixed": ["1", "0.30000000000000004", "<5"],
        "real": [1, 2.5, None],
        "long": ["9007199254740993", "0.5", None],
        "stray": ["5", None, "a"],
        "nothing_yet": [None] * 3,
        "twice": [2, 5, None],
    }


def test_a_late_word_among_numbers_gives_all_batches_one_type(monkeypatch):
    monkeypatch.setattr(databases, "_batch_rows", lambda _: 2_000)
    path = in_sqlite(f"{MANY} INSERT INTO t VALUES ('many', 'a'); CREATE INDEX i ON t (word, i);")
    assert cells(path)["i"] == [*map(str, range(1, 5_001)), "many"]


def test_binary_columns_are_dropped_unless_they_are_keys(made):
    kind, cell = {in_sqlite: ("BLOB", "x'ab'"), in_duckdb: ("BLOB", r"'\xAB'")}.get(
        made, ("bytea", r"'\xab'")
    )
    path = made(f"""
        CREATE TABLE t (id {kind} PRIMARY KEY, photo {kind}, n INT);
        INSERT INTO t VALUES ({cell}, {cell}, 1);
    """)
    assert cells(path) == {"id": ["ab"], "n": [1]}
    assert "photo" in " ".join(open_database(path).tables["t"].notes)


@pytest.mark.parametrize("made", ["duckdb", SERVER], indirect=True)
def test_rarer_types_are_read(made):
    path = made("""
        CREATE TYPE mood AS ENUM ('low', 'high');
        CREATE TABLE t AS SELECT INTERVAL '36 hours' AS stay, ARRAY[1, 2] AS list,
            123456789012345678901234::DECIMAL(30, 0) AS id, 7::DECIMAL(9, 0) AS small,
            'low'::mood AS mood, TIME '10:30' AS clock, 'infinity'::DATE AS until,
            TIMESTAMPTZ '2024-03-01 01:00:00+02' AS zoned;
    """)
    found = {name: column[0] for name, column in cells(path).items()}
    assert found.pop("list").replace(" ", "") == "[1,2]"
    assert found == {
        "stay": 129_600,
        "id": "123456789012345678901234",
        "small": 7,
        "mood": "low",
        "clock": "10:30:00",
        "until": "infinity",
        "zoned": "2024-02-29 23:00:00+00",
    }


@pytest.mark.parametrize("made", ["duckdb", SERVER], indirect=True)
def test_a_fault_late_in_a_table_is_not_taken_for_its_end(made):
    path = made("""
        CREATE VIEW t AS SELECT (CASE WHEN i < 400000 THEN '1' ELSE 'x' || i END)::INT AS n
        FROM generate_series(1, 400000) AS s (i);
    """)
    assert 'Cannot read "t"' in refusal(path)


@pytest.mark.parametrize("make", [in_sqlite, in_duckdb])
class TestFiles:
    def test_reading_changes_and_leaves_nothing(self, make):
        path = make(MANY)
        before = {file: file.read_bytes() for file in Path().iterdir()}
        assert len(cells(path)["i"]) == 5_000
        assert {file: file.read_bytes() for file in Path().iterdir()} == before

    def test_a_url_may_name_the_file(self, make, monkeypatch):
        path = make(MANY, "hidden.db")
        for file in (path, path.resolve()):
            monkeypatch.setenv("DATABASE_URL", f"{make.__name__[3:]}:///{file}")
            assert len(cells(Path("project") / URL)["i"]) == 5_000
        path.unlink()
        assert "does not exist" in refusal(URL, "hidden")

    @pytest.mark.parametrize("kept", [40, 5_000, 20_000])
    def test_a_file_that_was_cut_short_is_refused(self, make, kept):
        path = make(MANY)
        path.write_bytes(path.read_bytes()[:kept])
        assert "is damaged" in refusal(path)

    def test_a_broken_view_does_not_hide_the_tables(self, make):
        path = make(
            f"{MANY} CREATE TABLE old (a INT); CREATE VIEW v AS SELECT * FROM old;DROP TABLE old;"
        )
        database = open_database(path)
        assert list(database.tables) == ["t"]
        assert '"v" was left out' in " ".join(database.notes)


def test_a_locked_sqlite_file_is_refused(monkeypatch):
    monkeypatch.setattr(sqlite_file, "WAIT_SECONDS", 0)
    path = in_sqlite(MANY)
    with closing(sqlite3.connect(path)) as writer:
        writer.execute("BEGIN EXCLUSIVE")
        assert "is locked" in refusal(path)


@pytest.mark.slow
def test_a_locked_duckdb_file_is_refused():
    path = in_duckdb(MANY, "shop.db")
    hold = "import duckdb; held = duckdb.connect('shop.db'); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold], **pipes) as writer:
        writer.stdout.readline()
        assert "is locked" in refusal(path)
        writer.communicate(b"\n")


def test_a_duckdb_file_is_released_when_reading_stops_early():
    path = in_duckdb("CREATE VIEW t AS FROM range(1_000_000_000_000)", "shop.db")
    assert next(open_database(path).tables["t"].batches())["range"][0] == 0
    with duckdb.connect(path) as writer:
        writer.execute("DROP VIEW t")


def test_duckdb_reads_other_schemas_and_no_other_file():
    write("other.csv", pl.DataFrame({"a": [1]}))
    path = in_duckdb("CREATE VIEW v AS FROM 'other.csv'; CREATE SCHEMA s; CREATE TABLE s.t (a INT)")
    database = open_database(path)
    assert list(database.tables) == ["s.t"]
    assert "outside the database" in " ".join(database.notes)


def test_other_paths_are_no_databases():
    paths = [write("a.db", "name,id,DUCKS,geese,swans\n1,2,3,4,5\n"), Path(), Path("gone.sqlite")]
    assert not any(map(is_database, paths))
    assert not any(map(is_url, paths))
    assert is_url(Path("project") / URL)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        (" ", "DATABASE_URL is not set"),
        ("mysql://me:hunter2@localhost/shop", "holds no URL of a PostgreSQL"),
        ("hunter2", "holds no URL"),
        ("postgresql://me:hunter2%zz@/shop?host={folder}", "was not accepted"),
        ("postgresql://me:a@hunter2@/shop?host={folder}", "%40"),
        ("postgresql://me:hunter2@127.0.0.1:{port}/shop", "cannot be reached"),
    ],
)
def test_a_bad_url_is_explained_and_not_shown(url, cause, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        port = closed.getsockname()[1]
    monkeypatch.setenv("DATABASE_URL", url.format(port=port, folder=Path.cwd()))
    assert cause in refusal(URL, "hunter2", "127.0.0.1")


@pytest.mark.slow
def test_a_server_that_never_answers_is_given_up(monkeypatch):
    monkeypatch.setattr("advisor_runtime.io.engines.postgres.WAIT_SECONDS", 1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("DATABASE_URL", f"postgres://me@127.0.0.1:{silent.getsockname()[1]}/a")
        assert "cannot be reached" in refusal(URL)


@pytest.mark.parametrize("start", ["postgresql", "env:postgres", "project/mysql+x"])
def test_a_url_in_place_of_a_path_is_refused_and_not_shown(start):
    path = Path(f"{start}://me:hunter2@localhost/shop")
    assert is_database(path)
    assert "env:DATABASE_URL" in refusal(path, "hunter2")


@pytest.mark.slow
class TestServer:
    def test_a_wrong_password_or_name_is_explained_and_not_shown(self, server, monkeypatch):
        monkeypatch.setenv("DATABASE_URL", server.url(password="hunter2"))
        assert "user name or the password" in refusal(URL, "hunter2", str(server.folder))
        monkeypatch.setenv("DATABASE_URL", replace(server, name="gone").url())
        assert "no database of that name" in refusal(URL, PASSWORD, "s3cr3t")

    def test_a_view_that_writes_is_stopped(self, server):
        server.run("CREATE SEQUENCE s; CREATE VIEW t AS SELECT nextval('s');")
        assert "read-only transaction" in refusal(URL, "s3cr3t")
        assert server.run("SELECT is_called FROM s") == "f\n"

    def test_the_search_path_and_the_grants_choose_the_tables(self, server, monkeypatch):
        server.run("""
            CREATE SCHEMA shop; CREATE SCHEMA other; CREATE TABLE other.far (a INT);
            CREATE TABLE public.t (hidden INT PRIMARY KEY); CREATE TABLE shop.barred (a INT);
            CREATE TABLE shop.t (a INT, pay INT) PARTITION BY LIST (a);
            CREATE TABLE shop.part PARTITION OF shop.t DEFAULT; INSERT INTO shop.t VALUES (1, 2);
            CREATE MATERIALIZED VIEW public.kept AS SELECT 1 AS one;
            CREATE USER reader PASSWORD 'r'; GRANT USAGE ON SCHEMA shop, other TO reader;
            GRANT SELECT ON other.far, public.t, shop.part, public.kept TO reader;
            GRANT SELECT (a) ON shop.t TO reader;
        """)
        url = server.url("reader", "r", "postgresql+psycopg2")
        monkeypatch.setenv("DATABASE_URL", f"{url}&options=-csearch_path%3Dshop,public")
        database = open_database(URL)
        assert (list(database.tables), database.keys) == (["kept", "t"], {})
        assert cells(URL) == {"a": [1]}

    def test_dates_are_on_the_clock_of_the_database_in_any_style(self, server):
        server.run(f"""
            ALTER DATABASE {server.name} SET DateStyle = 'SQL, DMY';
            ALTER DATABASE {server.name} SET TimeZone = 'Asia/Tokyo';
            CREATE TABLE t AS SELECT TIMESTAMPTZ '2024-03-01 23:00+00' AS zoned, 2.5::money AS fee;
        """)
        assert cells(URL) == {"zoned": ["2024-03-02 08:00:00+09"], "fee": [2.5]}

    def test_a_lost_connection_is_not_taken_for_the_end(self, server, monkeypatch):
        monkeypatch.setattr(databases, "_batch_rows", lambda _: 2_000)
        server.run(MANY)
        batches = iter(open_database(URL).tables["t"].source())
        next(batches)
        server.run("""
            SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
            WHERE datname = current_database() AND pid <> pg_backend_pid()
        """)
        with pytest.raises(InputError, match="was lost"):
            list(batches)

    def test_no_driver_is_imported_early_and_none_needs_pyarrow(self, server):
        server.run(MANY)
        script = f"""if True:
            import pathlib, sys
            sys.modules["pyarrow"] = sys.modules["pandas"] = None
            from advisor_runtime.io.databases import open_database
            assert not {{"duckdb", "adbc_driver_manager"}} & set(sys.modules)
            for name in ["{URL}", "{in_duckdb(MANY)}"]:
                print(len(open_database(pathlib.Path(name)).tables["t"].whole()))
        """
        assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"5000"] * 2
