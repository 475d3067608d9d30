"""Learning from unlabelled rows with networks: `python benchmarks/pretraining.py DATA PART...`.

DATA holds `cora`, `odds_cardio` and `sms_spam`, and for the part `watch`, the file
`watch_dataset.npy` from the seglearn package (David Burns; BSD licence).
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import polars as pl
from PIL import Image
from projects import Trained
from sklearn.datasets import load_digits
from sklearn.linear_model import LogisticRegression

EMBEDDINGS = {"goal": "discover", "structure": "embeddings", "target": "label"}
SHARE = 0.05  # of the labels are kept


def hidden(table: pl.DataFrame, seed: int) -> pl.DataFrame:
    """Keep a random few of the labels."""
    shown = np.random.default_rng(seed).permutation(len(table)) < SHARE * len(table)
    return table.with_columns(label=pl.when(pl.Series(shown)).then("label"))


def trained(work: Path, name: str, table: pl.DataFrame, **answers: object) -> Trained:
    """Train with the default settings, and print each candidate."""
    table.write_csv(work / f"{name}.csv")
    start = time.process_time()
    project = Trained(work / name, work / f"{name}.csv", **answers)
    results, seconds = project.results, time.process_time() - start
    headline, metrics = results["headline"], results["metrics"]
    candidates = {
        candidate: round(s[headline]["value"], 3) for candidate, s in results["baselines"].items()
    }
    print(f"{name}: {headline} {metrics[headline]['value']:.3f}, {candidates}, {seconds:.0f} s CPU")
    for key in (key for key in metrics if key.startswith(("gain", "error_cut", "pretext"))):
        print("  {}: {value:.3f} ({low:.3f} to {high:.3f})".format(key, **metrics[key]))
    failed = [check["id"] for check in results["checks"] if check["status"] == "fail"]
    print(f"  ships: {results['facts'].get('shipped')}; failed: {failed}", flush=True)
    return project


def digit_files(work: Path) -> pl.DataFrame:
    """scikit-learn's digits as PNG files."""
    digits = load_digits()
    for at, pixels in enumerate(digits.images):
        Image.fromarray(np.uint8(pixels * 255 / 16)).save(work / f"{at}.png")
    paths = [f"{at}.png" for at in range(len(digits.target))]
    return pl.DataFrame({"image": paths, "label": [f"d{digit}" for digit in digits.target]})


def digits(_: Path, work: Path) -> None:
    """The project's own verdict, then a probe of the export on the labels that were hidden."""
    table, pixels = digit_files(work), load_digits().data
    for seed in range(3):
        some = hidden(table, seed)
        project = trained(work, f"digits{seed}", some, **EMBEDDINGS, data_kind="image")
        exported = project.predict(work / f"digits{seed}.csv").select("^embedding_.*$").to_numpy()
        known, y = some["label"].is_not_null().to_numpy(), table["label"].to_numpy()
        for name, x in {"64 pixels": pixels / pixels.std(), "export": exported}.items():
            probe = LogisticRegression(max_iter=1_000).fit(x[known], y[known])
            print(f"  hidden labels, from the {name}: {probe.score(x[~known], y[~known]):.3f}")


def watch(data: Path, work: Path) -> None:
    """Seven shoulder exercises by ten people, in windows of 128 readings."""
    found = np.load(data / "watch_dataset.npy", allow_pickle=True).item()
    names = [f"{channel}_{step}" for channel in found["X_labels"] for step in range(128)]
    rows = [
        [f"p{subject}", found["y_labels"][label], *x[start : start + 128].T.ravel()]
        for x, label, subject in zip(found["X"], found["y"], found["subject"], strict=True)
        for start in range(0, len(x) - 127, 128)
    ]
    table = pl.DataFrame(rows, ["subject", "label", *names], orient="row")
    trained(work, "watch", hidden(table, 0), **EMBEDDINGS, data_kind="signal", group="subject")


def cora(data: Path, work: Path) -> None:
    """Papers that cite each other."""
    table = hidden(pl.read_csv(data / "cora/nodes.csv").drop("split"), 0)
    trained(work, "cora", table, **EMBEDDINGS, data_kind="graph", edges=data / "cora/edges.csv")


def sms(data: Path, work: Path) -> None:
    """Text messages, from a pretrained encoder."""
    table = hidden(pl.read_csv(next((data / "sms_spam").glob("*.csv"))), 0)
    trained(work, "sms", table, **EMBEDDINGS, data_kind="text")


def consistency(data: Path, work: Path) -> None:
    """The papers again, to predict."""
    table = hidden(pl.read_csv(data / "cora/nodes.csv").drop("split"), 0)
    answers = {"target": "label", "output": "category", "data_kind": "graph"}
    trained(work, "consistency", table, **answers, edges=data / "cora/edges.csv")


def cardio(data: Path, work: Path) -> None:
    """Foetal heart traces, of which the pathological ones are the anomalies."""
    table = pl.read_csv(next((data / "odds_cardio").glob("*.csv")))
    answers = {"goal": "discover", "structure": "anomalies", "network": "autoencoder"}
    trained(work, "cardio", table, **answers, target="is_anomaly")


PARTS = {part.__name__: part for part in (digits, watch, cora, sms, consistency, cardio)}

if __name__ == "__main__":
    for name in sys.argv[2:] or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            PARTS[name](Path(sys.argv[1]).resolve(), Path(folder))
