"""Time `advisor inspect` on long and wide tables, beside skrub's TableReport."""

import tempfile
from argparse import Namespace
from pathlib import Path

import numpy as np
import polars as pl
from measure import ADVISOR, Ratio, in_turns, peer

SKRUB = (
    "import sys, pandas, skrub; skrub.TableReport(pandas.read_csv(sys.argv[1]), verbose=0).html()"
)


def write_tables(folder: Path) -> None:
    """Twenty mixed columns with a repeating patient, at two lengths; and 5,000 columns."""
    rng, rows = np.random.default_rng(0), 1_000_000
    with (folder / "1M.csv").open("wb") as short, (folder / "10M.csv").open("wb") as long:
        for part in range(10):
            who = rng.integers(rows // 4, size=rows)
            table = pl.DataFrame(
                {f"x{n}": rng.normal(size=rows).round(3) for n in range(8)}
                | {f"own{n}": rng.normal(size=rows)[who].round(2) for n in range(2)}
                | {f"n{n}": rng.integers(10**n, size=rows) for n in range(1, 4)}
                | {f"c{n}": rng.choice(["north", "south", "east", "west"], rows) for n in range(4)}
                | {
                    "k": who + part * rows,
                    "day": np.datetime64("2020-01-01") + rng.integers(900, size=rows),
                }
            ).with_columns(y=(pl.col("x0") + rng.normal(size=rows) > 1).cast(int))
            for file in [long] if part else [short, long]:
                table.write_csv(file, include_header=not part)
    wide = pl.DataFrame(rng.normal(size=(1_000, 5_000)).round(3))
    wide.with_columns(y=pl.col("column_0") + rng.normal(size=1_000) > 0).write_csv(
        folder / "wide.csv"
    )


def compare(options: Namespace) -> list[Ratio]:
    with tempfile.TemporaryDirectory() as name:
        write_tables(Path(name))
        ours = {
            f"inspect {size}": [*ADVISOR, "inspect", f"{name}/{size}.csv", "--set", "target=y"]
            for size in ("1M", "10M", "wide")
        }
        theirs = [peer("skrub", options.cache) / "python", "-c", SKRUB, f"{name}/1M.csv"]
        costs = in_turns(ours | {"TableReport 1M": theirs}, runs=3)
    ratio = costs["inspect 1M"].cpu / costs["TableReport 1M"].cpu
    return [Ratio("inspect: CPU time, over TableReport's", ratio, 0.5)]
