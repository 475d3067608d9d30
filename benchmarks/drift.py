"""Whether the interval of a time split holds the score that the shipped model then earns.

python benchmarks/drift.py [--seeds 20] [--rows 4000]
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import polars as pl
from projects import Trained
from sklearn.metrics import roc_auc_score, root_mean_squared_error

KINDS = ["none", "sudden", "decay", "wander"]
DAYS, AHEAD = 1_000, 200


def make(kind: str, binary: bool, rows: int, seed: int, fresh: bool) -> pl.DataFrame:
    """Rows of the first `DAYS` days or, if `fresh`, of the `AHEAD` days that follow."""
    world, rng = np.random.default_rng(seed), np.random.default_rng([seed, int(fresh)])
    day = rng.integers(DAYS, DAYS + AHEAD, rows) if fresh else rng.integers(0, DAYS, rows)
    x = rng.normal(size=(rows, 4))
    effects = np.tile([1.2, -0.8, 0.6, 0.0], (rows, 1))
    if kind == "sudden":  # the strongest input stops working, on a day late in the data
        effects[day >= world.uniform(0.65, 0.95) * DAYS, 0] = 0
    if kind == "decay":  # every effect fades, and goes on fading
        effects *= (1.3 - day / DAYS)[:, None]
    if kind == "wander":  # every effect takes a random walk
        effects += world.normal(0, 0.02, (DAYS + AHEAD, 4)).cumsum(axis=0)[day]
    z = (x * effects).sum(axis=1) + rng.logistic(size=rows)
    days = np.datetime64("2021-01-01") + day
    return pl.DataFrame(dict(zip("abcd", x.T, strict=True))).with_columns(
        day=days, y=(z > 1).astype(int) if binary else z
    )


def trial(kind: str, binary: bool, rows: int, seed: int) -> list[float]:
    """The reported and the true headline, the interval's width, and whether it held the truth."""
    with tempfile.TemporaryDirectory() as name:
        folder, fresh = Path(name), make(kind, binary, 20_000, seed, fresh=True)
        make(kind, binary, rows, seed, fresh=False).write_csv(folder / "train.csv")
        fresh.drop("y").write_csv(folder / "test.csv")
        project = Trained(folder / "project", folder / "train.csv", target="y", time="day")
        said = project.predict(folder / "test.csv")["score" if binary else "prediction"]
    true = (roc_auc_score if binary else root_mean_squared_error)(fresh["y"], said)
    score = project.results["metrics"][project.results["headline"]]
    low, high = score["low"], score["high"]
    return [score["value"], true, high - low, low <= true <= high]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--rows", type=int, default=4_000)
    options = parser.parse_args()
    print("| Drift | Headline | Reported | True | Width | Covered |")
    for kind in KINDS:
        for binary in (True, False):
            runs = np.array([trial(kind, binary, options.rows, s) for s in range(options.seeds)])
            means = " | ".join(f"{mean:.3f}" for mean in runs[:, :3].mean(axis=0))
            headline = "AUC" if binary else "RMSE"
            print(f"| {kind} | {headline} | {means} | {runs[:, 3].sum():.0f} |", flush=True)
