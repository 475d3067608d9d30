"""Anomaly detection finds planted faults, keeps to its budget, and claims only what it can show."""

from datetime import date, timedelta

import numpy as np
import polars as pl
import pytest

from advisor_runtime.data.dataset import Data
from advisor_runtime.metrics.classification import roc_auc
from advisor_runtime.tasks.anomaly_detection import threshold
from advisor_runtime.tasks.anomaly_detection.detectors import Detectors, Standardised
from advisor_runtime.tasks.anomaly_detection.known_anomalies import read_anomalies
from advisor_runtime.tasks.anomaly_detection.settings import Settings
from helpers import Generated

pytestmark = pytest.mark.slow


def project(table, **answers):
    made = Generated.new(table, goal="discover", structure="anomalies", **answers)
    return made.edit("train.py", "trees=100", "trees=50").edit("train.py", "trees=40", "trees=20")


def fit(table, **answers):
    made = project(table, **answers).project()
    return made.train(*made.load(made.data_path))


def statuses(result):
    return {check.id: check.status for check in result.checks}


def people(rows, seed=0):
    rng = np.random.default_rng(seed)
    height = rng.normal(170, 10, rows)
    return pl.DataFrame(
        {
            "height": height,
            "span": height + rng.normal(0, 1.5, rows),
            "pulse": rng.normal(70, 8, rows),
            "ward": rng.choice(["east", "west"], rows),
        }
    )


def with_faults(table, odd):
    return table.with_columns(pulse=pl.col("pulse") + 50 * pl.Series(odd).cast(pl.Int64))


def days(rows):
    return pl.Series([date(2024, 1, 1) + timedelta(at // 5) for at in range(rows)])


def test_each_kind_of_fault_is_flagged_with_its_reason():
    made = project(people(600))
    results = made.train()
    assert results["headline"] is None
    assert "roc_auc" not in results["metrics"]
    assert "mathdefault" not in made.report
    new = pl.DataFrame(
        [
            (170, 170, 70, "east"),
            (170, 170, 160, "east"),
            (170, 170, 5, "west"),
            (155, 185, 70, "east"),
            (170, 170, 70, "cellar"),
        ],
        ["height", "span", "pulse", "ward"],
        orient="row",
    )
    out = made.predict(new)
    assert out["prediction"].to_list() == [0, 1, 1, 1, 1]
    assert out["score"].arg_min() == 0
    assert out["reason"][:3].to_list() == [None, "high pulse", "low pulse"]
    assert set(out["reason"][3].split("; ")) == {"height out of line", "span out of line"}
    assert out["reason"][4] == "unusual ward"


def test_one_kind_of_alert_does_not_fill_the_report():
    at = np.arange(2_000)
    table = people(2_000).with_columns(pl.col("pulse") + np.where(at < 18, 200 + 10 * at, 0))
    listed = fit(table, alert_budget=0.02).sections[0].blocks[1].rows
    assert [row[2:] for row in listed[:3]] == [["high pulse", "18"]] * 3
    assert "high pulse" not in [row[2] for row in listed[3:]]
    assert len(listed) > 3


def test_the_budget_holds_on_new_rows():
    result = fit(people(800), alert_budget="5%")
    assert 0.03 < result.model.outputs(people(5_000, 1))["prediction"].mean() < 0.075
    assert statuses(result)["alert-rate"] == "pass"


def test_anomalies_in_the_training_file_are_still_found():
    odd = np.arange(600) % 50 == 0
    table = with_faults(people(600), odd)
    flags = fit(table, alert_budget=0.03).model.outputs(table)["prediction"]
    far = table["pulse"] > 115  # a fault on top of a low pulse is only borderline
    assert flags.filter(far).to_list() == [1] * 9


def test_a_clean_period_keeps_a_lasting_fault_from_becoming_normal():
    odd = np.arange(600) >= 400
    table = with_faults(people(600), odd).with_columns(day=days(600))
    result = fit(table, time="day", clean_until="2024-03-20")
    assert result.facts["rows_used"] == 400
    assert result.model.outputs(table)["prediction"].filter(odd).mean() > 0.9


def test_drift_fails_the_alert_rate():
    table = with_faults(people(600), np.arange(600) >= 500).with_columns(day=days(600))
    assert statuses(fit(table, time="day"))["alert-rate"] == "fail"


def test_dates_are_no_input_since_every_later_one_is_new():
    result = fit(people(200).with_columns(seen=days(200)))
    assert "seen" not in result.needs
    assert "ignores seen" in result.verdict[-1]


def test_a_blind_detector_fails_its_check(monkeypatch):
    monkeypatch.setattr(Standardised, "__call__", lambda _, x: np.zeros(len(x)))
    assert statuses(fit(people(200)))["finds-planted"] == "fail"


def test_a_few_labels_set_the_threshold_and_score_rows_that_no_fit_saw():
    odd = np.arange(600) % 20 == 0
    verdicts = np.where(odd, "fault", np.where(np.arange(600) % 3 == 0, "normal", ""))
    made = project(with_faults(people(600), odd).with_columns(verdict=verdicts), target="verdict")
    results = made.train()
    assert results["headline"] == "roc_auc"
    assert results["metrics"]["roc_auc"]["low"] > 0.95
    assert min(results["metrics"][name]["value"] for name in ("precision", "recall")) > 0.8
    assert "labelled rows" in results["facts"]["threshold_set"]
    assert results["facts"]["rows_used"] == 570
    assert set(results["baselines"]) == {"forest", "reconstruction"}
    checks = made.checks()
    assert {checks[n]["status"] for n in ("split-disjoint", "fit-isolated")} == {"pass"}


def test_labels_that_have_nothing_to_do_with_oddness_fail_their_check():
    result = fit(people(300).with_columns(bad=1 * (np.arange(300) % 10 == 0)), target="bad")
    assert statuses(result)["finds-known"] == "fail"
    assert "no better than chance" in result.verdict[0]


def test_precision_is_not_claimed_when_no_row_is_known_to_be_normal():
    odd = np.arange(300) % 20 == 0
    table = with_faults(people(300), odd).with_columns(case=np.where(odd, "fraud", ""))
    result = fit(table, target="case")
    assert set(result.metrics) == {"roc_auc", "recall", "alert_rate"}
    assert "an unlabelled row" in result.verdict[1]


def test_unfamiliar_wording_is_flagged():
    rng = np.random.default_rng(0)
    usual = "backup job finished started user logged in out disk check passed server"
    table = pl.DataFrame({"line": [" ".join(rng.choice(usual.split(), 8)) for _ in range(150)]})
    model = fit(table, data_kind="text").model
    new = pl.DataFrame(
        {"line": [table["line"][0], "fatal: my quota vanished, why would it go away"]}
    )
    assert model.outputs(new)["reason"].to_list() == [None, "unusual line"]


@pytest.mark.parametrize(
    ("cells", "positive", "expected"),
    [
        (["scan", "scan", "Normal", "flood"], [], [1, 1, 0, 1]),
        (["normal", "normal"], [], [0, 0]),
        (["a", "a", "b", None], [], [0, 0, 1, np.nan]),
        ([1.0, 1.0, -1.0], [], [0, 0, 1]),
        ([1.0, 1.0, 0.0], [], [1, 1, 0]),
        (["scan", "normal", "flood"], ["flood"], [0, 0, 1]),
    ],
)
def test_labels_are_read_as_people_write_them(cells, positive, expected):
    data = Data(pl.DataFrame({"y": cells}), {}, [], None)
    labels, _ = read_anomalies(data, Settings(target="y", positive=positive))
    np.testing.assert_array_equal(labels, expected)


def test_a_threshold_from_labels_meets_the_recall_that_is_asked_for():
    y, scores = np.array([1, 1, 1, 0, 0, 0, 1, 0.0]), np.arange(8.0)[::-1]
    assert threshold.by_labels(y, scores, None).value == 4.5
    assert threshold.by_labels(y, scores, 1.0).value == 0.5


@pytest.mark.parametrize(
    ("answers", "said"),
    [
        ({"time": "day", "clean_until": "soon"}, "Write it as a date"),
        ({"time": "day", "clean_until": "2023-01-01"}, "Too few training rows are ordinary"),
        ({"target": "pulse"}, "pulse cannot say which rows are anomalies"),
    ],
)
def test_bad_input_is_named(answers, said):
    made = project(people(250).with_columns(day=days(250)), **answers)
    assert said in made.run("train", code=2).said


def test_a_rare_category_does_not_take_every_alert():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(1_000, 3))
    x[:10] += rng.choice([-5, 5], (10, 3))
    region = rng.choice(["n", "s", "w", None], 1_000, p=[0.32, 0.32, 0.32, 0.04]).tolist()
    table = pl.DataFrame(x.round(2)).with_columns(region=pl.Series(region))
    project = Generated.new(table, goal="discover", structure="anomalies")
    project.train()
    assert project.predict(table)["prediction"].head(10).sum() >= 8


def test_an_owners_detector_can_ship_and_their_metric_is_scored():
    odd = np.arange(300) % 10 == 0
    made = project(with_faults(people(300), odd).with_columns(bad=1 * odd), target="bad")
    imports = "from sklearn.neighbors import LocalOutlierFactor"
    made.add("models.py", "candidates", 'Candidate("lof", LocalOutlierFactor())', imports)
    for scorer in ("recall", "roc_auc"):
        entry = f'replace(Metric.from_sklearn("{scorer}"), name="my_{scorer}")'
        made.add("evaluation.py", "METRICS", entry, "from dataclasses import replace")
    assert 'Did you mean "lof"' in made.edit_setup(detector="loff").run("train", code=2).said
    results = made.edit_setup(detector="lof", models=["lof"]).train()
    scores = {name: score["value"] for name, score in results["metrics"].items()}
    assert (results["facts"]["shipped"], results["baselines"]) == ("lof", {})
    assert scores["my_roc_auc"] == pytest.approx(scores["roc_auc"])
    assert scores["my_recall"] == pytest.approx(scores["recall"])
    assert scores["roc_auc"] > 0.95
    assert made.predict(with_faults(people(1), [3]))["reason"].to_list() == ["high pulse"]


def test_a_detector_that_gives_no_scores_is_named_with_its_line():
    made, imports = project(people(100)), "from sklearn.cluster import KMeans"
    made.add("models.py", "candidates", 'Candidate("mine", KMeans(2))', imports)
    said = made.run("train", code=2).said
    assert 'the candidate "mine" failed' in said
    assert "models.py, line" in said


def test_the_autoencoder_finds_rows_that_are_off_a_curve():
    rng = np.random.default_rng(0)
    along, odd = rng.uniform(-1, 1, 700), np.arange(700) >= 650
    curve = [along, along**2, along**3, -along, np.abs(along), np.cos(2 * np.pi * along)]
    x = np.column_stack(curve) + rng.normal(0, 0.02, (700, 6))
    x[odd, 5] *= -1
    table = pl.DataFrame(x, list("abcdef"))
    made = project(table.head(600), network="autoencoder").project()
    library = {each.name: each for each in made.own("models:candidates")(trees=30)}
    detectors = Detectors(*made.load(made.data_path), True, library, [*library])
    points = detectors.representation.transform(table.tail(100))
    scores = detectors.scorer(points)
    blend, own = (roc_auc(1.0 * odd[600:], scores(name)) for name in ("blend", "autoencoder"))
    assert own > max(0.9, blend)
    assert detectors.reasons(points[-50:]).str.contains(r"\bf\b").mean() > 0.6
