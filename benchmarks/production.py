"""The figures in docs/production.md, on made-up tables: python benchmarks/production.py [PART]...

The parts are `serve` and `monitor`. Run `serve` on a quiet machine.
"""

import http.client
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import polars as pl
from projects import Trained

from advisor_runtime.io.tables import Table
from advisor_runtime.monitoring.monitor import monitor
from advisor_runtime.project.predicting import Overrides

REQUESTS = int(os.environ.get("REQUESTS", 2_000))
SAMPLES = int(os.environ.get("SAMPLES", 20))
SHIFTS = {
    "mean + 0.5 SD": pl.col("x1") + 0.5,
    "mean + 1 SD": pl.col("x1") + 1,
    "spread x 2": pl.col("x1") * 2,
    "two of four categories merge into a third": pl.col("c3").replace(["k0", "k1"], "k2"),
    "a new category in a quarter": pl.col("c3").replace("k0", "new"),
    "blanks from 0 to 20%": pl.when(pl.col("x7") < 0.84).then("x1"),
    "the outcome follows another column": (pl.col("x7") > 0).cast(pl.Int64).alias("y"),
}


def made_up(rows: int, width: int, seed: int, each: int = 1) -> pl.DataFrame:
    """A third of the columns are categories, and one in 20 a date that is later for later seeds.

    Each person has `each` rows, and keeps the values of the odd-numbered columns.
    """
    rng, who = np.random.default_rng(seed), np.arange(rows) // each
    columns = {}
    for at in range(width):
        if at % 20 == 0:
            days = np.datetime64("2022-01-01") + 365 * min(seed, 2) + rng.integers(365, size=rows)
            name, values = f"d{at}", pl.Series(days).cast(pl.String)
        elif at % 3 == 0:
            codes = rng.integers(4 if at < 9 else 200 if at == 12 else 12, size=rows)
            name, values = f"c{at}", "k" + pl.Series(codes).cast(pl.String)
        else:
            x = rng.normal(size=rows)
            name, values = f"x{at}", pl.Series(np.exp(x) if at % 5 == 0 else x).round(3)
        columns[name] = values.gather(who) if at % 2 else values
    table = pl.DataFrame(columns)
    odds = pl.col("x1") + (2 * pl.col("x2")).sin() + pl.col("x2") * pl.col("x4")
    table = table.with_columns(y=(1.5 * odds + rng.logistic(size=rows) > 0).cast(pl.Int64))
    return table.with_columns(person=f"p{seed}x" + pl.Series(who).cast(pl.String))


def project(folder: Path, table: pl.DataFrame, **answers: object) -> Trained:
    """Train with the dates as inputs, on a holdout."""
    folder.mkdir()
    sides = np.where(np.arange(len(table)) < 0.8 * len(table), "train", "test")
    table.with_columns(side=sides).write_csv(folder / "data.csv")
    dates = ",".join(name for name in table.columns if name.startswith("d"))
    answers |= {"target": "y", "latency": "live", "time": "none", "keep": dates}
    return Trained(folder / "project", folder / "data.csv", split="side", **answers)


def serve(folder: Path, width: int) -> None:
    """One row at a time, each a new one, to the project's own server in another process."""
    trained = project(folder, made_up(3_000, width, 0).drop("person"))
    new = made_up(REQUESTS, width, 1).drop("person", "y")
    new.write_csv(folder / "new.csv")
    expected = trained.predict(folder / "new.csv")["score"].to_numpy()
    command = [sys.executable, "-m", "p", "serve", "--port", "0"]
    server = subprocess.Popen(
        command, cwd=trained.folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    )
    try:
        client = http.client.HTTPConnection(server.stdout.readline().split("/")[2])
        client.request("GET", "/health")
        client.getresponse().read()
        times, scores, before = [], [], _cpu(server.pid)
        for body in map(json.dumps, new.iter_rows(named=True)):
            start = time.perf_counter()
            client.request("POST", "/predict", body.encode())
            scores.append(json.loads(client.getresponse().read())["score"])
            times.append(1_000 * (time.perf_counter() - start))
        cpu = 1_000 * (_cpu(server.pid) - before) / REQUESTS
    finally:
        server.terminate()
        server.wait()
    shipped = trained.results["facts"]["shipped"]
    print(
        f"{width} columns, {shipped}: median {np.median(times):.1f} ms, "
        f"p99 {np.quantile(times, 0.99):.1f} ms, {cpu:.1f} ms of the server's CPU; "
        f"differs from predict by {np.abs(expected - scores).max():.1g} at most",
        flush=True,
    )


def _cpu(process: int) -> float:
    """Seconds that a process has used, on Linux."""
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def watch(folder: Path, width: int, each: int) -> None:
    """Count the samples that `monitor` flags. All have labels, and later dates than training."""
    unused = [] if each > 1 else ["person"]
    group = {"group": "person"} if each > 1 else {}
    trained = project(folder, made_up(3_000, width, 0, each).drop(unused), **group)
    print(f"{width} columns, {each} rows a person, {trained.results['facts']['shipped']}:")

    def flagged(rows: int, samples: int, *shift: pl.Expr) -> str:
        tables = (made_up(rows, width, seed, each) for seed in range(1, samples + 1))
        opened = (Table.of(Path("new"), table.with_columns(*shift)) for table in tables)
        count = sum(
            monitor(trained.project, table, [], Overrides({}, [])).retrain for table in opened
        )
        return f"{count} of {samples} at {rows:,} rows"

    print("  no shift:", ", ".join(flagged(n, SAMPLES) for n in (100, 100_000)), flush=True)
    for name, shift in SHIFTS.items():
        counts = (flagged(n, count, shift) for n, count in ((100, SAMPLES // 2), (1_000, 3)))
        print(f"  {name}:", ", ".join(counts), flush=True)


if __name__ == "__main__":
    parts = sys.argv[1:] or ["serve", "monitor"]
    with tempfile.TemporaryDirectory() as name:
        for width in (20, 60) if "serve" in parts else ():
            serve(Path(name, f"serve{width}"), width)
        for width, each in ((60, 1), (20, 10)) if "monitor" in parts else ():
            watch(Path(name, f"monitor{width}"), width, each)
