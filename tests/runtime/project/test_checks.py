"""`check`: a sound project passes, and each automatic check fails when its fault is planted."""

import json
from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from advisor_runtime.model_selection import splits
from advisor_runtime.project import store
from advisor_runtime.tasks.classification.objectives import BinaryLogLoss, PlattScaling
from helpers import Generated, write
from tables import dates, plain, trapped

pytestmark = pytest.mark.slow


def quick(table=None, **answers):
    table = plain(500) if table is None else table
    return Generated.new(table, target="y", **answers).edit_setup(models=["linear"])


def failing(project):
    project.train()
    return {name for name, check in project.checks(code=1).items() if check["status"] == "fail"}


def failing_at_training(project):
    return {check["id"] for check in project.train()["checks"] if check["status"] == "fail"}


def tick_everything(project):
    for path in (project.root / "checklists").iterdir():
        write(
            path, path.read_text(encoding="utf-8").replace("- [ ]", "- [x]").replace("\n", "\r\n")
        )


def test_a_sound_project_passes_and_is_released_once_ticked():
    project = quick(subgroups="colour", latency="interactive", known_in_time="a, b, c")
    project.train()
    statuses = {
        check["status"] for check in project.checks().values() if "ticked" not in check["evidence"]
    }
    assert statuses == {"pass"}
    assert "Not ticked yet" in project.run("check", "--release", code=1).out
    tick_everything(project)
    project.run("check", "--release")


def test_on_a_fresh_clone_it_skips_with_reasons_and_cannot_be_released():
    project = quick()
    tick_everything(project)
    (project.root.parent / "data.csv").unlink()
    checks = project.checks()
    assert checks["beats-baseline"]["status"] == "skip"
    assert "the data is not here" in checks["beats-baseline"]["evidence"]
    assert checks["fit-isolated"]["status"] == "pass"
    project.run("check", "--release", code=1)


def test_a_model_from_sample_data_cannot_be_released():
    project = Generated.new(labels="all", output="category").edit_setup(models=["linear"])
    tick_everything(project)
    assert "made-up sample" in project.run("train").said
    assert project.run("check", "--release", "--json", code=1).json["failed"] == ["real-data"]
    assert "made-up sample" in (project.root / "reports/model-card.md").read_text(encoding="utf-8")


def test_marks_are_read_from_the_markdown():
    project = quick()
    path = project.root / "checklists/data.md"
    marks = {"one-example": "[X]", "population": "[n/a: a census]", "permission": "[N/A]"}
    text = path.read_text(encoding="utf-8").replace("`label-direct`", "`renamed`")
    for name, mark in marks.items():
        text = text.replace(f"[ ] `{name}`", f"{mark} `{name}`")
    write(path, text)
    checks = project.checks(code=1)
    assert [checks[name]["status"] for name in marks] == ["pass", "pass", "fail"]
    assert checks["population"]["evidence"] == "Not applicable: a census"
    assert "missing from the checklists" in checks["label-direct"]["evidence"]


@pytest.mark.parametrize("what", ["data", "spec", "code", "model"])
def test_stale_results_fail(what):
    project = quick()
    project.train()
    if what == "spec":
        project.edit_setup(cost_miss=3)
    else:
        name = {
            "data": "../data.csv",
            "code": "project/features.py",
            "model": "models/model.pkl",
        }
        with (project.root / name[what]).open("a") as file:
            file.write("\n")
    assert f"the {what} changed" in project.checks(code=1)["results-current"]["evidence"]


def test_an_old_model_fails():
    project = quick(retraining="monthly")
    results = project.train() | {"trained": "2020-01-01T00:00:00+00:00"}
    write(project.root / "reports/results.json", json.dumps(results))
    assert project.checks(code=1)["model-age"]["status"] == "fail"


@pytest.mark.parametrize("answers", [{"group": "who"}, {"time": "day"}, {"site": "colour"}])
def test_a_split_that_shares_something_fails(answers, monkeypatch):
    project = quick(
        plain(500).with_columns(who=pl.int_range(500) // 5, day=dates(range(500))), **answers
    )
    rows = np.arange(500)
    monkeypatch.setattr(splits, "outer_folds", lambda *_: [splits.Fold(rows[::2], rows[1::2])])
    assert "split-disjoint" in failing_at_training(project)


def test_learning_from_the_target_before_the_split_fails():
    leak = """
    import dataclasses, polars as pl
    mean = pl.col("y").mean().over(pl.col("b").round(1))
    data = dataclasses.replace(data, table=data.table.with_columns(c=mean))
    return """
    assert failing(quick().edit("train.py", "\n    return ", leak)) == {"fit-isolated"}


def test_an_unseeded_model_fails(monkeypatch):
    monkeypatch.setattr(
        BinaryLogLoss,
        "calibration",
        lambda *_: PlattScaling(1, np.random.default_rng().normal(0, 0.01)),
    )
    assert "repeatable" in failing(quick())


def test_a_model_that_changes_when_saved_fails(monkeypatch):
    save = store.save
    monkeypatch.setattr(
        store,
        "save",
        lambda path, saved, *rest: save(
            path, replace(saved, model=replace(saved.model, threshold=0.9)), *rest
        ),
    )
    assert failing(quick()) == {"reload-parity"}


def test_a_slow_model_fails():
    assert failing(quick().edit_setup(limits={"latency_ms": 1e-6})) == {"latency"}


def test_a_model_that_knows_nothing_fails():
    assert "beats-baseline" in failing_at_training(
        quick(plain(500).with_columns(pl.col("y").shuffle(3)))
    )


def test_inflated_probabilities_fail(monkeypatch):
    monkeypatch.setattr(BinaryLogLoss, "calibration", lambda *_: PlattScaling(1, 1.5))
    assert "calibration" in failing_at_training(quick())


def test_intervals_that_miss_fail():
    late = pl.int_range(500) >= 300
    table = plain(500).with_columns(
        day=dates(range(500)), y=pl.col("a") + pl.col("c").shuffle(0) * (8 + 60 * late)
    )
    project = Generated.new(table, target="y", time="day").edit_setup(models=["linear"])
    assert "calibration" in failing_at_training(project)


def test_a_badly_served_subgroup_fails():
    y = pl.when(pl.col("colour") == "red").then(pl.col("y").shuffle(0)).otherwise("y")
    assert failing_at_training(quick(plain(3_000).with_columns(y=y), subgroups="colour")) == {
        "subgroup-gaps"
    }


def test_too_few_rows_fail():
    assert "enough-rows" in failing_at_training(quick(plain(80)))


def test_a_trap_in_new_data_fails():
    project = quick()
    write("data.csv", trapped("leak_by_value", 500))
    assert project.checks(code=1)["no-new-traps"]["status"] == "fail"


def test_a_clinical_model_card_maps_to_the_standards_and_claims_nothing():
    project = quick(regulation="clinical", reference_standard="a panel of three")
    auc = project.train()["metrics"]["roc_auc"]["value"]
    card = (project.root / "reports/model-card.md").read_text(encoding="utf-8")
    for expected in (
        "TRIPOD+AI",
        "no claim of compliance",
        "a panel of three",
        f"{auc:.3f}",
        "Riley",
    ):
        assert expected in card


def test_what_the_sample_shows_by_accident_stops_nothing():
    days = np.random.default_rng(0).integers(900, size=(2, 500))
    project = quick(plain(500).select("y", joined=dates(days[0]), renewed=dates(days[1])))
    (project.root.parent / "data.csv").unlink()
    assert "no-new-traps" not in project.checks()
