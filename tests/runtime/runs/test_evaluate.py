"""The saved model on new rows, its recalibration, and the rivals that it has to beat."""

import numpy as np
import polars as pl
import pytest
from sklearn.metrics import roc_auc_score

from helpers import Generated, advisor, write
from shop import CHURN, log

pytestmark = pytest.mark.slow


def cohort(count=2_500, seed=0, shift=0.0):
    rng = np.random.default_rng(seed)
    a, b, c = rng.normal(size=(3, count)).round(3)
    signal = a + 0.8 * b + shift
    ends, seen = rng.exponential(np.exp(-signal)), rng.exponential(2, count)
    outcomes = {
        "y": np.where(rng.random(count) < 1 / (1 + np.exp(3 - signal)), "ill", "well"),
        "amount": (20 + 3 * signal + rng.normal(size=count)).round(2),
        "kind": np.array(["p", "q", "r"])[np.digitize(signal + rng.normal(size=count), [-1, 1])],
        "days": np.minimum(ends, seen).round(4) + 1e-4,
        "ended": 1 * (ends <= seen),
    }
    return pl.DataFrame({"a": a, "b": b, "c": c, "sex": rng.choice(["f", "m"], count), **outcomes})


def only(table, *names):
    return table.select("a", "b", "c", "sex", *names)


def trained(table, **answers):
    project = Generated.new(table, **answers)
    project.edit_setup(models=["cox" if "event" in answers else "linear"]).train()
    return project


def evaluated(project, table, *flags):
    return project.run("evaluate", write("new.csv", table), "--json", *flags).json


def test_a_doubled_risk_shows_and_recalibration_removes_it_on_other_rows():
    project = trained(
        only(cohort(), "y"), target="y", positive="ill", subgroups="sex", retraining="monthly"
    )
    before, elsewhere = project.results, only(cohort(seed=1, shift=0.9), "y")
    found = evaluated(project, elsewhere)
    scores = project.predict(elsewhere)["score"]
    assert found["metrics"]["roc_auc"]["value"] == pytest.approx(
        roc_auc_score(elsewhere["y"] == "ill", scores)
    )
    assert found["metrics"]["observed_to_expected"]["low"] > 1.6
    assert found["metrics"].keys() == before["metrics"].keys()
    assert (found["development"], found["trained_on_share"]) == (before["metrics"], 0)
    assert project.results == before

    assert evaluated(project, elsewhere, "--recalibrate")["run"] == 2
    third = evaluated(project, only(cohort(6_000, 2, 0.9), "y"))["metrics"]
    assert third["observed_to_expected"]["value"] == pytest.approx(1, abs=0.12)
    assert project.checks(code=(0, 1))["results-current"]["status"] == "pass"
    assert evaluated(project, elsewhere)["trained_on_share"] == 1
    project.run("rollback")
    assert project.predict(elsewhere)["score"].equals(scores)


def test_rows_that_were_trained_on_are_warned_of_and_never_recalibrated_on():
    project = trained(table := only(cohort(600), "amount"), target="amount")
    mixed = pl.concat([table.head(100), only(cohort(300, 1), "amount")])
    found = evaluated(project, mixed.with_columns(pl.col("sex").str.to_uppercase()))
    assert "25% of these rows were trained on" in found["verdict"][1]
    assert "new ones" in project.run("evaluate", "data.csv", "--recalibrate", code=2).said
    assert (
        'no column "amount"'
        in project.run("evaluate", write("n.csv", table.drop("amount")), code=2).said
    )


def test_an_amount_is_brought_to_its_new_level_with_intervals_that_hold():
    project = trained(only(cohort(600), "amount"), target="amount")
    shifted = [only(cohort(600, seed, 1), "amount") for seed in (1, 2)]
    assert (
        evaluated(project, shifted[0], "--recalibrate")["metrics"]["interval_coverage"]["value"]
        < 0.3
    )
    assert evaluated(project, shifted[1])["metrics"]["interval_coverage"]["value"] > 0.85


def test_a_survival_model_is_tested_and_given_a_new_baseline_hazard():
    answers = {"target": "days", "event": "ended", "horizon": 0.5}
    project = trained(only(cohort(800), "days", "ended"), **answers)
    shifted = [only(cohort(800, seed, 0.9), "days", "ended") for seed in (1, 2)]
    found = evaluated(project, shifted[0], "--recalibrate")["metrics"]
    assert found["concordance"]["value"] > 0.72
    assert found["observed_to_expected"]["low"] > 1.2
    after = evaluated(project, shifted[1])["metrics"]["observed_to_expected"]
    assert after["value"] == pytest.approx(1, abs=0.1)


def test_classes_keep_their_meaning_when_one_is_absent_and_a_new_one_is_refused():
    project = trained(only(cohort(600), "kind"), target="kind")
    some = only(cohort(400, 1), "kind").filter(pl.col("kind") != "p")
    right = (project.predict(some)["prediction"] == some["kind"]).mean()
    assert evaluated(project, some)["metrics"]["accuracy"]["value"] == pytest.approx(right)
    strange = some.with_columns(pl.col("kind").replace("q", "z"))
    assert "z" in project.run("evaluate", write("n.csv", strange), code=2).said


def test_raw_records_are_evaluated_on_the_moments_since_training():
    orders = log(days=800)
    advisor(
        "new", "project", "--data", write("old.csv", orders.head(len(orders) * 2 // 3)), **CHURN
    )
    project = Generated("project").edit_setup(models=["linear"])
    project.train()
    found = evaluated(project, orders)
    assert found["metrics"]["roc_auc"]["low"] > 0.7
    assert found["trained_on_share"] == 0


@pytest.mark.parametrize(
    ("formula", "status"), [(-pl.col("a"), "pass"), (pl.col("a") + 0.8 * pl.col("b"), "fail")]
)
def test_todays_score_is_no_input_and_decides_beats_today(formula, status):
    table = only(cohort(), "y").with_columns(today=formula)
    project = trained(table, target="y", positive="ill", existing_score="today")
    results, auc = project.results, roc_auc_score(table["y"] == "ill", table["today"])
    assert "today" not in results["features"]
    assert results["baselines"]["existing_score"]["roc_auc"]["value"] == pytest.approx(
        max(auc, 1 - auc)
    )
    assert results["facts"]["best_single_column"] == "a"
    assert 0.68 < results["baselines"]["best_single_column"]["roc_auc"]["value"] < 0.79
    assert project.checks(code=(0, 1))["beats-today"]["status"] == status
    assert len(project.predict(table.drop("today").head())) == 5


@pytest.mark.parametrize("capacity", ["4%", "100"])
def test_capacity_sets_the_threshold(capacity):
    project = trained(only(cohort(), "y"), target="y", positive="ill", capacity=capacity)
    actions = project.predict(cohort(5_000, 1))["action"]
    assert set(actions) == {"act", "dont_act"}
    assert (actions == "act").mean() == pytest.approx(0.04, abs=0.012)
    assert "times as many yeses" in " ".join(project.results["verdict"])
