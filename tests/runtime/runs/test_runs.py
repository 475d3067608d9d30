"""Runs are kept, compared in pairs, restored by name, and logged elsewhere only on request."""

import io
import subprocess

import numpy as np
import polars as pl
import pytest

from advisor_runtime.project.archive import PREDICTIONS, runs_of
from helpers import Generated, write

pytestmark = pytest.mark.slow


def rows(count=700, seed=0):
    rng = np.random.default_rng(seed)
    a, b, c = rng.normal(size=(3, count)).round(2)
    y = rng.random(count) < 1 / (1 + np.exp(-0.7 * a - 1.5 * b * c))
    return pl.DataFrame({"a": a, "b": b, "c": c, "y": 1 * y})


def quick(**answers):
    return Generated.new(rows(), target="y", **answers).edit_setup(models=["linear"])


def test_compare_finds_a_planted_gain_names_the_change_and_rollback_names_a_run():
    for command in (
        "init -q",
        "-c user.name=a -c user.email=a@example.org commit -q --allow-empty -m a",
    ):
        subprocess.run(["git", *command.split()], check=True)
    project = quick()
    old, scores = project.train()["metrics"]["roc_auc"]["value"], project.predict(rows(20))
    new = project.add_feature('bc=pl.col("b") * pl.col("c")').train()["metrics"]["roc_auc"]["value"]
    found = project.run("compare", "--json").json
    assert found["paired"]
    assert found["difference"]["value"] == pytest.approx(new - old)
    assert found["difference"]["low"] > 0.05
    assert "added bc" in found["changes"][0]
    assert "bc=pl.col" in (project.root / "reports/compare.html").read_text(encoding="utf-8")
    assert project.run("compare", 2, 1, "--json").json["difference"]["high"] < 0
    held_out = pl.read_parquet(io.BytesIO(runs_of(project.project())[0].read(PREDICTIONS)))
    assert held_out["truth"].to_list() == rows()["y"].to_list()

    project.train()
    assert "not clearly different" in project.run("compare").said
    project.run("rollback", 1)
    assert project.predict(rows(20)).equals(scores)
    listed = project.run("runs", "--json").json
    assert [(run["id"], run["in_use"]) for run in listed] == [(1, True), (2, False), (3, False)]
    assert len(listed[0]["git"]) == 40
    assert "kept: 3, 2 and 1" in project.run("rollback", 9, code=2).said


def test_other_rows_are_not_paired_and_one_run_is_not_enough():
    project = quick()
    project.train()
    assert "takes two runs" in project.run("compare", code=2).said
    write("data.csv", rows(seed=1))
    project.train()
    found = project.run("compare", "--json").json
    assert (found["paired"], found["changes"][0]) == (False, "What changed: the data.")
    assert "cannot say which is better" in found["verdict"][0]
    assert "different rows" in found["verdict"][1]
    assert found["difference"]["low"] < 0 < found["difference"]["high"]


def test_old_runs_go_to_fit_the_budget_and_their_tries_still_count(monkeypatch):
    monkeypatch.setattr("advisor_runtime.runs.history.MANY_TRIES", 3)
    project = quick()
    for cost in (1, 2, 3):
        project.edit_setup(cost_miss=cost, limits={"runs_mb": 0.001}).train()
    assert [run["id"] for run in project.run("runs", "--json").json] == [2, 3]
    assert "3 setups have now been tried" in project.run("compare").said


def test_mlflow_is_used_only_when_asked_for(monkeypatch):
    from mlflow import MlflowClient

    monkeypatch.delenv("MLFLOW_TRACKING_URI", raising=False)
    assert (
        "mlflow"
        not in (Generated.new(rows(), "plain", target="y").root / "pyproject.toml").read_text()
    )
    project = quick(tracking="mlflow")
    auc = project.train()["metrics"]["roc_auc"]
    client = MlflowClient(f"sqlite:///{project.root / 'models/mlflow/mlflow.db'}")
    (logged,) = client.search_runs(
        [client.get_experiment_by_name(project.spec["package"]).experiment_id]
    )
    assert (logged.data.metrics["roc_auc"], logged.data.metrics["roc_auc_low"]) == (
        auc["value"],
        auc["low"],
    )
    assert "report.html" in [each.path for each in client.list_artifacts(logged.info.run_id)]
