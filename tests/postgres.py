"""A real PostgreSQL server, on a socket in a temporary folder.

Import both fixtures, `postgres` and `postgres_server`, into a test module or conftest.py.
"""

import itertools
import os
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import pytest

USER, PASSWORD = "owner", "s3cr3t/p@ss"
NUMBERS = itertools.count()


def programs():
    """The folder of the server's programs, which Debian keeps off the PATH."""
    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
    return next((Path(path).resolve().parent for path in found if path), None)


@dataclass(frozen=True)
class Postgres:
    """One database on the server."""

    folder: Path
    name: str = "postgres"

    def url(self, user=USER, password=PASSWORD, scheme="postgresql"):
        host = quote(str(self.folder), safe="")
        return f"{scheme}://{user}:{quote(password, safe='')}@/{self.name}?host={host}"

    def run(self, sql):
        """Run statements through psql, so `\\copy` loads a file, and give what they print."""
        done = subprocess.run(
            [programs() / "psql", "-XqAt", "-v", "ON_ERROR_STOP=1", self.url()],
            input=sql,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stderr
        return done.stdout


@pytest.fixture(scope="session")
def postgres_server():
    if programs() is None:
        pytest.skip("No PostgreSQL server is installed (apt-get install postgresql).")
    # Not in pytest's folder, which only its owner may enter and is too deep for a socket.
    with tempfile.TemporaryDirectory(prefix="pg") as name:
        folder, account = Path(name), {}
        (folder / "password").write_text(PASSWORD)
        if os.geteuid() == 0:  # the server refuses to run as root
            account = {"user": "nobody", "extra_groups": []}
            for path in (folder, folder / "password"):
                shutil.chown(path, "nobody")

        def run(program, *arguments):
            command = [programs() / program, "-D", "data", *arguments]
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, **account)
            assert done.returncode == 0, done.stderr + "".join(map(Path.read_text, log()))

        def log():
            return folder.glob("log")

        login = ["-U", USER, "--pwfile=password", "--auth=scram-sha-256"]
        run("initdb", *login, "--no-sync", "--no-locale", "--encoding=UTF8")
        options = f"-k {folder} -c listen_addresses= -c fsync=off -c timezone=UTC"
        run("pg_ctl", "start", "--wait", "-l", "log", "-o", options)
        try:
            yield Postgres(folder)
        finally:
            run("pg_ctl", "stop", "--wait", "-m", "immediate")


@pytest.fixture
def postgres(postgres_server, monkeypatch):
    """An empty database, whose URL is in the variable DATABASE_URL."""
    database = Postgres(postgres_server.folder, f"test_{next(NUMBERS)}")
    postgres_server.run(f"CREATE DATABASE {database.name}")
    monkeypatch.setenv("DATABASE_URL", database.url())
    return database
