"""Test error and CPU time of a generated project's `train`, beside AutoGluon and FLAML."""

import json
import tempfile
from argparse import Namespace
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import numpy as np
import pandas as pd
from measure import ADVISOR, Ratio, declared, environment, once, peer_fit
from real_tables import FINAL, TUNING, Table
from sklearn.metrics import log_loss, roc_auc_score, root_mean_squared_error

FLAML_SECONDS = 60


def error(task: str, truth: pd.Series, predicted: Any) -> float:
    """1 - AUC, log loss or RMSE. Chances have a column for each class, in sorted order."""
    predicted = np.asarray(predicted)
    if task == "regression":
        return root_mean_squared_error(truth, predicted)
    codes = pd.factorize(truth, sort=True)[0]
    if task == "binary":
        return 1 - roc_auc_score(codes, predicted[:, 1])
    return log_loss(codes, predicted / predicted.sum(axis=1, keepdims=True))


def answers(table: Table, truth: pd.Series) -> list[str]:
    """The target; and the output, where a few numbers could be classes or a quantity."""
    given = ["name=p", f"target={table.target}"]
    numeric = pd.to_numeric(truth, errors="coerce").notna()
    if numeric.any() and not numeric.all():  # `new` refuses 9, 10 and "other" until told this
        given.append(f"categories={table.target}")
    if numeric.any() and 2 < truth.nunique() <= 20:
        given.append("output=number" if table.task == "regression" else "output=category")
    return [f"--set={answer}" for answer in given]


def ours(table: Table, folder: Path, truth: pd.Series, cache: Path) -> dict[str, Any]:
    """Generate a project, time its whole `train` command, and predict the test rows."""
    with tempfile.TemporaryDirectory() as name:
        project = Path(name, "p")
        once([*ADVISOR, "new", project, "--data", folder / "train.csv", *answers(table, truth)])
        python = environment(*declared(project), cache) / "python"
        run = [python, "-m", "p"]
        cpu = once([*run, "train"], project).cpu
        once([*run, "predict", folder / "test.csv", "-o", project / "out.csv"], project)
        out = pd.read_csv(project / "out.csv")
        results = json.loads((project / "reports/results.json").read_text(encoding="utf-8"))
    classes = [str(value) for value in sorted(truth.unique())]
    if table.task == "regression":
        predicted = out["prediction"]
    elif table.task == "binary":
        yes = results["facts"]["positive"]
        predicted = np.column_stack([out.score if c == yes else 1 - out.score for c in classes])
    else:
        predicted = out[[f"p_{name}" for name in classes]]
    result = {"cpu": cpu, "results": results, "predicted": np.asarray(predicted).tolist()}
    (folder / "ours.json").write_text(json.dumps(result), encoding="utf-8")
    return result


def compare(options: Namespace) -> list[Ratio]:
    peers = ["autogluon"] if options.tuning else ["autogluon", "flaml"]
    names = " | ".join(["ours", *peers])
    print(f"| Table | Rows | Task | Ships | Error: {names} | Ours / best | CPU: {names} |")
    errors, seconds = [], []
    for table in TUNING if options.tuning else FINAL:
        folder = options.cache / ("tuning" if options.tuning else "final") / table.name
        table.write(folder)
        truth = pd.read_csv(folder / "truth.csv")[table.target]
        job = [table.target, table.task, FLAML_SECONDS]
        runs = [ours(table, folder, truth, options.cache)]
        runs += [peer_fit(peer, folder, job, options) for peer in peers]
        errors.append([error(table.task, truth, run["predicted"]) for run in runs])
        seconds.append([run["cpu"] for run in runs])
        facts = runs[0]["results"]["facts"]
        cells = [table.name, f"{facts['rows_read'] + len(truth):,}", table.task, facts["shipped"]]
        cells += [f"{value:.4g}" if value < 1_000 else f"{value:,.0f}" for value in errors[-1]]
        cells += [f"{errors[-1][0] / min(errors[-1][1:]):.3f}", *(f"{s:.1f}" for s in seconds[-1])]
        print("|", " | ".join(cells), "|", flush=True)
    return _ratios(np.array(errors), np.array(seconds), peers)


def _ratios(errors: np.ndarray, seconds: np.ndarray, peers: list[str]) -> list[Ratio]:
    """Each array has a row for each table; ours is the first column, and AutoGluon the second."""
    against = dict(zip(peers, errors[:, 0] / errors[:, 1:].T, strict=True))
    against["whichever is better on each table"] = worst = np.max(list(against.values()), axis=0)
    cpu, total = seconds[:, 0] / seconds[:, 1], seconds.sum(axis=0)
    return [
        *(
            Ratio(f"train: geometric mean error, over {name}", geometric_mean(ratios), 0.98)
            for name, ratios in against.items()
        ),
        Ratio("train: error on our worst table, over the better peer's", worst.max(), 1.1),
        Ratio("train: geometric mean CPU time, over autogluon", geometric_mean(cpu), 0.5),
        Ratio("train: total CPU time, over autogluon", total[0] / total[1], 0.5),
    ]
