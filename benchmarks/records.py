"""The figures in docs/records-scale.md: python benchmarks/records.py DATA [--only CASE]...

DATA holds the folders formula1, formula1_tasks and eicu_demo. CDNOW_master.txt is in the package
lifetimes; put it in DATA, or name it with --cdnow. `large` and `log` need no data.
"""

import argparse
import http.client
import json
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import polars as pl
from measure import ADVISOR, Ratio, environment, once
from projects import Trained, made
from sklearn.metrics import roc_auc_score

from advisor_runtime.records.layout import history_of

TASKS = {"did_not_finish": "roc_auc", "top3": "roc_auc", "position": "mae"}
CHURN = {"labels": "later", "label_rule": "no_event", "label_window": 90}
# eICU fills these in when a stay ends, or after it.
OUTCOMES = ("discharge", "actual", "mortality", "expired")
RUNS, REQUESTS = 5, 50


def scored(trained: Trained, metric: str = "roc_auc") -> str:
    found, width = trained.results["metrics"][metric], len(trained.results["features"])
    interval = f"({found['low']:.3f} to {found['high']:.3f})"
    return f"{metric} {found['value']:.3f} {interval}, {width} features"


def about(data: Path, task: str) -> dict[str, object]:
    examples = data / f"formula1_tasks/{task}.csv.gz"
    return {"examples": examples, "entity": "driverId", "at": "moment", "target": task}


def formula1(folder: Path, options: argparse.Namespace) -> None:
    for task, metric in TASKS.items():
        answers = about(options.data, task)
        trained = Trained(folder / task, options.data / "formula1", split="part", **answers)
        print(f"{task}: {scored(trained, metric)}", flush=True)


def cdnow(folder: Path, options: argparse.Namespace) -> None:
    """As the report has it, and then on a quarter that the project has never seen."""
    path = options.cdnow or options.data / "CDNOW_master.txt"
    print("The whole log, by the report:", scored(Trained(folder / "whole", path, **CHURN)))
    header, *lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
    orders = pl.DataFrame([line.split()[:2] for line in lines], ["who", "on"], orient="row")
    orders = orders.select(pl.col("who").cast(int), pl.col("on").str.to_date("%Y%m%d"))
    moment, cut = date(1998, 4, 1), folder / "cut.txt"
    cut.write_text("".join([header, *pl.Series(lines).filter(orders["on"] < moment)]), "utf-8")
    later = orders.filter(pl.col("on").is_between(moment, moment + timedelta(90), "left"))
    last = orders.filter(pl.col("on") < moment).group_by(customer_id="who").agg(pl.max("on"))
    for name, answers in {"active": {}, "all": {"active_days": 1_000}}.items():
        trained = Trained(folder / name, cut, **CHURN, **answers)
        trained.run("predict", cut, "--at", moment, "-o", out := folder / "scores.csv")
        rows = pl.read_csv(out).join(last, "customer_id")
        gone = ~rows["customer_id"].is_in(later["who"].implode())
        ours, recency = (roc_auc_score(gone, x) for x in (rows["score"], -rows["on"].to_physical()))
        print(f"From {moment}, {name} {len(rows):,}: AUC {ours:.3f}, recency alone {recency:.3f}")


def eicu(folder: Path, options: argparse.Namespace) -> None:
    (source := folder / "eicu").mkdir()
    for file in (options.data / "eicu_demo").glob("*.csv.gz"):
        if not file.name.startswith("apache"):
            (source / file.name).symlink_to(file)
    target = "hospitaldischargestatus"
    linked = Trained(folder / "linked", source, examples="patient", at=1440, target=target)
    linked.run("table", "-o", built := folder / "table.parquet")
    stays = pl.read_parquet(built)["patientunitstayid"].cast(str)
    patients = pl.read_csv(source / "patient.csv.gz", infer_schema=False)
    same = patients.filter(pl.col("patientunitstayid").is_in(stays.implode()))
    same.write_csv(folder / "patient.csv")
    alone = Trained(folder / "alone", folder / "patient.csv", target=target)
    for name, trained in {"linked tables": linked, "patient alone": alone}.items():
        outcomes = [f for f in trained.results["features"] if any(w in f.lower() for w in OUTCOMES)]
        print(f"{name}, {len(same):,} stays: {scored(trained)}; outcomes as inputs: {outcomes}")


def fastdfs(folder: Path, options: argparse.Namespace) -> None:
    """Each side is timed from the files to its features, once its libraries are imported."""
    answers = about(options.data, "top3")
    project = made(folder / "top3", source := options.data / "formula1", split="part", **answers)
    rows, history = project.load(source)[0].table, project.own(project.history_function)
    times = []
    for _ in range(RUNS):
        start = time.process_time()
        records = replace(project).raw(source).records  # a new project has read nothing
        read = time.process_time()
        features = history_of(history, rows, records.with_vocabulary(rows))
        times.append([read - start, time.process_time() - read])
    cache = (options.cache or folder).resolve()
    python = environment("fastdfs", ["fastdfs~=1.2.0", "setuptools<80"], cache) / "python"
    script, out = Path(__file__).resolve().with_name("peer_features.py"), folder / "peer.json"
    once([python, script, source, answers["examples"], RUNS, out])
    sides = {
        "ours": {"times": times, "features": features.width},
        "fastdfs": json.loads(out.read_text(encoding="utf-8")),
    }
    ours, theirs = medians = [np.median(side["times"], axis=0) for side in sides.values()]
    for (name, side), (read, build) in zip(sides.items(), medians, strict=True):
        print(f"{name}: {read:.3f} s to read, {build:.3f} s to build {side['features']} features")
    print(Ratio("building features", ours[1] / theirs[1], 0.2))
    print(Ratio("reading and building", ours.sum() / theirs.sum(), 0.2))


def shop(folder: Path, events: int, ending: str) -> Path:
    """Two years of orders, 20 for each customer on average, and a moment for each customer."""
    rng, count = np.random.default_rng(0), events // 20
    names = "C" + pl.Series(rng.permutation(count)).cast(pl.String).str.zfill(8)
    pace, channels = rng.gamma(2, size=count), pl.Series(["web", "app", "shop", "phone"])

    def times(days: np.ndarray) -> np.ndarray:
        return np.datetime64("2022-01-01", "us") + (days * 86_400).astype("timedelta64[s]")

    orders = {
        "customer_id": names.gather(rng.choice(count, events, p=pace / pace.sum())),
        "ordered": times(np.sort(rng.random(events)) * 730),
        "amount": rng.lognormal(3, 0.5, events).round(2),
        "items": 1 + rng.poisson(2, events),
        "channel": channels.gather(rng.integers(4, size=events)),
    }
    examples = {
        "customer_id": names,
        "moment": times(365 + 360 * rng.random(count)),
        "left": 1 * (rng.random(count) < np.exp(-pace)),
    }
    folder.mkdir()
    for name, columns in {"orders": orders, "examples": examples}.items():
        rows, path = pl.DataFrame(columns), folder / f"{name}.{ending}"
        if ending == "csv":
            rows.write_csv(path, datetime_format="%Y-%m-%d %H:%M:%S")
        else:
            rows.write_parquet(path)
    return folder


def timed(label: str, command: list, folder: Path) -> float:
    cost = once(command, folder)
    print(f"{label:44}{cost}", flush=True)
    return cost.cpu


def built(root: Path, label: str, data: Path, **answers: object) -> float:
    """The CPU time from the raw files to the learning table."""
    flags = [f"--set={key}={value}" for key, value in (answers | {"name": "p"}).items()]
    cpu = timed(f"{label}: new", [*ADVISOR, "new", root, "--data", data, *flags], root.parent)
    cpu += timed(f"{label}: table", [sys.executable, "-m", "p", "table", "-o", "t.parquet"], root)
    table = pl.scan_parquet(root / "t.parquet")
    print(f"  {table.select(pl.len()).collect().item():,} x {len(table.collect_schema())}")
    return cpu


def large(folder: Path, options: argparse.Namespace) -> None:
    listed = {"examples": "examples", "at": "moment", "target": "left", "latency": "live"}
    for ending in ("parquet", "csv"):
        cpu = []
        for events in (options.events // 10, options.events):
            data = shop(folder / f"{ending}{events}", events, ending)
            root, label = folder / f"from_{data.name}", f"{events:,} events, {ending}"
            cpu.append(built(root, label, data, **listed))
        print(Ratio(f"ten times the events, {ending}", cpu[1] / cpu[0], 12))

    # The model only has to be there, so it learns from a sample.
    spec = (root / "spec.yaml").read_text(encoding="utf-8")
    (root / "spec.yaml").write_text(
        spec.replace("\nsetup:\n", "\nsetup:\n  max_rows: 20000\n"), "utf-8"
    )
    timed("train on 20,000 examples", [sys.executable, "-m", "p", "train"], root)
    at = ["predict", data, "--at", "2023-12-01", "-o", "scores.parquet"]
    timed("predict --at", [sys.executable, "-m", "p", *at], root)
    print(f"  {len(pl.read_parquet(root / 'scores.parquet')):,} rows")
    requests(root)


def log(folder: Path, options: argparse.Namespace) -> None:
    """The same orders alone, from which the examples and their labels are made too."""
    data = shop(folder / "shop", options.events, "csv") / "orders.csv"
    built(folder / "log", f"{options.events:,} events", data, **CHURN, snapshot_days=365)


def requests(root: Path) -> None:
    """One customer at a time, to the project's own server in another process."""
    command = [sys.executable, "-m", "p", "serve", "--port", "0"]
    server = subprocess.Popen(
        command, cwd=root, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    )
    try:
        client, times = http.client.HTTPConnection(server.stdout.readline().split("/")[2]), []
        for who in range(REQUESTS + 1):
            start, row = time.perf_counter(), {"customer_id": f"C{who:08}", "moment": "2023-12-01"}
            client.request("POST", "/predict", json.dumps(row).encode())
            assert "score" in json.loads(client.getresponse().read())
            times.append(time.perf_counter() - start)
    finally:
        server.terminate()
        server.wait()
    print(f"serve: {times[0]:.1f} s for the first request, then {np.median(times[1:]):.4f} s each")


if __name__ == "__main__":
    cases = {case.__name__: case for case in (formula1, cdnow, eicu, fastdfs, large, log)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=lambda text: Path(text).resolve())
    parser.add_argument("--only", choices=cases, action="append")
    parser.add_argument("--cdnow", type=Path)
    parser.add_argument("--events", type=int, default=20_000_000)
    parser.add_argument("--cache", type=Path, help="a folder in which to keep fastdfs")
    options = parser.parse_args()
    for name in options.only or cases:
        print(f"\n{name}", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            cases[name](Path(scratch), options)
