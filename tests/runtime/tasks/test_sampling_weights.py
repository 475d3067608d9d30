"""A survey that over-samples some people gives the models and scores of the population."""

import numpy as np
import polars as pl
import pytest
from sklearn.metrics import roc_auc_score

from advisor_runtime.metrics.bootstrap import Resampler
from helpers import Generated, advisor, write

SAMPLING = {"weight": "w", "weight_kind": "sampling"}


def population(rows=60_000, seed=0):
    rng = np.random.default_rng(seed)
    age, bmi = rng.normal(size=(2, rows))
    ill = rng.random(rows) < 1 / (1 + np.exp(2.6 - age - 0.5 * bmi))
    cost = 10 + 2 * age + 8 * ill + rng.normal(size=rows)
    return pl.DataFrame({"age": age, "bmi": bmi, "ill": 1 * ill, "cost": cost})


def surveyed(people, seed=1):
    """The ill are ten times as likely to be asked."""
    rng = np.random.default_rng(seed)
    chance = np.where(people["ill"], 0.15, 0.015) * rng.uniform(0.7, 1.3, len(people))
    return people.with_columns(w=1 / chance).filter(rng.random(len(people)) < chance)


def test_the_interval_of_a_weighted_mean_holds_the_truth():
    people, held = population(20_000), 0
    for seed in range(60):
        rows = surveyed(people, seed)
        resampler = Resampler([np.arange(len(rows))], seed, sampling=rows["w"].to_numpy())
        score = resampler.mean(rows["cost"].to_numpy())
        held += score.low <= people["cost"].mean() <= score.high
    assert held >= 54


@pytest.mark.slow
def test_risks_and_scores_are_those_of_the_population():
    people = population().drop("cost")
    project = Generated.new(surveyed(people), target="ill", retraining="monthly", **SAMPLING)
    project.add("evaluation.py", "METRICS", 'Metric.from_sklearn("roc_auc", name="theirs")')
    neighbours = "from sklearn.neighbors import KNeighborsClassifier"
    project.add("models.py", "candidates", 'Candidate("knn", KNeighborsClassifier(50))', neighbours)
    results = project.train()
    metrics, risks = results["metrics"], project.predict(people)["score"]
    assert results["features"] == ["age", "bmi"]
    assert risks.mean() == pytest.approx(people["ill"].mean(), abs=0.015)
    assert metrics["theirs"]["value"] == pytest.approx(metrics["roc_auc"]["value"])
    brier = ((risks - people["ill"]) ** 2).mean()
    for name, truth in {"roc_auc": roc_auc_score(people["ill"], risks), "brier": brier}.items():
        assert metrics[name]["low"] < truth < metrics[name]["high"]
    assert results["baselines"]["knn"]["roc_auc"]["value"] > 0.7
    assert {c["id"]: c["status"] for c in results["checks"]}["calibration"] == "pass"
    later = population(seed=5).drop("cost")
    for rows in (later.head(3_000), surveyed(later)):
        project.run("monitor", write("new.csv", rows))


@pytest.mark.slow
def test_amounts_and_their_intervals_are_those_of_the_population():
    people = population()
    project = Generated.new(surveyed(people).drop("ill"), target="cost", **SAMPLING)
    rmse, given = project.train()["metrics"]["rmse"], project.predict(people)
    assert given["prediction"].mean() == pytest.approx(people["cost"].mean(), abs=0.2)
    assert rmse["low"] < ((given["prediction"] - given["cost"]) ** 2).mean() ** 0.5 < rmse["high"]
    inside = given["cost"].is_between(given["prediction_low"], given["prediction_high"])
    assert inside.mean() == pytest.approx(0.9, abs=0.025)


def test_an_approach_that_would_ignore_them_refuses():
    file = write("d.csv", surveyed(population(5_000)))
    answers = {"output": "time_to_event", "target": "cost", "event": "ill"} | SAMPLING
    assert "regression only" in advisor("new", "p", "--data", file, code=2, **answers).said
