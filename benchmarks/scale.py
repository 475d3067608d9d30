"""Time and peak memory on large made-up tables: `python benchmarks/scale.py FOLDER --only CASE`.

FOLDER needs about 8 GB free, and is left as it was found.
"""

import argparse
import gzip
import json
import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np
import polars as pl
from measure import ADVISOR, Cost, once

CHUNK = 100_000  # a child's peak memory is never reported as less than this process's


def readings(rng: np.random.Generator) -> pl.DataFrame:
    """Eight sensors that move together, with one row in a thousand far off."""
    x = rng.normal(size=(CHUNK, 1)) + 0.5 * rng.normal(size=(CHUNK, 8))
    x[::1_000] += rng.choice([-4, 4], x[::1_000].shape)
    return pl.DataFrame(x.round(3), [f"sensor{at}" for at in range(8)])


def users(rng: np.random.Generator) -> pl.DataFrame:
    """Ten habits of people in five groups."""
    centres = 3 * np.random.default_rng(0).normal(size=(5, 10))
    x = centres[rng.integers(5, size=CHUNK)] + rng.normal(size=(CHUNK, 10))
    return pl.DataFrame(x.round(3), [f"habit{at}" for at in range(10)])


def outcomes(rng: np.random.Generator) -> pl.DataFrame:
    """Sixteen numbers, three categories, and a yes or no that no straight line explains."""
    x, kinds = rng.normal(size=(16, CHUNK)), rng.integers(6, size=(3, CHUNK))
    odds = x[0] + x[1] * x[2] + np.sin(2 * x[3]) + (kinds[0] < 2) * x[4] - 1
    words = pl.Series(["north", "south", "east", "west", "centre", "abroad"])
    return pl.DataFrame(x.T.round(3), [f"x{at}" for at in range(16)]).with_columns(
        *(words.gather(codes).alias(f"region{at}") for at, codes in enumerate(kinds)),
        y=pl.Series(odds + rng.logistic(size=CHUNK) > 0).cast(pl.Int8),
    )


def write(path: Path, make, rows: int) -> Path:
    """Write a table in the format that the name shows; no ending means Parquet parts."""
    chunks = (make(np.random.default_rng(at + 1)) for at in range(rows // CHUNK))
    if not path.suffix:
        path.mkdir()
        for at, chunk in enumerate(chunks):
            chunk.write_parquet(path / f"part-{at}.parquet")
        return path
    with gzip.open(path, "wb", 1) if path.suffix == ".gz" else path.open("wb") as file:
        for at, chunk in enumerate(chunks):
            csv = ".csv" in path.suffixes
            file.write(
                (chunk.write_csv(include_header=not at) if csv else chunk.write_ndjson()).encode()
            )
    return path


def timed(label: str, command: list, folder: Path) -> Cost:
    cost = once(command, folder)
    print(f"{label:34}{cost}", flush=True)
    return cost


def run(folder: Path, label: str, *arguments: object) -> Cost:
    return timed(label, [sys.executable, "-m", "big", *arguments], folder / "big")


def trained(folder: Path, data: Path, *answers: str) -> None:
    flags = [f"--set={answer}" for answer in answers]
    timed("advisor new", [*ADVISOR, "new", "big", "--data", data, *flags], folder)
    run(folder, "train", "train")
    results = json.loads((folder / "big/reports/results.json").read_text(encoding="utf-8"))
    print(*results["verdict"], sep="\n", flush=True)


def anomalies(folder: Path) -> None:
    data = write(folder / "readings.csv", readings, 50_000_000)
    trained(folder, data, "goal=discover", "structure=anomalies")
    run(folder, "predict", "predict", data, "-o", out := folder / "out.csv")
    planted = pl.int_range(pl.len()) % 1_000 == 0
    flags = pl.scan_csv(out).select("prediction").collect()
    print(flags.group_by(planted=planted).agg(rows=pl.len(), flagged=pl.mean("prediction")))


def clusters(folder: Path) -> None:
    data = write(folder / "users.csv", users, 2_000_000)
    trained(folder, data, "goal=discover", "structure=groups")
    run(folder, "predict", "predict", data, "-o", folder / "out.csv")


def labelled(folder: Path) -> None:
    trained(folder, write(folder / "outcomes.csv", outcomes, 10_000_000), "target=y")


def memory(folder: Path) -> None:
    trained(folder, write(folder / "few.csv", users, CHUNK), "goal=discover", "structure=groups")
    for ending, out in [(".csv",) * 2, (".csv.gz", ".csv"), (".jsonl", ".csv"), ("", ".parquet")]:
        peaks = []
        for rows in (100_000, 1_000_000, *[10_000_000] * (ending in (".csv", ""))):
            data = write(folder / f"users{rows}{ending}", users, rows)
            label = f"{rows:,} rows, {ending or 'parts'} to {out}"
            peaks.append(run(folder, label, "predict", data, "-o", folder / f"out{out}").megabytes)
            (shutil.rmtree if data.is_dir() else Path.unlink)(data)
        print("Growth for ten times the rows:", np.exp(np.diff(np.log(peaks))).round(2))


if __name__ == "__main__":
    cases = {case.__name__: case for case in (anomalies, clusters, labelled, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", choices=cases, action="append")
    options = parser.parse_args()
    for name in options.only or cases:
        print(f"\n{name}", flush=True)
        with tempfile.TemporaryDirectory(dir=options.folder.resolve()) as scratch:
            cases[name](Path(scratch))
