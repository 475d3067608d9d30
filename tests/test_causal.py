"""Each design recovers a planted effect, and each of its checks catches its own fault."""

import numpy as np
import polars as pl
import pytest

from advisor_starter.approaches.causal.inference import slope
from advisor_starter.approaches.causal.periods import place_in_time
from advisor_starter.core.errors import InputError
from helpers import Generated, advisor, write

TRIAL = {"assignment": "random", "target": "y", "treatment": "t", "adjust_for": "x"}
REASONS = TRIAL | {"assignment": "recorded_reasons"}
NUDGED = TRIAL | {"assignment": "instrument", "instrument": "z"}
WHO = TRIAL | {"effect": "who_benefits"}
PANEL = {"assignment": "before_after", "target": "y", "treatment": "t"}
PANEL |= {"group": "shop", "time": "when"}
LINE = {"assignment": "cutoff", "target": "y", "running": "score", "cutoff": 50}


def new(table, answers, **more):
    return Generated.new(table, goal="measure_effect", **answers | more)


def run(table, answers, **more):
    return again(new(table, answers, **more), table)


def again(generated, table):
    """Train on a table without drawing the report."""
    project = generated.project()
    return project.train(*project.load(write("other.csv", table)))


def covers(result, truth):
    return result.metrics["effect"].low <= truth <= result.metrics["effect"].high


def near(result, truth):
    """For a single seed, whose interval would miss one time in twenty."""
    return abs(result.metrics["effect"].value - truth) < 3 * result.facts["standard_error"] < 1.6


def failed(result):
    return {check.id for check in result.checks if check.status == "fail"}


def said(result):
    return " ".join(result.verdict)


def patients(seed=0, rows=600, steer=0.0, effect=2):
    """The higher x, the sicker; `steer` is how much that draws the treatment."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=rows)
    t = 1 * (rng.logistic(size=rows) < steer * x)
    y = (effect(x) if callable(effect) else effect) * t - 4 * x + rng.normal(size=rows)
    return pl.DataFrame({"x": x, "t": t, "y": y})


def lottery(seed=0, pull=1.5, rows=1_500):
    rng = np.random.default_rng(seed)
    keen, x, z = rng.normal(size=rows), rng.normal(size=rows), rng.integers(2, size=rows)
    t = 12 + pull * z + keen
    y = 2 * t + 3 * keen + x + rng.normal(size=rows)
    return pl.DataFrame({"x": x, "z": np.where(z, "won", "lost"), "t": t, "y": y})


def shops(seed=0, starts=(3, 5, 7, 99) * 10, drift=0.0):
    """Noise that lingers, and an effect that grows by 1 each period. Returns the truth too."""
    rng = np.random.default_rng(seed)
    shop, when = np.divmod(np.arange(10 * len(starts)), 10)
    start = np.array(starts)[shop]
    gain = np.maximum(when - start + 1, 0)
    noise = rng.normal(size=(len(starts), 10)).cumsum(axis=1).ravel() / 2
    y = 5 * (start < 10) + when * (1 + drift * (start < 10)) + gain + noise
    table = {"shop": [f"s{n}" for n in shop], "when": 2010 + when, "t": 1 * (gain > 0), "y": y}
    return pl.DataFrame(table), gain[gain > 0].mean()


def exams(seed=0, rows=2_000):
    rng = np.random.default_rng(seed)
    score = rng.uniform(0, 100, rows)
    y = score / 10 + (score / 40) ** 2 + 2 * (score >= 50) + rng.normal(size=rows)
    return pl.DataFrame({"score": score, "y": y, "x": rng.normal(size=rows)})


def test_a_slope_and_its_error_match_the_textbook_formulas():
    x, t, y = patients(rows=400, steer=1).to_numpy().T
    design = np.column_stack([t, x, np.ones(len(t))])
    solver = np.linalg.pinv(design)
    squares = (y - design @ solver @ y) ** 2 / (1 - np.diag(design @ solver))
    found = slope(t, np.arange(len(t)), np.column_stack([x, 2 * x])).of(y)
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
    assert "percentage points" in project.report
    assert "sex = f" in project.report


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
        "advisor_starter.approaches.causal.doubly_robust.Population.weights",
        lambda self, expected, t: np.ones(len(t)),
    )
    assert failed(run(patients(steer=1), REASONS)) == {"balance"}


def test_a_wrong_estimate_fails_the_planted_effect():
    project = new(patients(), TRIAL)
    assert not failed(again(project, patients().with_columns(planted_effect=2)))
    assert failed(again(project, patients().with_columns(planted_effect=3))) == {"planted-effect"}


def test_an_instrument_sees_past_a_hidden_cause():
    result = run(lottery(), NUDGED)
    assert near(result, 2)
    assert result.baselines["naive"]["effect"].low > 3
    assert not failed(result)


def test_a_weak_instrument_is_flagged_and_never_given_a_falsely_narrow_interval():
    project = new(lottery(), NUDGED)
    results = [again(project, lottery(seed, pull=0.15, rows=600)) for seed in range(20)]
    bounded = [result for result in results if result.headline]
    assert 0 < len(bounded) < 20
    assert sum(not covers(result, 2) for result in bounded) <= 3
    assert all(failed(r) == {"instrument-strength"} for r in results if not r.headline)


@pytest.mark.parametrize("starts", [(3, 5, 7, 99) * 10, (2, 5, 99) * 3, (5,) + (99,) * 15])
def test_staggered_growing_effects_are_covered_in_most_seeds_even_with_one_unit(starts):
    project = new(shops()[0], PANEL)
    runs = [shops(seed, starts) for seed in range(20)]
    assert sum(covers(again(project, table), truth) for table, truth in runs) >= 16


def test_fixed_effects_are_shown_to_be_wrong_when_all_start_in_the_end():
    table, _ = shops(starts=(2, 5, 8) * 15)
    result = run(table.sample(fraction=0.9, shuffle=True, seed=0), PANEL)
    assert near(result, 3)  # over the periods in which some shop is still untreated
    assert result.baselines["two_way_fixed_effects"]["effect"].value < 2.5
    assert "no other was still untreated" in said(result)


def test_an_earlier_trend_is_caught_unless_a_named_column_explains_it():
    table, truth = shops(drift=0.5)
    assert failed(run(table, PANEL)) == {"parallel-before"}
    size = np.random.default_rng(0).normal(np.tile([1, 1, 1, 0], 10)).repeat(10)
    table = shops()[0].with_columns(size=size)
    table = table.with_columns(y=pl.col("y") + pl.col("size") * (pl.col("when") - 2010))
    result = run(table, PANEL, folder="adjusted", adjust_for="size")
    assert near(result, truth)
    assert not failed(result)


def test_a_treatment_that_marks_whole_units_needs_its_start():
    table, _ = shops(starts=(4, 99) * 12)
    expected = run(table, PANEL, folder="plain").metrics["effect"]
    step = pl.col("when") - 2010
    table = table.with_columns(
        pl.col("t").max().over("shop"), when=pl.format("Q{}{}", step % 4 + 1, 2010 + step // 4)
    )
    project = new(table, PANEL)
    assert "`treatment_start` to one of: Q22010, Q32010" in project.run("train", code=2).said
    assert again(project.edit_setup(treatment_start="q12011"), table).metrics["effect"] == expected


def test_with_two_periods_the_start_is_the_second():
    table = shops(starts=(5, 99) * 20)[0].filter(pl.col("when").is_in([2014, 2015]))
    assert near(run(table.with_columns(pl.col("t").max().over("shop")), PANEL), 1)


def test_one_unit_against_one_gets_no_interval():
    results = new(shops(starts=(5, 99))[0], PANEL).train()
    assert results["headline"] is None
    assert "too few units" in results["reason"]


@pytest.mark.parametrize(
    "labels",
    [
        ["Q42010", "Q12011"],
        ["2010Q4", "2011 q1"],
        ["4Q2010", "1Q2011"],
        ["12-2014", "1-2015"],
        ["2020-W9", "2020-W10"],
        ["week_9", "Week 10"],
        ["FY1999", "FY2000"],
        ["pre", "post"],
    ],
)
def test_periods_are_put_in_order(labels):
    first, second = place_in_time(pl.Series("when", labels))
    assert first < second


def test_periods_with_no_evident_order_must_be_listed():
    cells = pl.Series("when", ["spring", "autumn"])
    with pytest.raises(InputError, match=r"autumn and spring in when.*`period_order`"):
        place_in_time(cells)
    assert list(place_in_time(cells, ["Spring", "autumn"])) == [0, 1]


def test_a_sharp_cutoff_is_measured_from_the_side_that_was_treated():
    project = new(exams(), LINE, adjust_for="x")
    result = again(project, exams())
    assert sum(covers(again(project, exams(seed, 800)), 2) for seed in range(20)) >= 16
    assert not failed(result)
    assert result.baselines["naive"]["effect"].low > 5
    assert near(again(project.edit_setup(treated_side="below"), exams()), -2)


def test_a_fuzzy_cutoff_scales_the_jump_and_a_line_that_decides_nothing_fails():
    table = exams(rows=4_000).with_columns(past=1 * (pl.col("score") >= 50))
    table = table.with_columns(t=pl.col("past") * (pl.col("x") > 0))
    table = table.with_columns(y=pl.col("y") - 2 * pl.col("past") + 4 * pl.col("t"))
    project = new(table, LINE, treatment="t")
    assert again(project, table).metrics["effect"].value == pytest.approx(4, abs=0.6)
    result = again(project, table.with_columns(t=1 * (pl.col("x") > 0)))
    assert result.headline is None
    assert failed(result) == {"line-decides"}


def test_whole_scores_on_the_line_join_their_own_side_and_do_not_look_bunched():
    table = exams().with_columns(pl.col("score").floor(), t=1 * (pl.col("score") >= 50))
    result = run(table, LINE, cutoff=49, treatment="t")
    assert near(result, 2)
    assert not failed(result)


def test_each_fault_at_the_line_is_caught():
    project, score = new(exams(), LINE, adjust_for="x"), pl.col("score")
    pushed = pl.when(score.is_between(47, 50)).then(score + 3).otherwise(score)
    assert "no-bunching" in failed(again(project, exams().with_columns(score=pushed)))
    stepped = exams().with_columns(x=pl.col("x") + (score >= 50))
    assert "no-prior-jumps" in failed(again(project, stepped))
    bent = exams().with_columns(y=pl.col("y") + 40 * ((score - 50) / 8).tanh())
    assert "steady-across-widths" in failed(again(project, bent))


def test_a_cutoff_outside_the_scores_is_named():
    assert "score is above 500 in 0" in new(exams(), LINE, cutoff=500).run("train", code=2).said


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
