"""Making and training a project inside this process, which spares each run the imports."""

import contextlib
import importlib
import io
import json
import sys
from pathlib import Path
from typing import Any

import polars as pl

from advisor.cli.app import app
from advisor_runtime.project.commands import main


def wired(folder: Path) -> Any:
    """The project in a folder, whose package is called p."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "p"]:
        del sys.modules[name]
    sys.path.insert(0, str(folder))
    importlib.invalidate_caches()
    return importlib.import_module("p.__main__").project


def made(folder: Path, data: Path, **answers: object) -> Any:
    """Make a project from a file and some answers."""
    flags = [f"--set={key}={value}" for key, value in (answers | {"name": "p"}).items()]
    with contextlib.redirect_stdout(io.StringIO()):
        if app(["new", str(folder), "--data", str(data), *flags], standalone_mode=False):
            raise SystemExit(f"Could not make a project for {data}")
    return wired(folder)


class Trained:
    """A project made from a file and some answers, then trained."""

    def __init__(self, folder: Path, data: Path, **answers: object) -> None:
        self.folder, self.project = folder, made(folder, data, **answers)
        self.run("train")
        self.results = json.loads((folder / "reports/results.json").read_text(encoding="utf-8"))

    def run(self, *arguments: object) -> None:
        """Run one of the project's commands, quietly unless it fails."""
        said = io.StringIO()
        with contextlib.redirect_stdout(said), contextlib.redirect_stderr(said):
            code = main(self.project, list(map(str, arguments)))
        if code:
            raise SystemExit(said.getvalue())

    def predict(self, source: Path) -> pl.DataFrame:
        """Score a file."""
        self.run("predict", source, "-o", self.folder / "predictions.csv")
        return pl.read_csv(self.folder / "predictions.csv", infer_schema_length=None)
