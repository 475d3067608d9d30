"""A write that finds no room. A limit on the size of files stands in for a full disk."""

import errno
import os
import resource
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import polars as pl
import pytest

from advisor_runtime.reporting import html
from helpers import Generated, Outcome, advisor, snapshot, write
from tables import plain

pytestmark = pytest.mark.slow

BINARY = {"labels": "all", "output": "category"}


@contextmanager
def room(size):
    limits, careful = resource.getrlimit(resource.RLIMIT_FSIZE), sys.dont_write_bytecode
    sys.dont_write_bytecode = True  # or an import would leave its bytecode cut short
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        sys.dont_write_bytecode = careful


def assert_explains(outcome, name):
    message = outcome.err.splitlines()[-1]
    for part in (name, os.strerror(errno.EFBIG), "ulimit"):
        assert part in message
    assert ".tmp" not in message


def assert_changes_nothing(project, size, name, *arguments):
    before, paths = snapshot("."), set(Path().rglob(".*"))
    with room(size):
        outcome = project.run(*arguments, code=2)
    assert_explains(outcome, name)
    assert snapshot(".") == before
    assert set(Path().rglob(".*")) == paths


@pytest.fixture
def trained():
    project = Generated.new(plain(), target="y").edit_setup(models=["linear"])
    project.train()
    return project


def test_predict_keeps_the_earlier_output(trained):
    Path("parts").mkdir()
    plain().write_parquet("parts/one.parquet")
    for out in ("out.csv", "out.parquet"):
        trained.run("predict", "data.csv", "-o", out)
        assert_changes_nothing(trained, 2_000, out, "predict", "data.csv", "-o", out)
    assert_changes_nothing(trained, 2_000, "scored", "predict", "parts", "-o", "scored")


def test_a_full_disk_is_told_from_a_limit(trained, monkeypatch):
    sink = pl.LazyFrame.sink_parquet

    def full(rows, path, **options):
        return sink(rows, "/dev/full", **options)

    monkeypatch.setattr(pl.LazyFrame, "sink_parquet", full)
    said = trained.run("predict", "data.csv", "-o", "out.parquet", code=2).err
    assert f"out.parquet: {os.strerror(errno.ENOSPC)}" in said
    assert "ulimit" not in said


def test_other_commands_keep_their_earlier_files(trained):
    trained.train()
    trained.run("monitor", "data.csv")
    assert_changes_nothing(trained, 500, "model.pkl", "train")
    assert_changes_nothing(trained, 500, "model.pkl", "rollback")
    assert_changes_nothing(trained, 500, "monitor.html", "monitor", "data.csv")


def test_a_model_is_never_left_without_its_reports(monkeypatch):
    project = Generated.new(plain(), target="y").edit_setup(models=["linear"])
    project.train()
    size = (project.root / "models/model.pkl").stat().st_size + 2_000
    write(project.root / "reports/report.html", "Short, so that there is room to archive it.")
    project.edit_setup(seed=1)
    monkeypatch.setattr(html, "page", lambda *_: "x" * 2 * size)
    (project.root / "reports/results.json").unlink()
    assert_changes_nothing(project, size, "report.html", "train")


@pytest.mark.parametrize(
    "error",
    [
        OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)),
        pl.exceptions.ComputeError(f"No room (os error {errno.ENOSPC})"),
    ],
)
def test_a_readers_lack_of_room_is_not_blamed_on_the_file(error, monkeypatch):
    def full(*_, **__):
        raise error

    plain().write_ipc("data.feather")
    monkeypatch.setattr(pl, "read_ipc", full)
    said = advisor("inspect", "data.feather", code=2).err
    assert os.strerror(errno.ENOSPC) in said
    assert "data.feather" not in said


def test_a_checkpoint_is_named():
    """In a new process, which waits for the fits that are still running."""
    project = Generated.new(plain(), target="y", network="mlp").edit_setup(models=["linear"])
    with room(2_000):
        command = [sys.executable, "-B", "-m", "project", "train"]
        done = subprocess.run(command, cwd=project.root, capture_output=True, text=True)
    assert done.returncode == 2
    assert_explains(Outcome(2, done.stdout, done.stderr), "checkpoints")
    assert not snapshot("project/models")


def test_a_tagger_that_was_cut_short_is_not_used():
    project = Generated.new(labels="all", output="tags", pretrained="no")
    assert_changes_nothing(project, 2_000, tempfile.gettempdir(), "train")


def test_made_up_pictures_are_named():
    project = Generated.new(goal="generate", data_kind="image", network="none")
    project.train()
    assert_changes_nothing(project, 20, "pictures", "generate", "-n", 2, "-o", "pictures")


def test_new_leaves_nothing(monkeypatch):
    Path("temp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", "temp")  # so that no template is compiled yet
    with room(2_000):
        outcome = advisor("new", "churn", code=2, **BINARY)
    assert_explains(outcome, "churn/")
    assert not Path("churn").exists()


@pytest.mark.parametrize("edited", [False, True])
def test_update_can_be_run_again(edited):
    for folder in ("full/p", "roomy/p"):
        advisor("new", folder, **BINARY)
        readme = Path(folder, "README.md")
        write(readme, b"Ours.\n\n" * edited + readme.read_bytes())
    before = snapshot("full")
    with room(500):
        outcome = advisor("update", "full/p", latency="live", code=2)
    assert_explains(outcome, tempfile.gettempdir() if edited else "spec.yaml")
    assert snapshot("full") == before
    for folder in ("full/p", "roomy/p"):
        advisor("update", folder, latency="live")
    assert snapshot("full") == snapshot("roomy")


@pytest.mark.parametrize(
    "command", ["advisor explain ranking", "project predict ../data.csv -o o.csv"]
)
def test_printing_to_a_full_disk(command, trained, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with Path("/dev/full").open("w") as full:
        arguments = [sys.executable, "-m", *command.split()]
        done = subprocess.run(arguments, cwd=trained.root, stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2
    assert done.stderr.decode().count(os.strerror(errno.ENOSPC)) == 1
