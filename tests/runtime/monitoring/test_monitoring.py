"""`monitor`: planted shifts are flagged, and unshifted samples are not."""

import contextlib
import json
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest
from sklearn.metrics import precision_score, recall_score, roc_auc_score

from advisor.knowledge.tables import built_in
from advisor_runtime.columns.cells import ROW
from advisor_runtime.io.tables import Table
from advisor_runtime.monitoring import reference
from advisor_runtime.monitoring.monitor import monitor
from advisor_runtime.project import store, training
from advisor_runtime.project.predicting import Overrides
from helpers import Generated, write
from tables import dates, plain

STARTERS = {starter.id: starter for starter in built_in().starters}


def visits(rows, seed, each=1):
    """People with `each` rows, who keep their `a` and `colour`. Later seeds have later dates."""
    rng, who = np.random.default_rng([seed, 7]), np.arange(rows) // each
    own, days = plain(rows, seed)[who], 700 * seed + rng.integers(700, size=rows)
    b = rng.normal(5, 1, rows).round(2)
    return own.with_columns(
        person=pl.Series([f"p{seed}-{n}x" for n in who]),
        b=b,
        c=pl.Series(np.where(rng.random(rows) < 0.05, np.nan, own["c"]), nan_to_null=True),
        town=pl.Series([f"town {n}" for n in rng.zipf(1.5, rows) % 500]),
        day=dates(days),
        year=2022 + days // 365,
        y=(0.15 * (own["a"] - 50) + b - 5 + rng.logistic(size=rows) > 0).cast(pl.Int64),
    )


def trained(table, models=("linear",), **answers):
    project = Generated.new(table, target="y", **answers)
    split = project.spec["setup"]["split"] | {"validation": "holdout"}
    project.edit_setup(models=list(models), split=split).train()
    return project


def looked_at(project, table):
    return monitor(project, Table.of(Path("new.csv"), table), [], Overrides({}, []))


@pytest.fixture(scope="module", autouse=True)
def no_training_report():
    """Its plots take most of the time, and are tested elsewhere."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(training, "html", SimpleNamespace(page=lambda *_: "", SAMPLE_WARNING=""))
        yield


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    with contextlib.chdir(tmp_path_factory.mktemp("monitored")):
        return trained(visits(2_000, 0), time="none", keep="day")


@pytest.mark.parametrize(
    ("column", "shifted", "says"),
    [
        ("a", pl.col("a") + 10, "values are higher"),
        ("b", 5 + (pl.col("b") - 5) * 2.5, "further from"),
        ("b", 5 + (pl.col("b") - 5) * 0.3, "nearer to"),
        ("colour", pl.col("colour").replace("red", "blue"), "% in training"),
        ("colour", pl.col("colour").replace("red", "pink"), "in new categories, against 0%"),
        ("c", pl.when(pl.col("a") > 46).then("c"), "blank, against 5%"),
        ("day", pl.when(pl.col("a") > 46).then("day"), "blank, against 0%"),
    ],
)
def test_a_shift_in_100_rows_is_flagged_and_described(model, column, shifted, says):
    new = visits(100, 1).with_columns(shifted.alias(column)).drop("y")
    found = looked_at(model.project(), new)
    assert found.retrain
    assert [each.name for each in found.drifted] == [column]
    assert says in found.drifted[0].how


def test_unshifted_samples_with_later_dates_are_quiet(model):
    project = model.project()
    assert {"day", "year", "town"} <= set(project.saved().needs)
    assert sum(looked_at(project, visits(100, seed)).retrain for seed in range(1, 21)) <= 1
    large = looked_at(project, visits(50_000, 21))
    assert not large.retrain
    assert (large.rows, large.compared) == (50_000, reference.MAX_ROWS)


def test_a_changed_relation_shows_only_in_the_live_score(model):
    new = visits(600, 1)
    sound = model.run("monitor", write("new.csv", new), "--json").json
    scores = model.predict(new)["score"]
    assert sound["live"]["score"]["value"] == pytest.approx(roc_auc_score(new["y"], scores))
    assert sound["live"]["reported"] == model.results["metrics"]["roc_auc"]

    changed = new.with_columns(y=(pl.col("b") + pl.col("c") > 5).cast(pl.Int64))
    said = model.run("monitor", write("new.csv", changed), code=1).said
    assert said.startswith("Retrain: the model does clearly worse")
    record = json.loads((model.root / "reports/monitor.json").read_text(encoding="utf-8"))
    assert (record["live"]["worse"], record["drifted"]) == (True, [])
    assert "no live score" in model.run("monitor", write("new.csv", changed.drop("y"))).said
    few = changed.with_columns(y=pl.when(pl.col("a") > 70).then("y"))
    assert "at least 30 rows with a label" in model.run("monitor", write("new.csv", few)).said


def test_recall_and_precision_at_the_threshold_can_drop_while_auc_holds(model):
    new = visits(1_500, 1)
    sound = model.run("monitor", write("new.csv", new), "--json").json["at_threshold"]
    flagged = model.predict(new)["prediction"]
    for name, measure in (("recall", recall_score), ("precision", precision_score)):
        assert sound[name]["score"]["value"] == pytest.approx(measure(new["y"], flagged))
        assert sound[name]["reported"] == model.results["metrics"][name]

    odds = 0.15 * (new["a"] - 50) + new["b"] - 5 + np.random.default_rng(0).logistic(size=1_500)
    for cut, fallen in ((-1.5, "recall"), (1.5, "precision")):
        found = looked_at(model.project(), new.with_columns(y=(odds > cut).cast(pl.Int64)))
        assert [score.label for score in found.live if score.worse] == [fallen]
        assert found.retrain
        assert fallen in found.verdict[0]


def test_dates_years_after_training_do_not_drag_the_chances_away(model):
    late = visits(2_000, 20)
    assert model.predict(late)["score"].mean() == pytest.approx(late["y"].mean(), abs=0.05)


def test_a_few_yeses_that_are_all_missed_are_no_proof_of_a_low_recall_falling(model, monkeypatch):
    project, new = model.project(), visits(400, 1)
    missed = model.predict(new)["prediction"] == 0
    new = new.with_columns(y=(missed & (missed.cum_sum() <= 12)).cast(pl.Int64))
    saved = project.saved()
    reported = saved.reference["reported"]
    reported["recall"] |= {"value": 0.15, "low": 0.13, "high": 0.17}
    monkeypatch.setattr(store, "load", lambda *_: saved)
    (recall,) = (live for live in looked_at(project, new).live if "recall" in live.label)
    assert (recall.score.value, recall.worse) == (0, False)
    del reported["recall"], reported["precision"]  # as when the owner has taken them out
    assert len(looked_at(project, new).live) == 1


def test_scores_can_drift_while_each_input_stays_the_same(model):
    new = visits(2_000, 1).sort("a").with_columns(pl.col("b").sort(descending=True)).drop("y")
    found = looked_at(model.project(), new)
    assert found.retrain
    assert not found.drifted


def test_the_report_keeps_text_as_text_and_a_column_can_be_ignored(model):
    path = write("<b>.csv", visits(300, 1).with_columns(colour=pl.lit("<script>")))
    model.run("monitor", path, code=1)
    page = (model.root / "reports/monitor.html").read_text(encoding="utf-8")
    assert "<svg" in page
    assert "<script>" not in page
    assert "<b>" not in page
    model.run("monitor", path, "--ignore", "Colour")
    said = model.run("monitor", write("new.csv", visits(50, 1).drop("a")), code=2).said
    assert 'no column "a"' in said


def test_the_reference_holds_no_names_and_no_extremes(model):
    stored, table = model.project().saved().reference, visits(2_000, 0)
    assert not any(word in json.dumps(stored) for word in ("green", "town 1", "p0-"))
    cuts = stored["inputs"]["a"]["marker"]["cuts"]
    assert table["a"].quantile(0.02) < min(cuts) < max(cuts) < table["a"].quantile(0.98)


def test_repeated_entities_are_not_counted_as_separate_evidence():
    project = trained(visits(2_000, 0, each=20), group="person").project()
    samples = [visits(400, seed, each=20) for seed in range(1, 21)]
    assert sum(looked_at(project, new).retrain for new in samples) <= 1
    assert "only 20 separate cases" in looked_at(project, samples[0]).verdict[-1]
    assert not any(looked_at(project, new.drop("person")).retrain for new in samples[:5])
    assert looked_at(project, visits(2_000, 1, 20).with_columns(pl.col("a") + 15)).retrain


def test_a_model_that_flatters_its_own_rows_raises_no_alarm(monkeypatch):
    def remembered(seed):
        x = np.random.default_rng(seed).normal(size=(600, 30))
        y = x[:, 0] * x[:, 1] + x[:, 2:12].sum(axis=1) / 3 > 0
        return pl.DataFrame(x.round(2)).with_columns(y=y)

    generated, new = trained(remembered(0), ["trees"]), remembered(1).drop("y")
    project = generated.project()
    assert not looked_at(project, new).retrain
    saved = project.saved()
    naive = replace(saved, reference=saved.reference | {"slack": 0})
    monkeypatch.setattr(store, "load", lambda *_: naive)
    assert looked_at(project, new).retrain


def test_a_model_from_before_there_was_a_reference_asks_to_be_retrained(model, monkeypatch):
    saved = model.project().saved()
    del saved.__dict__["reference"]
    monkeypatch.setattr(store, "load", lambda *_: saved)
    assert "Run `train`" in model.run("monitor", write("new.csv", visits(50, 1)), code=2).said


@pytest.mark.parametrize(
    "module", ["multiclass", "multilabel", "ordered", "count", "survival", "ranking"]
)
def test_each_task_is_judged_by_its_own_headline(module):
    generated = Generated.new(**STARTERS[module].example)
    simplest = (
        {} if module == "ranking" else {"models": ["cox" if module == "survival" else "linear"]}
    )
    generated.edit_setup(split={"validation": "holdout"}, **simplest).train()
    project = generated.project()
    rows = project.sample().whole().drop(ROW)
    [live] = looked_at(project, rows).live
    assert not live.worse
    assert live.reported.low <= live.score.value <= live.reported.high
    shuffled = rows.with_columns(pl.col(project.settings.target).shuffle(1))
    assert looked_at(project, shuffled).live[0].worse


def test_a_model_without_a_target_is_watched_by_its_inputs_and_groups():
    generated = Generated.new(plain(400).drop("y"), labels="no", structure="groups")
    generated.train()
    project = generated.project()
    assert not looked_at(project, plain(400, 1)).retrain
    assert looked_at(project, plain(400, 1).with_columns(pl.col("a") - 10)).retrain


def test_a_model_for_another_target_is_refused():
    table = visits(400, 0).with_columns(z=(pl.col("b") > 5).cast(pl.Int64).shuffle(1))
    project = trained(table).edit_setup(target=["z"])
    assert "is for y" in project.run("monitor", write("new.csv", table), code=2).said


def subscribers(months, seed=0):
    """A snapshot each month of people who all joined at the start, so tenure only grows."""
    rng, month = np.random.default_rng(seed), np.repeat(months, 300)
    a = rng.normal(size=len(month))
    table = {"a": a, "tenure": 30 * month + rng.integers(200, size=len(month))}
    y = 1 * (a + rng.logistic(size=len(month)) > 0)
    return pl.DataFrame(table | {"day": dates(30 * month), "y": y})


def test_rows_like_the_last_period_are_no_drift_and_rows_beyond_it_are():
    project = trained(subscribers(np.arange(8)), time="day").project()
    latest = subscribers([7], seed=1).drop("y")
    assert not looked_at(project, latest).retrain
    for column, shift in (("tenure", 60), ("tenure", -200), ("a", 0.5)):
        found = looked_at(project, latest.with_columns(pl.col(column) + shift))
        assert [each.name for each in found.drifted] == [column]


def test_the_scheduled_line_scores_before_drift_can_stop_it():
    readme = Generated.new(plain(), target="y", retraining="monthly").root / "README.md"
    (line,) = (line for line in readme.read_text().splitlines() if line.startswith("0 2 * * *"))
    assert line.index(" predict ") < line.index(" monitor ")
