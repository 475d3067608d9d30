"""Driving the advisor and generated projects as a user would, without a new process each time."""

import contextlib
import io
import json
from dataclasses import dataclass
from pathlib import Path

import polars as pl
import yaml
from typer.testing import CliRunner

from advisor.cli.app import app
from advisor_runtime.project import commands
from advisor_runtime.project.project import Project

ROOT = Path(__file__).parents[1]


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def said(self):
        """All that was printed, with line breaks undone."""
        return " ".join(f"{self.out} {self.err}".split())


def advisor(*arguments, code=0, **answers):
    """Run a command; keyword arguments become --set flags."""
    flags = [part for key, value in answers.items() for part in ("--set", f"{key}={value}")]
    result = CliRunner().invoke(app, [*map(str, arguments), *flags], catch_exceptions=False)
    outcome = Outcome(result.exit_code, result.stdout, result.stderr)
    assert outcome.code in (code if isinstance(code, tuple) else [code]), outcome.said
    return outcome


def write(name, content):
    """Write text, bytes or a table."""
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, pl.DataFrame):
        content.write_csv(path)
    else:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def snapshot(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


class Generated:
    """A generated project, run on the starter's own modules, of which its code is a copy."""

    def __init__(self, folder):
        self.root = Path(folder).resolve()

    @classmethod
    def new(cls, table=None, folder="project", **answers):
        data = ["--data", write("data.csv", table)] if table is not None else []
        advisor("new", folder, *data, **answers)
        return cls(folder)

    @property
    def spec(self):
        return yaml.safe_load((self.root / "spec.yaml").read_text(encoding="utf-8"))

    def edit_setup(self, **changes):
        spec = self.spec
        spec["setup"] |= changes
        write(self.root / "spec.yaml", yaml.safe_dump(spec, sort_keys=False))
        return self

    def project(self) -> Project:
        package = self.root / self.spec["package"]
        scope = {"__package__": "advisor_starter", "__name__": "advisor_starter.wiring"}
        scope["__file__"] = str(package / "__main__.py")
        exec((package / "__main__.py").read_text(encoding="utf-8"), scope)
        return scope["project"]

    def run(self, *arguments, code=0):
        out, err = io.StringIO(), io.StringIO()
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            actual = commands.main(self.project(), list(map(str, arguments)))
        outcome = Outcome(actual, out.getvalue(), err.getvalue())
        assert outcome.code in (code if isinstance(code, tuple) else [code]), outcome.said
        return outcome

    def train(self):
        self.run("train")
        return self.results

    @property
    def results(self):
        return json.loads((self.root / "reports/results.json").read_text(encoding="utf-8"))

    @property
    def report(self):
        return (self.root / "reports/report.html").read_text(encoding="utf-8")

    def predict(self, table):
        self.run("predict", write("in.csv", table), "-o", "out.csv")
        return pl.read_csv("out.csv", infer_schema_length=None)

    def checks(self, *flags, code=0):
        found = self.run("check", "--json", *flags, code=code).json["checks"]
        return {check["id"]: check for check in found}
