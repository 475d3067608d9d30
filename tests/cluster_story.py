"""Runs commands against two Dask workers, and prints how each went, for a test to judge.

LightGBM listens on every interface, so this refuses to run where there is any but loopback.
"""

import contextlib
import importlib
import io
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from advisor_runtime.distributed import cluster
from advisor_runtime.project import commands

SCHEDULER = "tcp://127.0.0.1:8786"
# An owner's feature. Once the flag exists, the first worker to compute it dies on the spot.
FEATURES = """
import os
import polars as pl

def add_features(rows):
    if "DASK_TEMPORARY_DIRECTORY" in os.environ and os.path.exists({flag!r}):
        os.remove({flag!r})
        os._exit(1)
    return rows.with_columns(total=pl.col("a") + pl.col("b"))
"""


@contextlib.contextmanager
def two_workers():
    """A scheduler and workers that have never heard of the project."""
    local = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
    worker = ["worker", SCHEDULER, "--nthreads=1", "--no-nanny", "--memory-limit=0"]
    with tempfile.TemporaryDirectory() as folder, Path("cluster.log").open("w") as log:
        started = [
            subprocess.Popen(
                [sys.executable, "-m", "dask", *role, *local],
                cwd=folder,
                env=os.environ | {"PYTHONPATH": "", "DASK_TEMPORARY_DIRECTORY": folder},
                stdout=log,
                stderr=log,
            )
            for role in (["scheduler", "--port=8786"], worker, worker)
        ]
        try:
            import distributed

            with distributed.Client(SCHEDULER, timeout=120) as client:
                client.wait_for_workers(2, timeout=120)
            yield started[1:]
        finally:
            for process in started:
                process.kill()
                process.wait()


def run(*arguments):
    project = importlib.import_module("owned.__main__").project
    said = io.StringIO()
    with contextlib.redirect_stdout(said), contextlib.redirect_stderr(said):
        code = commands.main(project, list(arguments))
    results = json.loads(Path("owned/reports/results.json").read_text(encoding="utf-8"))
    return {"code": code, "said": " ".join(said.getvalue().split()), "results": results}


def story():
    """Needs a project in `owned`, and folders `parts` and `faulty`."""
    sys.path.insert(0, str(Path("owned").resolve()))
    there = ["--scheduler", SCHEDULER]
    features, flag = Path("owned/owned/features.py"), Path("fatal").resolve()
    features.write_text(FEATURES.format(flag=str(flag)), encoding="utf-8")
    told = {"alone": run("train")}
    cluster.CONNECT_SECONDS = 0.2
    told["unreachable"] = run("train", *there)
    cluster.CONNECT_SECONDS = 60
    with two_workers() as workers:
        told["train"] = run("train", *there)
        told["faulty"] = run("predict", "faulty", "-o", "faulty.csv", *there)
        told["here"] = run("predict", "parts", "-o", "here.parquet")
        flag.touch()
        features.write_text("raise SystemExit('the model carries its own')", encoding="utf-8")
        told["there"] = run("predict", "parts", "-o", "there", *there)
        told["alive"] = sum(worker.poll() is None for worker in workers)
    return told


def records_story():
    """Needs a project in `owned`, on the folder `records`. Its workers sign the file `visited`."""
    sys.path.insert(0, str(Path("owned").resolve()))
    commands = {
        "train": lambda _: ["train"],
        "table": lambda out: ["table", "-o", f"table-{out}.parquet"],
        "predict": lambda out: ["predict", "records", "--at", "2023-03-01", "-o", f"{out}.parquet"],
    }
    told = {"alone": run("train")}
    cluster.CONNECT_SECONDS = 60
    with two_workers():
        for name, command in commands.items():
            Path("visited").write_text("", encoding="utf-8")
            told[name] = run(*command("there"), "--scheduler", SCHEDULER)
            told[name]["workers"] = len(set(Path("visited").read_text(encoding="utf-8").split()))
    for name in ("table", "predict"):
        run(*commands[name]("here"))
    return told


def on_two_workers(*arguments):
    """Run this file in a network of its own, and return what it tells."""
    alone = ["unshare", "-rn"]
    if not (shutil.which("unshare") and shutil.which("ip")) or subprocess.call([*alone, "true"]):
        pytest.skip(
            "LightGBM listens on every interface, and no loopback-only namespace can be made"
        )
    command = [*alone, sys.executable, __file__, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


if __name__ == "__main__":
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "run this under `unshare -rn`"
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    print(json.dumps(records_story() if "records" in sys.argv else story()))
