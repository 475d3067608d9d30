"""Features of raw records that are built on a cluster equal those of one machine."""

from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from advisor_runtime.records import layout
from cluster_story import on_two_workers
from helpers import Generated, advisor
from shop import CHURN, saved, shop

pytestmark = pytest.mark.slow

# An owner's aggregate, which notes each worker that runs it.
AGGREGATE = """
def spread(window):
    import os

    if "DASK_TEMPORARY_DIRECTORY" in os.environ:
        with open({visited!r}, "a") as file:
            print(os.getpid(), file=file)
    return highest(window) - lowest(window)


def history("""


def on_records(folder, **answers):
    advisor("new", folder, "--data", saved(shop()), cluster="yes", **answers)
    return Generated(folder)


def test_two_workers_build_the_same_features_and_learn_from_every_example():
    made = on_records("owned", **CHURN).edit_setup(models=["trees"], max_rows=1_000)
    made.edit("features.py", "def history(", AGGREGATE.format(visited=str(Path.cwd() / "visited")))
    made.edit("features.py", "last: [EVER],", "last: [EVER], spread: [EVER],")
    told = on_two_workers("records")

    commands = [told[command] for command in ("train", "table", "predict")]
    for ran in commands:
        assert (ran["code"], ran["workers"] > 0) == (0, True), ran["said"]
    # The scheduler may give all of one command's few parts to the same worker.
    assert max(ran["workers"] for ran in commands) == 2
    for name in ("table-{}.parquet", "{}.parquet"):
        here, there = (pl.read_parquet(name.format(place)) for place in ("here", "there"))
        assert_frame_equal(there, here, check_exact=True)
    one, two = (told[name]["results"] for name in ("alone", "train"))
    assert "orders: spread amount" in two["features"]
    assert two["features"] == one["features"]
    assert two["facts"]["cluster_rows"] == one["facts"]["rows_read"] > 1_000
    assert two["metrics"]["roc_auc"]["value"] > one["metrics"]["roc_auc"]["low"]
    assert {c["id"]: c["status"] for c in two["checks"]}["point-in-time"] == "pass"


def test_the_rows_that_workers_learn_from_equal_the_learning_table(monkeypatch):
    monkeypatch.setattr(layout, "AT_ONCE", 700)
    project = on_records("project", **CHURN).project()
    data, settings = project.load(project.data_path)
    table = project.all_arranged(project.open_training(project.data_path), data)
    rows = table.reader(table.whole(), settings).typed(data.columns)
    assert_frame_equal(rows.sort(layout.ROW), data.table, check_exact=True)


def test_an_approach_with_no_trees_gets_the_flag_too():
    made = on_records("project", goal="discover", structure="groups", entity="customer_id")
    assert "No Dask scheduler" in made.run("train", "--scheduler", "nowhere", code=2).said
    assert "table -o FILE --scheduler" in (made.root / "README.md").read_text(encoding="utf-8")
