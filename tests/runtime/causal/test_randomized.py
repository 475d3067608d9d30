"""A randomised trial, and the reading of columns that every design shares."""

import numpy as np
import polars as pl
import pytest

from advisor_runtime.causal.inference import Controls, slope
from effects import (
    LINE,
    NUDGED,
    PANEL,
    REASONS,
    TRIAL,
    WHO,
    again,
    exams,
    failed,
    near,
    new,
    patients,
    run,
    said,
    shops,
)
from helpers import Generated


def test_a_slope_and_its_error_match_the_textbook_formulas():
    x, t, y = patients(rows=400, steer=1).to_numpy().T
    design = np.column_stack([t, x, np.ones(len(t))])
    solver = np.linalg.pinv(design)
    squares = (y - design @ solver @ y) ** 2 / (1 - np.diag(design @ solver))
    found = slope(
        t, np.arange(len(t)), Controls(np.column_stack([x, 2 * x]), 0 * t.astype(int))
    ).of(y)
    assert found.value == pytest.approx(solver[0] @ y)
    assert found.error == pytest.approx(np.sqrt(solver[0] ** 2 @ squares), rel=0.01)


def test_adjusting_narrows_a_trial_and_uses_only_what_is_named():
    project = new(patients().with_columns(later=pl.col("y") * 2), TRIAL)
    results = project.train()
    effect, naive = results["metrics"]["effect"], results["baselines"]["naive"]["effect"]
    assert results["headline"] == "effect"
    assert effect["low"] < 2 < effect["high"]
    assert effect["high"] - effect["low"] < (naive["high"] - naive["low"]) / 3
    assert results["features"] == ["x"]
    assert project.checks()["arms-alike"]["status"] == "pass"


def test_an_unadjusted_trial_is_not_compared_with_itself():
    result = run(patients(), TRIAL, adjust_for="none")
    assert result.metrics["effect"] == result.baselines["naive"]["effect"]
    assert "Simply comparing" not in said(result)


def test_a_broken_randomisation_and_uneven_loss_are_caught():
    assert failed(run(patients(steer=1), TRIAL)) == {"arms-alike"}
    left = pl.when((pl.col("t") == 0) | (pl.int_range(pl.len()) % 4 > 0)).then("y")
    result = again(Generated("project"), patients().with_columns(y=left))
    assert failed(result) == {"outcomes-recorded"}
    assert "Rows are left out" in said(result)


def test_copies_of_one_person_do_not_narrow_the_interval():
    once = patients(rows=200).with_row_index("patient_id")
    project = new(pl.concat([once] * 5), TRIAL)
    alone, repeated = again(project, once), again(project, pl.concat([once] * 5))
    assert repeated.facts["standard_error"] == pytest.approx(alone.facts["standard_error"], rel=0.1)
    assert "belong together" in said(repeated)


@pytest.mark.parametrize(
    ("no", "yes", "guessed"),
    [
        ("No", "YES", False),
        ("placebo", "drug", False),
        ("usual_care", "app", False),
        ("false", "true", False),
        ("A", "B", True),
        ("1", "2", True),
    ],
)
def test_the_treated_group_is_read_from_its_name_or_openly_guessed(no, yes, guessed):
    table = patients().with_columns(pl.col("t").replace_strict({0: no, 1: yes}))
    result = run(table, TRIAL)
    assert near(result, 2)
    assert ("was taken as the treated" in said(result)) == guessed


def test_a_named_column_that_goes_unused_is_said():
    result = run(patients().with_row_index("patient_id"), TRIAL, adjust_for="x,patient_id")
    assert "Not adjusted for: patient_id (identifier)" in said(result)


def test_three_arms_need_two_to_be_named():
    arm = pl.when(pl.int_range(pl.len()) % 3 == 0).then(pl.lit("other"))
    table = patients().with_columns(t=arm.otherwise(pl.col("t").replace_strict({0: "a", 1: "b"})))
    project = new(table, TRIAL)
    assert "`treated_value` to one of: a, b or other" in project.run("train", code=2).said
    result = again(project.edit_setup(treated_value="A", control_value="b"), table)
    assert near(result, -2)
    assert result.facts["rows_used"] == 400


def test_a_yes_or_no_outcome_is_given_in_points_and_by_subgroup():
    table = patients(rows=2_000).with_columns(
        y=pl.when(pl.col("y") > 0).then(pl.lit("left")).otherwise(pl.lit("stayed")),
        sex=pl.Series(["f", "m"] * 1_000),
    )
    project = new(table, TRIAL, positive="stayed", subgroups="sex")
    assert "lowers the chance that y is stayed by" in project.train()["verdict"][0]
    low, high = (
        f"{100 * project.results['metrics']['effect'][end]:.1f}" for end in ("low", "high")
    )
    assert f"({low} to {high})</td>" in project.report  # the table is in points, as the verdict is
    assert "sex: f" in project.report


@pytest.mark.parametrize("answers", [TRIAL, REASONS, NUDGED, WHO, PANEL, LINE | {"treatment": "t"}])
def test_a_treatment_with_one_value_is_named_with_its_rows(answers):
    table = pl.concat([shops()[0], exams(rows=400).drop("y")], how="horizontal")
    table = table.with_columns(t=1, z=pl.col("x") > 0)
    message = new(table, answers).run("train", code=2).said
    assert "t is 1 in all 400 usable rows (rows 2 to 401)" in message


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"adjust_for": "x,y"}, "y has another job"),
        ({"adjust_for": "copy"}, "leave no variation in t"),
        ({"target": "t"}, "t is named for two jobs"),
        ({"treatment": "x"}, "x has 600 different values"),
        ({"exclude": "x"}, "x is also in `exclude`"),
        ({"group": "copy"}, "only 1 "),
        ({"target": "word"}, "Set `positive`"),
    ],
)
def test_columns_that_cannot_play_their_part_are_refused(change, message):
    table = patients().with_columns(copy="t", word=pl.Series(["red", "green", "blue"] * 200))
    assert message in new(table, TRIAL | change).run("train", code=2).said


def test_a_wrong_estimate_fails_the_planted_effect():
    project = new(patients(), TRIAL)
    assert not failed(again(project, patients().with_columns(planted_effect=2)))
    assert failed(again(project, patients().with_columns(planted_effect=3))) == {"planted-effect"}
