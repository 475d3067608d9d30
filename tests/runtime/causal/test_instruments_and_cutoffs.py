"""An instrument and a cutoff, each of which moves the treatment from outside."""

import polars as pl
import pytest

from effects import (
    LINE,
    NUDGED,
    again,
    covers,
    exams,
    failed,
    lottery,
    near,
    new,
    run,
    said,
)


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


def test_a_sharp_cutoff_is_measured_from_the_side_that_was_treated():
    project = new(exams(), LINE, adjust_for="x")
    result = again(project, exams())
    assert sum(covers(again(project, exams(seed, 800)), 2) for seed in range(20)) >= 16
    assert not failed(result)
    assert result.baselines["naive"]["effect"].low > 5
    assert "at or above 50 count as treated" in said(result)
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


def test_the_plan_can_fix_the_bandwidth_but_not_below_what_the_rows_bear():
    project = new(exams(), LINE)
    project.edit("study.py", "return mse_optimal_bandwidth(design)", "return Bandwidth(20, 30)")
    result = again(project, exams())
    assert result.metrics["bandwidth"].value == 20
    assert near(result, 2)
    project.edit("study.py", "Bandwidth(20, 30)", "Bandwidth(0.1, 30)")
    assert "a bandwidth of 0.1 leaves too few rows" in project.run("train", code=2).said
