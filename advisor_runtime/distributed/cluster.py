"""Running this project's code on a Dask cluster. Workers need its libraries, but not the code."""

import argparse
import hashlib
import io
import pickle
import sys
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from importlib import metadata
from pathlib import Path
from typing import Any, TypeVar

import polars as pl

from advisor_runtime.io.header import drop_filler
from advisor_runtime.io.parquet import Piece
from advisor_runtime.io.tables import Table, piece_cells, without_footer
from advisor_runtime.project import store
from advisor_runtime.project.project import Project
from advisor_runtime.project.source import RUNTIME, imported_helpers
from advisor_runtime.utils.errors import InputError, listed
from advisor_runtime.utils.files import zipped
from advisor_runtime.utils.version import runtime_files

CONNECT_SECONDS = 5
WORKER_SECONDS = 30  # how long a cluster may be without any worker
AHEAD = 3  # tasks under way for each thread; more would pile up behind a slow one
_LOADING = threading.Lock()
Run = Callable[[Project, argparse.Namespace], None]
T = TypeVar("T")


def add_scheduler(
    command: argparse.ArgumentParser,
    about: str,
    run: Callable[["Cluster", Run, Project, argparse.Namespace], None],
) -> None:
    """Give a command `--scheduler`. With it, `run` gets the cluster and the usual command.

    Plugins that add it to the same command share the flag and the connection.
    """
    usual = command.get_default("run")

    def either(project: Project, options: argparse.Namespace) -> None:
        if options.scheduler is None:
            return usual(project, options)  # type: ignore[no-any-return]
        if options.connected:
            return run(options.connected, usual, project, options)
        with connect(options.scheduler) as options.connected:
            return run(options.connected, usual, project, options)

    if command.get_default("connected") is None:
        command.add_argument("--scheduler", metavar="ADDRESS", help=about)
    command.set_defaults(run=either, connected=False)


def current_source(project: Project) -> bytes:
    """The zip of the owner's code as it is now."""
    return zipped(imported_helpers(project.root) | project.source())


@contextmanager
def connect(address: str) -> Iterator["Cluster"]:
    """Join a cluster that is already running."""
    import distributed

    fix = "Give the address that `dask scheduler` printed, such as tcp://HOST:8786"
    client: Any = distributed.Client
    try:
        if ":" not in address.rpartition("//")[2] or address.startswith("inproc"):
            raise ValueError("it names no port")
        client = client(address, timeout=CONNECT_SECONDS)
    except (OSError, ValueError, TypeError) as error:
        raise InputError(
            f'No Dask scheduler answers at "{address}" ({error}). {fix}, or leave out --scheduler '
            "to use this machine."
        ) from None
    try:
        with warnings.catch_warnings():
            # A model travels inside its task, so that it outlives any worker that holds it.
            warnings.filterwarnings("ignore", "Sending large graph")
            yield Cluster(client)
    except (distributed.comm.core.CommClosedError, CancelledError):
        raise InputError(
            f"The scheduler at {address} was lost, and nothing was written. Run this again."
        ) from None
    except distributed.KilledWorker:
        raise InputError(
            "Workers kept dying on one piece of the data, and nothing was written. See their "
            "logs; most often they need more memory."
        ) from None
    finally:
        client.close()


@dataclass(frozen=True)
class Batch:
    """Rows for a worker: Parquet that it reads itself, or cells that were read here."""

    source: Piece | pl.DataFrame
    names: list[str]
    last: bool = False

    def cells(self, notes: set[str]) -> pl.DataFrame:
        if isinstance(self.source, pl.DataFrame):
            return self.source
        cells = drop_filler(piece_cells(self.source, self.names))
        return without_footer(cells, notes) if self.last else cells


class Cluster:
    """Sends work as bytes, which the scheduler can pass on without knowing this package."""

    def __init__(self, client: Any) -> None:
        self.client, self.staffed = client, time.monotonic()
        while not self.workers():
            time.sleep(0.5)
        self.code = client.submit(bytes, code := zipped(runtime_files()))
        self.version = hashlib.sha256(code).hexdigest()[:16]

    def workers(self) -> dict[str, int]:
        """Each worker's address and threads."""
        try:
            found = dict(self.client.nthreads())
        except (OSError, AttributeError):  # the client has no scheduler any more
            raise CancelledError from None
        if found:
            self.staffed = time.monotonic()
        elif time.monotonic() - self.staffed > WORKER_SECONDS:
            raise InputError(
                f"The cluster has had no workers for {WORKER_SECONDS} seconds, and nothing was "
                "written. Start some with `dask worker ADDRESS`."
            )
        return found

    def batches(self, table: Table) -> Iterator[Batch]:
        """A table in order, once every worker is known to be fit for it."""
        self.require_fit(sorted({str(piece.part.path) for piece in table.pieces}))
        if not table.pieces:
            return (Batch(cells, table.names) for cells in table.batches())
        return (Batch(piece, table.names, piece is table.pieces[-1]) for piece in table.pieces)

    def share(self, value: object, source: bytes) -> Any:
        """Send what many tasks need, once, with the zip of the owner's code that it refers to."""
        return self.client.submit(
            bytes, pickle.dumps((store.pickled(value)[0], source)), pure=False
        )

    def submit(self, job: Callable[[Any, T], Any], shared: Any, batch: T, **how: Any) -> Any:
        """Start `job(shared, batch)`. What it returns must not be of this package's classes."""
        call = pickle.dumps((partial(_with_shared, job), batch))
        return self.client.submit(
            _runner(RUNTIME, self.version), self.code, shared, call, pure=False, **how
        )

    def in_order(
        self, job: Callable[[Any, T], Any], shared: Any, batches: Iterable[T]
    ) -> Iterator[Any]:
        """The job's result for each batch, with only a few under way at a time."""
        most, running = AHEAD * max(1, sum(self.workers().values())), deque[Any]()
        for batch in batches:
            running.append(self.submit(job, shared, batch))
            if len(running) > most:
                yield self.result(running.popleft())
        while running:
            yield self.result(running.popleft())

    def result(self, future: Any, needed: Collection[str] = ()) -> Any:
        """Wait for a task. Dask redoes the work of a lost worker, unless that one is `needed`."""
        while True:
            try:
                return future.result(timeout=1)
            except TimeoutError:
                self._require(needed)
            except RuntimeError as error:
                self._require(needed)
                raise InputError(str(error)) from None

    def _require(self, needed: Collection[str]) -> None:
        if lost := set(needed) - set(self.workers()):
            raise InputError(
                f"The worker {listed(sorted(lost))} was lost, and LightGBM cannot go on without "
                "it. The last model stays. Restart the workers, and run `train` again."
            )

    def require_fit(self, files: list[str]) -> None:
        """Refuse a worker that lacks a library, or cannot see one of some files."""
        used = [name for module, name in store.LIBRARIES.items() if module in sys.modules]
        wanted = {name: metadata.version(name) for name in ["polars", "numpy", *used]}

        def faults() -> list[str]:  # a nested function is sent whole, and not by its name
            found = [f"{file} at that same path" for file in files if not Path(file).is_file()][:1]
            for name, version in wanted.items():
                there = next((d.version for d in metadata.distributions(name=name)), "")
                if there.split(".")[:2] != version.split(".")[:2]:
                    found.append(f"{name} {version} (it has {there or 'none'})")
            return found

        for worker, lacks in self.client.run(faults, on_error="ignore").items():
            if lacks:
                raise InputError(
                    f"The worker {worker} needs {listed(lacks)}. Each needs the libraries in "
                    "pyproject.toml, and Parquet data on storage that all the machines share."
                )


def _with_shared(job: Callable[[Any, T], Any], shared: bytes, batch: T) -> Any:
    with _LOADING:
        value = _loaded(shared)
    return job(value, batch)


@lru_cache(maxsize=1)
def _loaded(shared: bytes) -> Any:
    content, source = pickle.loads(shared)
    return store.unpickled(io.BytesIO(content), source)


def _runner(package: str, version: str) -> Callable[[bytes, bytes, bytes], Any]:
    """Every task brings the code, so a worker that joins late or holds older code is no trouble."""

    def run(code: bytes, shared: bytes, call: bytes) -> Any:
        import distributed

        worker = distributed.get_worker()
        path = Path(worker.local_directory, f"{package}-{version}.zip")
        try:
            with vars(worker).setdefault("project_lock", threading.Lock()):
                if str(path) not in str(getattr(sys.modules.get(package), "__file__", "")):
                    path.write_bytes(code)
                    sys.path.insert(0, str(path))
                    for name in [n for n in sys.modules if n.split(".")[0] == package]:
                        del sys.modules[name]
                job, batch = pickle.loads(call)
            return job(shared, batch)
        except Exception as error:  # the scheduler could not unpack this package's errors
            kind = type(error)
            own = kind.__module__.split(".")[0] == package
            failed = f"The worker {worker.address} failed with {kind.__name__}: {error}"
            raise RuntimeError(str(error) if own else failed) from None

    return run
