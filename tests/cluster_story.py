"""Runs commands against two Dask workers, and prints how each went. test_scale.py judges them.

LightGBM listens on every interface, so this refuses to run where there is any but loopback.
"""

import contextlib
import importlib
import io
import json
import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

SCHEDULER = "tcp://127.0.0.1:8786"
# The worker that first scores a piece beyond the second dies on the spot.
FATAL = """

def _fatal(piece, names, read=piece_cells):
    import os
    if piece.first > 2 * piece.rows and os.path.exists({flag!r}):
        os.remove({flag!r})
        os._exit(1)
    return read(piece, names)

piece_cells = _fatal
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
        code = importlib.import_module("owned.core.commands").main(project, list(arguments))
    results = json.loads(Path("owned/reports/results.json").read_text(encoding="utf-8"))
    return {"code": code, "said": " ".join(said.getvalue().split()), "results": results}


def story():
    """Needs a project in `owned`, and folders `parts` and `faulty`."""
    sys.path.insert(0, str(Path("owned").resolve()))
    there = ["--scheduler", SCHEDULER]
    told = {"alone": run("train")}
    importlib.import_module("owned.production.cluster_link").CONNECT_SECONDS = 0.2
    told["unreachable"] = run("train", *there)
    importlib.import_module("owned.production.cluster_link").CONNECT_SECONDS = 60
    with two_workers() as workers:
        told["train"] = run("train", *there)
        told["faulty"] = run("predict", "faulty", "-o", "faulty.csv", *there)
        told["here"] = run("predict", "parts", "-o", "here.parquet")
        # The workers hold the old code by now, so this also shows that they take the new.
        (flag := Path("fatal").resolve()).touch()
        with Path("owned/owned/core/tables.py").open("a", encoding="utf-8") as file:
            file.write(FATAL.format(flag=str(flag)))
        told["there"] = run("predict", "parts", "-o", "there", *there)
        told["alive"] = sum(worker.poll() is None for worker in workers)
    return told


if __name__ == "__main__":
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "run this under `unshare -rn`"
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    print(json.dumps(story()))
