"""Adjusting for recorded reasons, and finding who benefits."""

import re

import numpy as np
import polars as pl
import pytest

from effects import (
    REASONS,
    WHO,
    again,
    covers,
    failed,
    near,
    new,
    patients,
    run,
    tangled,
)
from helpers import advisor

pytestmark = pytest.mark.slow


def test_a_treatment_for_the_sicker_is_covered_in_most_seeds():
    project = new(patients(steer=1), REASONS)
    results = [again(project, patients(seed, 380, steer=1)) for seed in range(20)]
    assert sum(covers(result, 2) for result in results) >= 16
    assert all(result.baselines["naive"]["effect"].value < 0 for result in results)
    for method in ("matching", "weighting"):
        values = [result.baselines[method]["effect"].value for result in results]
        assert np.mean(values) == pytest.approx(2, abs=0.3)
    assert results[0].metrics["e_value"].value > results[0].metrics["e_value_interval"].value > 1


def test_reasons_that_act_together_are_adjusted_for():
    rng = np.random.default_rng(0)
    x, w = rng.normal(size=(2, 1_000))
    t = 1 * (rng.logistic(size=len(x)) < 0.7 * x * w)
    table = pl.DataFrame({"x": x, "w": w, "t": t, "y": 2 * t - 3 * x * w + rng.normal(size=len(x))})
    assert near(run(table, REASONS, adjust_for="x,w"), 2)


def test_reasons_that_no_one_model_can_follow_leave_no_bias():
    project = new(tangled(), REASONS, adjust_for="a,b,c,d")
    found = [again(project, tangled(seed)).metrics["effect"].value for seed in range(10)]
    assert np.mean(found) == pytest.approx(0, abs=0.1)  # uncalibrated weights give 0.24


def test_one_unlikely_case_does_not_decide_a_small_study():
    odd = pl.DataFrame({"x": [-5.0], "t": [1], "y": [30.0]})
    table = pl.concat([patients(rows=190, steer=1), odd], how="vertical_relaxed")
    result = run(table, REASONS)
    assert covers(result, 2)
    assert result.metrics["effect"].high - result.metrics["effect"].low < 4


def test_with_poor_overlap_at_both_ends_the_middle_is_spoken_for():
    result = run(patients(rows=1_000, steer=4), REASONS)
    assert result.facts["effect_is"] == "among cases that could have gone either way"
    assert near(result, 2)


def test_without_overlap_only_the_treated_are_spoken_for():
    others = patients(1, 1_500).with_columns(t=0, x=pl.col("x") - 8, y=pl.col("y") + 40)
    table = pl.concat([patients(), others], how="vertical_relaxed")
    result = run(table, REASONS)
    assert failed(result) == {"overlap"}
    assert "lack overlap" in result.verdict[0]
    assert result.facts["effect_is"].endswith(" treated")
    assert near(result, 2)
    assert result.baselines["naive"]["effect"].value < -20


@pytest.mark.parametrize("effect", ["average", "who_benefits"])
def test_with_no_counterparts_at_all_no_effect_is_given(effect):
    table = patients().with_columns(x=pl.col("x") + 30 * pl.col("t"))
    results = new(table, REASONS, effect=effect).train()
    assert results["headline"] is None
    assert "effect" not in results["metrics"]
    assert "counterpart" in results["reason"]


def test_weights_that_leave_a_gap_fail_the_balance_check(monkeypatch):
    monkeypatch.setattr(
        "advisor_runtime.causal.estimands.Estimand.weights",
        lambda self, fit: np.ones(len(fit.study.t)),
    )
    assert failed(run(patients(steer=1), REASONS)) == {"balance"}


def test_a_design_that_cannot_say_who_benefits_admits_it():
    spec = advisor(
        "advise", "--json", goal="measure_effect", assignment="cutoff", effect="who_benefits"
    ).json
    assert [unmet["need"] for unmet in spec["diagnosis"]["not_handled"]] == ["who_benefits_design"]


def test_those_who_benefit_are_found_and_scored():
    table = patients(steer=0.7, effect=lambda x: -2 - 2 * x)
    project = new(table, WHO, assignment="recorded_reasons", better_outcome="lower")
    results = project.train()
    assert results["metrics"]["qini"]["low"] > 0
    assert results["metrics"]["effect"]["value"] == pytest.approx(-2, abs=0.4)
    scored = project.predict(pl.DataFrame({"X": [-1.0, 1.0, 9.0]}))
    assert scored["prediction"].to_list()[:2] == pytest.approx([0, -4], abs=0.5)
    assert scored["overlap"].to_list() == ["yes", "yes", "no"]


def test_one_effect_for_all_gives_no_ranking():
    project = new(patients(), WHO)
    results = [again(project, patients(seed)) for seed in range(6)]
    refused = [result for result in results if "ranking-helps" in failed(result)]
    assert len(refused) >= 5
    assert "do not show who benefits" in refused[0].verdict[0]


def test_an_owners_confounder_and_model_are_used_and_setup_models_narrows_them():
    rng = np.random.default_rng(0)
    x, w = rng.normal(size=(2, 400))
    t = 1 * (rng.logistic(size=len(x)) < 0.7 * x * w)
    table = pl.DataFrame({"x": x, "w": w, "t": t, "y": 2 * t - 3 * x * w + rng.normal(size=len(x))})
    project = new(table, REASONS, adjust_for="x,w").edit_setup(models=["linear", "ols"])
    imports = "from sklearn.linear_model import LinearRegression"
    project.add("study.py", "outcome_models", 'Candidate("ols", LinearRegression())', imports)
    without = again(project, table).facts["standard_error"]
    result = again(project.add_feature('both=pl.col("x") * pl.col("w")'), table)
    assert near(result, 2)
    assert result.facts["standard_error"] < without / 2
    assert result.facts["adjusted_for"] == ["x", "w", "both"]
    assert result.facts["propensity_model"] == "linear"
    tried = {name for name in result.baselines if name.startswith(("propensity", "outcome_t"))}
    assert tried == {"propensity/linear", "outcome_treated/linear", "outcome_treated/ols"}


def test_an_owner_sees_only_adjust_for_and_a_fault_names_their_line():
    project = new(patients().with_columns(later=pl.col("y") + 1), REASONS, keep="later")
    project.add("study.py", "propensity_models", 'Candidate("bad", LogisticRidge(-1))')
    assert re.search(r'study.py, line \d+: the candidate "bad"', project.run("train", code=2).said)
    message = project.add_feature('peek=pl.col("later")').run("train", code=2).said
    assert re.search(r"features.py, line \d+.*It sees x, and never t, y and later", message)


def test_the_plan_decides_the_estimand():
    table = patients(rows=380, steer=1, effect=lambda x: 2 + 2 * x)
    project = new(table, REASONS).edit("study.py", '"ATE", "ATT", "ATC", "ATO"', '"ATT"')
    result = again(project, table)
    assert result.facts["estimand"] == "ATT"
    assert near(result, 2 + 2 * table.filter(t=1)["x"].mean())
    assert not covers(result, 2)
    assert "Add ATO" in again(project, patients(rows=380, steer=4)).no_headline_because
