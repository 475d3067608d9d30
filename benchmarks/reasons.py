"""The figures in docs/reasons.md, on made-up tables: python benchmarks/reasons.py [PART]...

The parts are `cost`, `network`, `train`, `agreement` and `slices`.
"""

import os
import sys
import tempfile
from pathlib import Path

import lightgbm
import numpy as np
import polars as pl
import yaml
from measure import once
from production import made_up
from projects import made

from advisor_runtime.explanation import tree_paths
from advisor_runtime.explanation.error_slices import find_slices

RUNS = int(os.environ.get("RUNS", 3))
COMMAND = [sys.executable, "-m", "p"]
OWN = """from sklearn.decomposition import PCA
from sklearn.ensemble import RandomForestClassifier
from sklearn.pipeline import make_pipeline

from advisor_runtime.models.linear import Screening

usual = candidates


def candidates(seed):
    return [
        *usual(seed),
        Candidate("forest", ExtraTrees()),
        Candidate("selected", make_pipeline(Screening(classes=True), LogisticRidge())),
        Candidate("own_forest", RandomForestClassifier(min_samples_leaf=5)),
        Candidate("own_pipeline", make_pipeline(PCA(10), LogisticRidge())),
    ]
"""
MODELS = "linear curves selected trees forest blend own_forest own_pipeline"


def project(folder: Path, rows: int, **answers: str) -> Path:
    """A binary project on 20 columns."""
    made_up(rows, 20, 0).drop("person").write_csv(folder / "data.csv")
    made(folder / "project", folder / "data.csv", target="y", time="none", keep="d0", **answers)
    return folder / "project"


def least(commands: list[list[object]], root: Path) -> list[float]:
    """The least CPU seconds of each command, taken in turns."""
    rounds = [[once([*COMMAND, *each], root).cpu for each in commands] for _ in range(RUNS)]
    return np.min(rounds, axis=0).tolist()


def cost(folder: Path) -> None:
    """`predict` on 100,000 rows, with and without reasons, for each model in turn."""
    root = project(folder, 10_000)
    made_up(100_000, 20, 1).drop("person", "y").write_csv(folder / "new.csv")
    with (root / "p/models.py").open("a") as file:
        file.write(OWN)
    for name in os.environ.get("MODELS", MODELS).split():
        timed(root, name, [name])


def network(folder: Path) -> None:
    """The same for a multilayer perceptron, which is made to ship."""
    root = project(folder, 3_000, network="mlp")
    text = (root / "p/train.py").read_text()
    (root / "p/train.py").write_text(
        text.replace("challengers)", "challengers, lambda f, *_: f[-1])")
    )
    made_up(100_000, 20, 1).drop("person", "y").write_csv(folder / "new.csv")
    timed(root, "mlp", ["linear"])


def timed(root: Path, name: str, models: list[str]) -> None:
    """Train some of the candidates, then time both commands."""
    spec = yaml.safe_load((root / "spec.yaml").read_text())
    spec["setup"] |= {"models": models, "split": {"validation": "holdout"}}
    (root / "spec.yaml").write_text(yaml.safe_dump(spec))
    once([*COMMAND, "train"], root)
    plain = ["predict", root.parent / "new.csv", "-o", root.parent / "out.csv"]
    without, reasons = least([plain, [*plain, "--reasons"]], root)
    print(f"{name:14}{without:6.2f} s {reasons:6.2f} s {reasons / without:5.2f}", flush=True)


def train(folder: Path) -> None:
    """`train` with and without the two sections."""
    for rows in (500, 5_000):
        (place := folder / str(rows)).mkdir()
        root = project(place, rows)
        full = (path := root / "p/evaluation.py").read_text().splitlines(True)
        bare = [line for line in full if "main_effects" not in line and "error_slices" not in line]
        rounds = []
        for lines in [bare, full] * RUNS:
            path.write_text("".join(lines))
            rounds.append(once([*COMMAND, "train"], root).cpu)
        without, both = min(rounds[::2]), min(rounds[1::2])
        print(f"{rows:6} rows {without:6.2f} s {both:6.2f} s {both / without - 1:+.1%}", flush=True)


def agreement(_: Path) -> None:
    """Path attribution against exact TreeSHAP."""
    from time import process_time

    table = made_up(12_000, 20, 0)
    x, y = table.select("^x.*$").to_numpy(), table["y"].to_numpy()
    params = {"objective": "binary", "num_leaves": 24, "verbosity": -1, "num_threads": 1}
    booster = lightgbm.train(params, lightgbm.Dataset(x[2_000:], y[2_000:]), 100)
    ours = tree_paths.of_lightgbm(booster, np.arange(x.shape[1]), x.shape[1])(x[:2_000])[:, :, 0]
    start = process_time()
    booster.predict(x[:2_000], num_threads=1)
    between = process_time()
    exact = booster.predict(x[:2_000], pred_contrib=True, num_threads=1)[:, :-1]
    print(f"TreeSHAP takes {(process_time() - between) / (between - start):.0f} times a prediction")
    print(f"Same first reason: {np.mean(np.abs(ours).argmax(1) == np.abs(exact).argmax(1)):.0%}")
    print(f"Correlation: {np.corrcoef(ours.ravel(), exact.ravel())[0, 1]:.3f}")


def slices(_: Path) -> None:
    """How often a slice is shown, where a quarter of the rows have some times the squared error."""
    for rows, each, ratio in [
        (300, 1, 1),
        (2_000, 1, 1),
        (2_000, 10, 1),
        (300, 1, 3),
        (2_000, 1, 2),
    ]:
        shown = 0
        for seed in range(200):
            rng, unit = np.random.default_rng(seed), np.arange(rows) // each
            table = pl.DataFrame(rng.normal(size=(rows, 10))[unit])
            planted = table["column_0"].to_numpy() > 0.674
            losses = rng.normal(size=rows)[unit] ** 2 * np.where(planted, ratio, 1)
            shown += bool(find_slices(table, losses, [unit], np.ones(rows)))
        print(f"{rows:6} rows, {each:2} to a unit, ratio {ratio}: {shown} of 200", flush=True)


if __name__ == "__main__":
    parts = {each.__name__: each for each in (cost, network, train, agreement, slices)}
    for part in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[part](Path(scratch))
