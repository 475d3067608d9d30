"""Errors are judged against the size of what is predicted: an amount, or a risk."""

import numpy as np
import polars as pl
import pytest
from scipy.special import expit, logit
from statsmodels.discrete.discrete_model import Logit

from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.settings import Settings
from advisor_runtime.tasks.classification.calibration import calibration_slope, reliability
from helpers import Generated


def claims(rows, seed, zeros=0.0):
    rng = np.random.default_rng(seed)
    size, age = rng.normal(size=(2, rows))
    cost = np.exp(size - age / 2) * rng.gamma(5, 0.002, rows) * (rng.random(rows) >= zeros)
    return pl.DataFrame({"size": size, "age": age, "y": cost})


def trained(table, models, **answers):
    project = Generated.new(table, target="y", output="number", **answers)
    project.edit_setup(models=models, split={"validation": "holdout"})
    return project, project.train()


def held_by_fifths(project, table):
    rows = project.predict(table).with_columns(y=table["y"]).sort("prediction")
    held = rows["y"].is_between(rows["prediction_low"], rows["prediction_high"])
    return held.to_numpy().reshape(5, -1).mean(axis=1)


@pytest.mark.parametrize("zeros", [0, 0.05])
def test_a_skewed_amount_is_fitted_on_the_log_scale_and_its_intervals_hold_at_both_ends(zeros):
    project, results = trained(claims(1_500, 0, zeros), ["linear", "log_linear"], explainable="yes")
    assert results["metrics"]["rmse"]["value"] < results["baselines"]["linear"]["rmse"]["value"]
    assert "logarithm of the prediction" in (project.root / "reports/report.html").read_text()
    (skew,) = (found for found in results["findings"] if found["id"] == "skewed_target")
    assert "exclude" not in skew["message"]
    assert held_by_fifths(project, claims(5_000, 1, zeros)) == pytest.approx([0.9] * 5, abs=0.05)


@pytest.mark.slow
@pytest.mark.parametrize("model", ["linear", "curves", "trees"])
def test_intervals_hold_at_both_ends_for_a_model_of_the_wrong_shape(model):
    project, _ = trained(claims(1_500, 0), [model])
    held = held_by_fifths(project, claims(5_000, 1))
    assert held.min() > 0.86
    assert held.mean() < 0.94


def test_a_straight_line_predicts_no_impossible_amount():
    project, _ = trained(claims(600, 0), ["linear"])
    rows = project.predict(claims(1_000, 1))
    assert rows["prediction"].min() > 0
    assert rows["prediction_low"].min() >= 0


def test_even_noise_keeps_one_width_and_gets_no_log_scale():
    def weights(rows, seed):
        x, noise = np.random.default_rng(seed).normal(size=(2, rows))
        return pl.DataFrame({"x": x, "y": 70 + 15 * x + 5 * noise})

    project, _ = trained(weights(1_500, 0), ["linear"])
    assert "log_linear" not in (project.root / "project/models.py").read_text()
    assert held_by_fifths(project, weights(5_000, 1)) == pytest.approx([0.9] * 5, abs=0.05)


def risks(rows, seed, level=-4.0):
    rng = np.random.default_rng(seed)
    risk = expit(level + rng.normal(size=rows))
    return 1.0 * (rng.random(rows) < risk), risk


def status(y, said):
    return reliability(Resampler([np.arange(len(y))], 0), Settings(), y, said)[1].status


@pytest.mark.parametrize("factor", [0.5, 2])
def test_a_rare_risk_that_is_off_by_a_factor_fails_whichever_outcome_is_the_yes(factor):
    y, risk = risks(5_000, 0)
    assert status(y, factor * risk) == status(1 - y, 1 - factor * risk) == "fail"


def test_rare_risks_that_are_right_on_average_but_too_extreme_fail():
    y, risk = risks(20_000, 0)
    extreme = expit(2.5 * logit(risk))
    assert status(y, (extreme * risk.mean() / extreme.mean()).clip(0, 1)) == "fail"


@pytest.mark.parametrize(("rows", "level"), [(100, -4), (400, -3), (2_000, -5), (300, 0)])
def test_true_risks_seldom_fail(rows, level):
    assert [status(*risks(rows, seed, level)) for seed in range(20)].count("fail") <= 1


def test_the_calibration_slope_agrees_with_statsmodels():
    y, risk = risks(3_000, 0, -2)
    odds = 2 * logit(risk)
    fit = Logit(y, np.column_stack([odds, np.ones(len(y))])).fit(disp=False)
    slope = calibration_slope(Resampler([np.arange(len(y))], 0), y, expit(odds))
    expected = fit.params[0], *fit.conf_int()[0]
    assert (slope.value, slope.low, slope.high) == pytest.approx(expected, abs=0.015)


def test_a_site_with_half_the_risk_fails_the_check_of_a_trained_project():
    rng, site = np.random.default_rng(0), np.repeat(["train", "test"], 6_000)
    x = rng.normal(size=len(site))
    y = rng.random(len(site)) < expit(x - 3.3) * np.where(site == "test", 0.5, 1)
    table = pl.DataFrame({"x": x, "part": site, "y": 1 * y})
    project = Generated.new(table, target="y", split="part").edit_setup(models=["linear"])
    results = project.train()
    assert results["metrics"]["observed_to_expected"]["value"] == pytest.approx(0.5, abs=0.1)
    assert {c["id"]: c["status"] for c in results["checks"]}["calibration"] == "fail"


@pytest.mark.slow
@pytest.mark.parametrize(("factor", "expected"), [(1, "pass"), (0.5, "fail")])
def test_a_rare_event_by_a_horizon_is_judged_against_its_own_rate(factor, expected):
    rng, part = np.random.default_rng(0), np.repeat(["train", "test"], 6_000)
    x, seen_until = rng.normal(size=len(part)), rng.uniform(50, 300, len(part))
    days = rng.exponential(3_000 / np.exp(x / 2) / np.where(part == "test", factor, 1))
    outcome = {"days": np.minimum(days, seen_until).round(1), "died": 1 * (days < seen_until)}
    table = pl.DataFrame({"x": x, "part": part} | outcome)
    answers = {"output": "time_to_event", "target": "days", "event": "died", "horizon": 100}
    results = Generated.new(table, split="part", **answers).edit_setup(models=["cox"]).train()
    assert {c["id"]: c["status"] for c in results["checks"]}["calibration"] == expected
