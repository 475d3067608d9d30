"""Calling a model from Python with the code that it carries, once the project has moved on.

Two runtimes cannot share a process, so the model's own runs in a second one.
"""

import io
import os
import pickle
import subprocess
import sys
import tempfile
import weakref
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import Any

import polars as pl

from advisor_runtime.io import frames
from advisor_runtime.io.frames import Frame
from advisor_runtime.utils.errors import InputError, notice
from advisor_runtime.utils.files import digest

from . import store
from .handover import is_outdated
from .project import HANDED_OVER, Project

ARCHIVED = "archive/v1/models/model.pkl"
PLACE = "place of the row"
# It runs on a runtime of any age, so it uses only what the manual promises.
WORKER = """
import contextlib, importlib, io, os, pickle, signal, sys, traceback
from advisor_runtime import InputError

signal.signal(signal.SIGINT, signal.SIG_IGN)
replies = os.fdopen(os.dup(1), "wb")
os.dup2(2, 1)

def attempt(work):
    with contextlib.redirect_stderr(io.StringIO()) as said:
        try:
            return "done", work(), said.getvalue()
        except InputError as error:
            return "refused", str(error), said.getvalue()
        except Exception:
            return "failed", traceback.format_exc(), said.getvalue()

def reply(*parts):
    pickle.dump(parts, replies)
    replies.flush()

status, model, said = attempt(lambda: importlib.import_module(sys.argv[1]).load_model())
reply(status, None if status == "done" else model, said)
while sys.stdin.buffer.peek(1):
    folder, rows, options = pickle.load(sys.stdin.buffer)
    os.chdir(folder)
    reply(*attempt(lambda: model.predict(rows, **options)))
"""


def carried_model(project: Project) -> "WorkerModel | CommandModel | None":
    """The model, if today's code is not the code that trained it."""
    header = {}
    with suppress(OSError, ValueError, TypeError):  # loading says what is wrong with the file
        header = store.header(project.model_path)
    if "runtime" not in header and (archived := project.root / ARCHIVED).exists():
        return CommandModel(project, archived, digest(archived))
    if not is_outdated(project, header):
        return None
    source = zipfile.ZipFile(io.BytesIO(store.source_of(project.model_path)))
    opening = f"{project.package.name}/__init__.py"
    if opening in source.namelist() and b"load_model" in source.read(opening):
        return WorkerModel(project, source)
    return CommandModel(project, project.model_path, digest(project.model_path))


class WorkerModel:
    """Holds the model in a process that ends with this object."""

    def __init__(self, project: Project, source: zipfile.ZipFile) -> None:
        code = tempfile.TemporaryDirectory(prefix="model-code-")
        source.extractall(code.name)
        self._lock = Lock()
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", WORKER, project.package.name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=_finding(Path(code.name)) | {HANDED_OVER: str(project.root)},
        )
        self._stop = weakref.finalize(self, _stop, self._process, code)
        self._exchange(b"")

    def predict(self, rows: Frame | Mapping[str, Frame], *, at: object = None) -> Frame:
        """The rows with the columns that the `predict` command adds, as the same kind of frame."""
        return self._exchange(pickle.dumps((str(Path.cwd()), rows, {"at": at})))

    def _exchange(self, request: bytes) -> Any:
        assert self._process.stdin
        assert self._process.stdout
        with self._lock:
            try:
                self._process.stdin.write(request)
                self._process.stdin.flush()
                status, value, said = pickle.load(self._process.stdout)
            except BaseException as error:
                self._stop()  # or the next call would get this one's answer
                if not isinstance(error, Exception):
                    raise
                raise InputError(
                    "The model's process has ended. Call `load_model` again."
                ) from error
        if said:
            notice(said.rstrip())
        if status != "done":
            raise (InputError if status == "refused" else RuntimeError)(value)
        return value


def _stop(process: "subprocess.Popen[bytes]", code: "tempfile.TemporaryDirectory[str]") -> None:
    with suppress(OSError), process:  # which closes its pipes, and waits for it
        process.kill()
    code.cleanup()


def _finding(folder: Path) -> dict[str, str]:
    """The variables under which Python looks in a folder first."""
    paths = filter(None, [str(folder), os.environ.get("PYTHONPATH")])
    return os.environ | {"PYTHONPATH": os.pathsep.join(paths)}


@dataclass(frozen=True)
class CommandModel:
    """A model whose code has no `load_model`. Each call runs its `predict` command on a file."""

    project: Project
    path: Path
    fingerprint: str

    def predict(self, rows: Frame | Mapping[str, Frame], *, at: object = None) -> Frame:
        """The rows with the columns that the `predict` command adds, as the same kind of frame."""
        if (now := carried_model(self.project)) is None or now != self:
            raise InputError(f"{self.path} has been replaced. Call `load_model` again.")
        typed = frames.as_polars(given := frames.require_frame(rows))
        with tempfile.TemporaryDirectory(prefix="model-rows-") as scratch:
            source, out = Path(scratch, "rows.parquet"), Path(scratch, "out.csv")
            typed.with_row_index(PLACE).write_parquet(source)
            self._run("predict", source, "-o", out, *([] if at is None else ["--at", at]))
            made = pl.read_csv(out, infer_schema_length=None)
        if PLACE not in made:
            return frames.like(given, made, [typed])
        places = pl.DataFrame({PLACE: range(len(typed))})
        added = places.join(made, PLACE, "left", maintain_order="left")[:, 1 + typed.width :]
        return frames.with_added(given, added)

    def _run(self, *arguments: object) -> None:
        package = self.project.package
        done = subprocess.run(
            [sys.executable, "-m", package.name, *map(str, arguments)],
            cwd=self.project.root,
            env=_finding(package.parent),
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise InputError(done.stderr.strip())
        if done.stderr:
            notice(done.stderr.rstrip())
