"""Keeping each run as one archive under models/runs/, within a budget of disk space."""

import contextlib
import io
import json
import shutil
import subprocess
import zipfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl

from advisor_runtime.reporting.result import HeldOut
from advisor_runtime.utils.errors import InputError, listed, notice
from advisor_runtime.utils.files import replacing

from .project import Project
from .source import without_runtime

MODEL, RESULTS = "model.pkl", "results.json"
# results.json names its model, and is restored last: until then, `check` sees the mismatch.
REPORTS = ["report.html", "model-card.md", RESULTS]
ABOUT, PREDICTIONS, SEEN = "run.json", "held-out.parquet", "trained-on.parquet"
ALWAYS_KEPT = 2


@dataclass(frozen=True)
class Run:
    """One training or recalibration. Its model carries the spec and the code."""

    path: Path

    @property
    def id(self) -> int:
        return int(self.path.stem)

    def read(self, name: str) -> bytes | None:
        """One of its files, if it has it."""
        try:
            with zipfile.ZipFile(self.path) as archive:
                return archive.read(name) if name in archive.namelist() else None
        except zipfile.BadZipFile:
            raise InputError(f"{self.path} is damaged. Delete it.") from None

    @cached_property
    def results(self) -> dict[str, Any]:
        """Its results.json."""
        return dict(json.loads(self.read(RESULTS) or "{}"))

    @cached_property
    def about(self) -> dict[str, Any]:
        """Its git commit, and what pairing it with another run needs."""
        return dict(json.loads(self.read(ABOUT) or "{}"))

    @cached_property
    def source(self) -> dict[str, bytes]:
        """The owner's files and the spec, as they were."""
        model = io.BytesIO(self.read(MODEL) or b"")
        return without_runtime(model.read(json.loads(model.readline())["source_bytes"]))


def runs_of(project: Project) -> list[Run]:
    """Oldest first."""
    paths = project.model_path.with_name("runs").glob("*.zip")
    return sorted((Run(path) for path in paths if path.stem.isdecimal()), key=lambda run: run.id)


def find_run(project: Project, name: str) -> Run:
    """The run that the user names."""
    runs = runs_of(project)
    if found := [run for run in runs if name.isdecimal() and run.id == int(name)]:
        return found[0]
    kept = listed((run.id for run in runs[::-1]), 12) or "none yet"
    raise InputError(f'There is no run "{name}". Those that are kept: {kept}.')


def keep(project: Project, held_out: HeldOut | None, seen: pl.Series | None) -> Run:
    """Archive the model and reports that are in place. `seen` has a hash of each training row."""
    runs = runs_of(project)
    path = project.model_path.with_name("runs") / f"{runs[-1].id + 1 if runs else 1:04}.zip"
    prints = json.loads((project.reports / RESULTS).read_bytes())["fingerprints"]
    about: dict[str, Any] = {"git": _commit(project.root)}
    tables = {SEEN: seen.to_frame("row")} if seen is not None else {}
    if held_out:
        draws = held_out.measure()
        about |= {"rows": draws.rows, "units": draws.units, "draws": draws.values.tolist()}
        # Each run hands the list on, so the count outlasts the runs that are deleted.
        earlier = next((run for run in runs[::-1] if _about(run).get("rows") == draws.rows), None)
        tried = [
            *(earlier.about["tried"] if earlier else []),
            prints["spec"][:8] + prints["code"][:8],
        ]
        about["tried"], tables[PREDICTIONS] = list(dict.fromkeys(tried)), draws.predictions
    with replacing(path) as scratch:
        with zipfile.ZipFile(scratch, "w", strict_timestamps=False) as archive:
            archive.write(project.model_path, MODEL)
            for name in REPORTS:
                archive.write(project.reports / name, name, zipfile.ZIP_DEFLATED)
            archive.writestr(ABOUT, json.dumps(about))
            for name, table in tables.items():
                table.write_parquet(content := io.BytesIO())
                archive.writestr(name, content.getvalue())
        shutil.copymode(project.model_path, scratch)
    _prune([*runs, Run(path)], project.settings.limits.runs_mb)
    return Run(path)


def _about(run: Run) -> dict[str, Any]:
    """A damaged run must not stop a new one from being kept."""
    with contextlib.suppress(InputError):
        return run.about
    return {}


def _prune(runs: list[Run], megabytes: float) -> None:
    size, gone = sum(run.path.stat().st_size for run in runs), []
    for run in runs[:-ALWAYS_KEPT]:
        if size > megabytes * 1e6:
            size -= run.path.stat().st_size
            run.path.unlink()
            gone.append(run.id)
    if gone:
        notice(f"Deleted run {listed(gone)}, to stay within `limits.runs_mb` ({megabytes:g} MB).")


def _commit(root: Path) -> str | None:
    """The commit that is checked out, marked if tracked files differ from it."""
    command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
    with contextlib.suppress(OSError, subprocess.SubprocessError):
        done = subprocess.run(command, cwd=root, capture_output=True, text=True, timeout=20)
        return done.stdout.strip() or None
    return None
