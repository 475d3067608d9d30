"""A table with a count beside each combination gives what its cases would, one to a row."""

import numpy as np
import polars as pl
import pytest

from helpers import Generated, advisor, write

COUNTS = {"weight": "n", "weight_kind": "counts"}


def patients(rows=4_000, seed=0):
    rng = np.random.default_rng(seed)
    stage, drug = rng.integers(1, 5, rows), rng.choice(["old", "new"], rows)
    died = rng.random(rows) < 0.08 * stage - 0.05 * (drug == "new")
    blood = rng.choice(["A", "B", "O"], rows)
    return pl.DataFrame({"stage": stage, "drug": drug, "blood": blood, "y": 1 * died})


def rolled_up(table):
    return table.group_by(table.columns).len("n").sort(table.columns)


def test_the_shape_is_asked_about_whatever_the_column_is_called():
    table = rolled_up(patients()).rename({"n": "x7"}).with_row_index("line")
    table = table.with_columns(share=pl.col("x7") / 4_000)
    said = advisor("new", "p", "--data", write("d.csv", table), target="y", code=2).said
    assert "Set `weight` to one of: x7 or none" in said
    assert (
        "`weight_kind`"
        in advisor("new", "p", "--data", "d.csv", target="y", weight="x7", code=2).said
    )
    assert Generated.new(table, target="y", weight="none").spec["profile"]["rows"] == len(table)


def test_a_whole_number_among_ordinary_rows_is_not_asked_about():
    table = patients(300).with_columns(weight=np.random.default_rng(1).integers(50, 100, 300))
    assert "weight" in Generated.new(table, target="y").spec["setup"]["columns"]


@pytest.mark.slow
def test_counts_give_the_risks_and_the_interval_of_the_cases():
    cases, found = patients(), []
    for folder, table, answers in (("a", cases, {}), ("b", rolled_up(cases), COUNTS)):
        project = Generated.new(table, folder, target="y", retraining="monthly", **answers)
        auc = project.edit_setup(models=["linear"]).train()["metrics"]["roc_auc"]
        risks = project.predict(cases.drop("y"))["score"]
        found.append((auc["value"], auc["high"] - auc["low"], risks.mean(), risks.max()))
    assert found[1] == pytest.approx(found[0], abs=0.01)
    assert found[1][2] == pytest.approx(cases["y"].mean(), abs=0.003)
    watched = project.run("monitor", write("new.csv", rolled_up(patients(seed=1))), "--json")
    assert watched.json["rows"] == 4_000


def test_a_trial_from_counts_is_the_trial_from_its_cases():
    design = {"goal": "measure_effect", "assignment": "random", "target": "y", "treatment": "drug"}
    cases = Generated.new(patients(), "a", **design).train()
    counted = Generated.new(rolled_up(patients()), "b", **design, **COUNTS).train()
    assert counted["metrics"]["effect"] == pytest.approx(cases["metrics"]["effect"])


def test_train_asks_when_the_file_becomes_rolled_up_and_takes_the_answer():
    project = Generated.new(rolled_up(patients()), target="y", weight="none")
    project.edit_setup(weight=None, models=["linear"])
    assert "Set `weight`" in project.run("train", code=2).said
    assert "n" not in project.edit_setup(**COUNTS).train()["features"]


def test_a_population_is_sampled_in_proportion():
    table = rolled_up(patients()).with_columns(pl.col("n").cast(pl.Int64) * 10**6)
    profile = Generated.new(table, target="y", **COUNTS).spec["profile"]
    assert 980_000 < profile["rows"] <= 1_000_000


@pytest.mark.parametrize(
    ("cell", "kind", "says"),
    [
        ("-3", "counts", "in these rows: 5"),
        ("2.5", "counts", "in these rows: 5"),
        (None, "counts", "in these rows: 5"),
        ("-3", "sampling", "must hold a weight, from 0 up"),
    ],
)
def test_what_is_no_count_is_refused(cell, kind, says):
    table = rolled_up(patients())
    file = write("d.csv", table.with_columns(table["n"].cast(pl.String).scatter(3, cell)))
    answers = COUNTS | {"weight_kind": kind, "target": "y"}
    assert says in advisor("new", "p", "--data", file, code=2, **answers).said
