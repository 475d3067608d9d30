"""What data cannot show is asked: whether the columns behind a score are known in time."""

import numpy as np
import polars as pl
import pytest
from sklearn.datasets import load_iris

from helpers import Generated, advisor, write

pytestmark = pytest.mark.slow


def calls(length=1.5, balance=0.0):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(6, 900))
    sold = rng.random(900) < 1 / (1 + np.exp(-length * x[0] - balance * x[1] - 0.2 * x[2]))
    names = ["seconds", "balance", "age", "a", "b", "c"]
    return pl.DataFrame(x.T.round(3), names).with_columns(y=sold)


def trained(table, **answers):
    project = Generated.new(table, target="y", **answers).edit_setup(models=["linear"])
    return project, project.train()


def test_a_release_waits_for_each_carrier_and_asks_again_when_one_joins():
    project, results = trained(calls(), keep="seconds")
    assert results["facts"]["carried_by"] == ["seconds"]
    assert results["baselines"]["without_carriers"]["roc_auc"]["value"] < 0.6
    assert "leans most on seconds" in project.report
    assert project.checks()["known-in-time"]["owed"]
    advisor("update", project.root, known_in_time="seconds")
    checks = project.checks()
    assert checks["known-in-time"]["status"] == checks["results-current"]["status"] == "pass"
    write("data.csv", calls(balance=1.5))
    project.train()
    waiting = project.run("check", "--release", "--json", code=1).json
    assert "known-in-time" in waiting["failed"]
    assert "known_in_time: [seconds, balance]" in str(waiting)


@pytest.mark.parametrize("key", ["known_in_time", "keep"])
def test_a_near_perfect_score_that_collapses_fails_until_vouched_for(key):
    table = calls().with_columns(y=pl.col("seconds") + 0.6 * pl.col("a") - 0.8 * pl.col("b") > 0)
    project, results = trained(table)
    assert results["metrics"]["roc_auc"]["value"] > 0.99
    assert project.checks(code=1)["too-good"]["status"] == "fail"
    assert "honest" not in project.report.lower()
    project.edit_setup(**{key: ["seconds", "a", "b"]}).train()
    assert project.checks()["too-good"]["status"] == "pass"


def test_a_table_that_is_simply_easy_passes():
    iris = load_iris()
    table = pl.DataFrame(iris.data).with_columns(y=pl.Series(iris.target_names[iris.target]))
    checks = {check["id"]: check["status"] for check in trained(table)[1]["checks"]}
    assert checks["too-good"] == "pass"


def test_the_careless_score_has_every_column_and_the_excluded_ones_too():
    table = calls(0).with_columns(later=pl.col("y") + pl.col("c") / 9)
    results = trained(table, exclude="later")[1]
    assert results["baselines"]["naive"]["roc_auc"]["value"] > 0.99
    assert results["metrics"]["roc_auc"]["value"] < 0.65
